package glog_test

import (
	"testing"

	. "github.com/rollbook/rollbook/internal/rules/glog" //nolint:revive // the tests speak in its nouns
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/glog"
)

func readEel(body string) (*Pack, error) {
	return game.ReadPack("eel.yaml", []byte("format: 1\nconditions: {Damp: {}}\nmonsters: {Eel: {"+body+"}}"))
}

// eelFight has Ann alone, with a sword, against one monster that is written as a pack would have it.
func eelFight(t *testing.T, body string, surprised bool) (*table, *Monster) {
	t.Helper()
	tb := newTable(t, "Plain", "Sword")
	tb.Remove(tb.bob)
	var err error
	tb.Pack, err = readEel(body)
	tb.ok(err)
	tb.ok(tb.SummonLots([]Lot{game.ParseLot("Eel")}))
	tb.ok(tb.StartFight(surprised))
	return tb, tb.Monsters[0]
}

func TestAHitDieIsAD6(t *testing.T) {
	for hp, want := range map[string]string{"3 HD": "3d6", "hd 3": "3d6", "2HD +4 HP": "2d6+4", "0 HD": "1"} {
		pack, err := readEel("hp: " + hp)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, pack.Monsters[pack.Monsters.Index("Eel")].HitDice.String(), want)
	}
}

func TestAMonstersPowersAreChecked(t *testing.T) {
	for body, want := range map[string]string{
		"hp: 21 HD":            "up to 20 HD",
		"hp: 1, immune: [Dry]": "no condition named Dry",
		"hp: 1, attacks: [{name: A, recharge: 6}]":    "from 1 to 5",
		"hp: 1, attacks: [{name: A, drains: 2 Luck}]": "as a drain",
	} {
		_, err := readEel(body)
		(&table{t: t}).refused(err, want)
	}
}

func TestAnImmuneMonsterNeedsNoSave(t *testing.T) {
	tb, eel := eelFight(t, "hp: 9, immune: [damp]", false)
	splash := scene.Threat{Inflicts: "Damp", Save: scene.Save{With: "Fortitude"}}
	tb.ann.Abilities = append(tb.ann.Abilities, Ability{Named: scene.Named{Name: "Splash"}, Threat: splash})
	tb.ok(tb.UseAbility(tb.ann, "Splash", tb.ann, eel.ID))
	tb.says("Eel cannot be Damp.")
	equal(t, len(eel.Conditions), 0)
}

func TestADrainFollowsAHitOrAFailedSave(t *testing.T) {
	for _, c := range []struct {
		keys  string
		rolls []int
		want  int
	}{
		{"drains: 2 Willpower", []int{19}, 5},
		{"drains: 2 Willpower", []int{2}, 3},
		{"drains: 9 Willpower", []int{2}, 0},
		{"drains: 2 Willpower, save: Fortitude", []int{2, 19}, 5},
		{"drains: 2 Willpower, save: Fortitude", []int{2, 2}, 3},
	} {
		tb, eel := eelFight(t, "hp: 9, attacks: [{name: Sip, "+c.keys+"}]", true)
		equal(t, tb.LeftOut(nil), []string{"the drain of Eel's Sip"})
		tb.ok(tb.Menace(eel, 0, tb.ann, Twist{}))
		for _, roll := range c.rolls {
			tb.ok(tb.with(roll).Answer(tb.Asks[0], Approach{}))
		}
		equal(t, tb.ann.Willpower, c.want)
	}
}

func TestASpentAttackGivesWayUntilItComesBack(t *testing.T) {
	tb, eel := eelFight(t, "hp: 9, attacks: [{name: Jolt, recharge: 2 in 6}, {name: Nip, times: 2}]", true)
	tb.Behind = tb
	tb.ok(tb.MenaceAll(tb.ann, Twist{}))
	tb.ok(tb.with(19, 3).Answer(tb.Asks[0], Approach{}))
	tb.ok(tb.Wait(tb.ann))
	tb.ok(tb.MenaceAll(tb.ann, Twist{}))
	equal(t, names(tb.Asks, func(a *Ask) string { return a.Why }), []string{"Eel: Nip", "Eel: Nip"})
	tb.ok(tb.with(19).Answer(tb.Asks[0], Approach{}))
	tb.ok(tb.with(19, 2).Answer(tb.Asks[0], Approach{}))
	equal(t, eel.FirstReady(), 0)
}

func TestAMonsterWithNothingReadyIsPassedOver(t *testing.T) {
	tb, eel := eelFight(t, "hp: 9, attacks: [{name: Jolt, recharge: 1}]", false)
	eel.Spent = []string{"Jolt"}
	tb.ok(tb.Wait(tb.ann))
	equal(t, tb.Fight, Fight{Round: 2})
}

func TestAMissCanDoDamage(t *testing.T) {
	tb, eel := eelFight(t, "hp: 9, armor: 1", false)
	graze := Ability{On: []string{"melee"}, MissDamage: 3, WeaponDie: 1}
	tb.ann.Abilities = append(tb.ann.Abilities, graze)
	tb.ok(tb.with(2).Attack(tb.ann, "Sword", eel, false, Approach{}))
	equal(t, eel.HP, 7)
	equal(t, graze.Effects(), []string{"a larger die", "3 damage on a miss"})
}

func TestMonstersFollowThePackExceptWhereSetByHand(t *testing.T) {
	tb, eel := eelFight(t, "hp: 9, armor: 1, attacks: [{name: Nip}]", false)
	eel.HP = 4
	eel.Armor = 6
	previous := tb.Pack
	tb.Pack, _ = readEel("hp: 30, armor: 2, hit: hard, saves: 8, attacks: [{name: Jolt}]")
	tb.FollowPack(previous)
	equal(t, []any{eel.HP, eel.Armor, eel.Hit, eel.SaveBonus(), eel.Attacks[0].Name}, []any{4, 6, Hard, 8, "Jolt"})
	tb.says("Changed to match the pack: Eel.")
}
