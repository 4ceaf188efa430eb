package hero

import (
	"fmt"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/immutable"
)

const closeQuarters = "The fight comes to close quarters."

func TestRule24_TheHeroAttacksFirstAndMustAttack(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.meet(Encounter{}, wolf())
	x.act(doBegin)
	x.offers(doAttack)
	x.act(doAttack, aMiss...)
	x.act(doWait, 6, 1, 6, 1)
	x.said("Wolf hits you for 6 damage.")
	equal(t, x.fight.Stage, Lost)
	x.offers()
}

func TestRule24_SurpriseLetsTheFoesAttackBeforeAnyEscape(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.meet(Encounter{Surprised: true, Escape: 9, Retreat: 1}, wolf())
	x.act(doBegin)
	x.offers(doWait)
	x.act(doWait, aMiss...)
	x.offers(doAttack, doEscape) // and the one turn before the retreat is still to come
}

func TestRule28_WhoMayOpenAtRange(t *testing.T) {
	for e, want := range map[Encounter]bool{
		{}:                              true,
		{Surprised: true}:               false,
		{Confined: true}:                false,
		{Duel: true}:                    false,
		{Surprised: true, Ranged: true}: true,
	} {
		equal(t, e.AllowsShooting(), want)
	}
}

func TestRule28_TheVolleysAreADieLessThree(t *testing.T) {
	for _, c := range []struct{ face, engage, want int }{{1, 0, 1}, {4, 0, 1}, {5, 0, 2}, {6, 0, 3}, {6, 2, 2}} {
		x := newScript(t, "human adventurer")
		x.meet(Encounter{Engage: c.engage}, archer())
		x.act(doBegin, c.face)
		equal(t, x.fight.Volleys, c.want)
	}
}

func TestRule28_OnlyThoseWithRangedWeaponsActInAVolley(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.recruit(friend("Ann"))
	x.meet(Encounter{Escape: 9}, wolf(), archer())
	x.act(doBegin, 4)
	x.offers(doWait) // nor is there any escape in the opening volleys (rule 30)
	x.act(doWait)
	x.act(doWait, 1, 6, 1, 1, 1)
	x.said("Archer hits you for 3 damage.", closeQuarters)
}

func TestRule28_AShotHasItsOwnPowerAndWeaponsChangeFreelyAfterwards(t *testing.T) {
	for addsPower, damage := range map[bool]string{
		false: "Damage: 1 + Power 2 = 3 against 1",
		true:  "Damage: 1 + Power 6 = 7 against 1",
	} {
		x := newScript(t, "human adventurer")
		weapon := bow
		weapon.AddsPower = addsPower
		x.take(weapon, saber)
		x.meet(Encounter{}, wolf())
		x.act(doBegin, 4)
		x.act(doAttack, 6, 1, 1, 1)
		x.showed("Hit: 6 + Dexterity 4 = 10 against 1 + Evasion 4 = 5", damage)
		equal(t, x.fight.AllowsChanging(knife), true)
		equal(t, x.fight.AllowsChanging(mail), false)
		x.act(doAttack, aMiss...)
		equal(t, x.fight.AllowsChanging(knife), false)
	}
}

func TestRule29_ShootersStayAtRangeUntilTheHeroClosesIn(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.take(bow)
	x.meet(Encounter{}, archer())
	x.act(doBegin, 5)
	for range 3 {
		x.act(doAttack, aMiss...)
		x.act(doWait, aMiss...)
		x.said("Archer misses you.")
	}
	x.act(Action{Verb: CloseIn}) // which takes two turns, as there were two volleys
	x.act(doWait, aMiss...)
	x.offers(doWait)
	x.act(doWait)
	x.act(doWait, aMiss...)
	x.said("Archer misses you.", closeQuarters)
}

func TestRule30_EachTryAtEscapeCostsHonorButNotTheAttack(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.take(mail) // which does not encumber here (rule 25)
	x.meet(Encounter{Escape: 10}, wolf())
	x.act(doBegin)
	x.act(doEscape, 2, 2)
	x.said("You try to escape.", "You lose 1 Honor.", "You fail.")
	x.offers(doAttack)
	x.act(doAttack, aMiss...)
	x.act(doWait, aMiss...)
	x.act(doEscape, 2, 3)
	equal(t, x.fight.Stage, Fled)
	equal(t, x.sheet.Honor.Value, -2)
}

func TestRule30_SlowerCompanionsHinderAnEscapeAndMagicHelps(t *testing.T) {
	x := newScript(t, "elf adventurer")
	slow := friend("Bob", NonCombatant)
	slow.Evasion = 3
	dead := friend("Cy")
	dead.Scores = Scores{}
	x.recruit(friend("Ann"), slow, dead)
	x.meet(Encounter{Escape: 10}, wolf())
	x.act(doBegin)
	x.act(withMagicDie(doEscape), 1, 2, 6)
	x.showed("Escape: 1 + 2 + Magic 6 + Evasion 4 - slower companions 1 - company 1 = 11 against 10")
}

func TestRule30_ForcedFlightIsFree(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.meet(Encounter{Retreat: 2}, wolf())
	x.act(doBegin)
	for range 2 {
		x.act(doAttack, aMiss...)
		x.act(doWait, aMiss...)
	}
	x.said("Wolf misses you.", "You are forced to flee.")
	equal(t, x.fight.Stage, Fled)
	equal(t, x.sheet.Honor.Value, 0)
}

func TestRule31_LootComesOnlyFromAWinOverDeadFoes(t *testing.T) {
	rich := wolf()
	rich.Loot = immutable.ListOf(rope)
	rich.Loose = 2 * Coin
	rich.Gold = 1
	const hit = "You hit Wolf for 9 damage."

	x := newScript(t, "human adventurer")
	x.meet(Encounter{Yields: true, YieldAt: 2}, rich)
	x.act(doBegin)
	x.act(doAttack, 6, 1, 6, 1)
	x.said(hit, "Wolf yields.", "You win the fight.")
	equal(t, x.fight.Foes.At(0).Endurance, 2)

	x.meet(Encounter{Escape: 2}, rich)
	x.act(doBegin)
	x.act(doEscape, 6, 6)
	equal(t, x.sheet.Purse, Purse{Loose: StartingMoney})

	x.meet(Encounter{}, rich)
	x.act(doBegin)
	x.act(doAttack, 6, 1, 6, 1)
	x.said(hit, "Wolf falls.", "You win the fight.", "You take the Rope.", "You gain 1 Gold Coin.", "You gain 2 Coins.")
}

func TestRule32_AGroupAttacksInOrderAtTargetsDrawnAmongTheLiving(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.recruit(friend("Zed"), friend("Ann"))
	x.meet(Encounter{}, wolf(), wolf(), wolf())
	x.act(doBegin)
	x.act(Action{Verb: Attack, Target: 1}, 6, 1, 6, 1)
	x.said("You hit Wolf 2 for 9 damage.", "Wolf 2 falls.")
	x.act(doWait, 2, 1, 6)
	x.said("Zed misses Wolf 3.")
	x.act(doWait, 1, 1, 6)
	x.said("Ann misses Wolf 1.")
	x.act(doWait, 3, 6, 1, 2, 1)
	x.said("Wolf 1 hits Ann for 2 damage.")
	x.act(doWait, 1, 1, 6)
	x.said("Wolf 3 misses you.")
	x.offers(doAttack, Action{Verb: Attack, Target: 2})
	equal(t, x.sheet.Party.At(1).Endurance, 6)
}

func TestRule33_AssistantsAndNonCombatantsAreCappedAndThenAdded(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.recruit(friend("Ann", Assistant), friend("Bob", Assistant), friend("Cy", NonCombatant))
	for bystanders, want := range map[Encounter]int{
		{}:                                1,
		{Assistants: 9}:                   3,
		{NonCombatants: 9}:                -3,
		{Assistants: 9, NonCombatants: 9}: -1,
		{Duel: true}:                      0,
	} {
		x.meet(bystanders, wolf())
		equal(t, x.fight.Modifier(x.sheet), want)
	}
}

func TestRule33_TheModifierGoesIntoEveryRollAndItsSourcesDoNotFight(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.recruit(friend("Ann", Assistant))
	x.meet(Encounter{}, wolf())
	x.act(doBegin)
	x.act(doAttack, 6, 1, 1, 6)
	x.showed(
		"Hit: 6 + Dexterity 4 + company 1 = 11 against 1 + Evasion 4 = 5",
		"Damage: 1 + Power 4 + company 1 = 6 against 6",
	)
	x.act(doWait, 6, 1, 3, 1) // the Wolf's attack, with no die for its target
	x.showed(
		"Hit: 6 + Dexterity 4 = 10 against 1 + Evasion 4 + company 1 = 6",
		"Damage: 3 + Power 1 = 4 against 1 + company 1 = 2",
	)
}

func TestRule35_OnlyATroubadourWithAnAllyMayStandAside(t *testing.T) {
	knight := newScript(t, "human knight")
	knight.recruit(friend("Ann"))
	knight.meet(Encounter{}, wolf())
	knight.offers(doBegin)

	x := newScript(t, "human troubadour")
	x.recruit(friend("Ann", Assistant))
	x.meet(Encounter{}, wolf())
	x.offers(doBegin)
	x.recruit(friend("Bob"))
	x.act(Action{Verb: StandAside})
	x.offers(doWait, Action{Verb: Join})
	x.act(Action{Verb: Join})
	x.offers(doAttack, withMagicDie(doAttack))
}

func TestRule35_TheModifierGoesToOneAllyUntilTheLastFalls(t *testing.T) {
	x := newScript(t, "human troubadour")
	x.recruit(friend("Ann"), friend("Bob"))
	bear := wolf()
	bear.Power = 20
	x.meet(Encounter{}, bear)
	x.act(Action{Verb: StandAside}, 2)
	x.said("You stand aside and play.", "Bob has +1 on every roll.")
	x.act(doWait)
	x.act(doWait, aMiss...)
	x.showed("Miss: 1 + Dexterity 4 = 5 against 6 + Evasion 4 = 10")
	x.act(doWait, aMiss...)
	x.showed("Miss: 1 + Dexterity 4 + company 1 = 6 against 6 + Evasion 4 = 10")
	x.act(doWait, 2, 6, 1, 1, 1)
	x.said("Wolf hits Bob for 19 damage.", "Bob dies.", "Ann has +1 on every roll.")
	x.act(doWait)
	x.act(doWait, aMiss...)
	x.act(doWait, 6, 1, 1, 1)
	x.said("Wolf hits Ann for 19 damage.", "Ann dies.", "You join the fight.")
}

// statue is a foe that does no harm. Its Armor takes all of a blow with Power 4, unless the blow has Magic.
func statue() Foe {
	return Foe{Fighter: Fighter{Name: "Statue", Scores: Scores{Power: -5, Armor: 9, Endurance: 1}}}
}

func TestRule36_AFightThatCanNeverEndIsLost(t *testing.T) {
	strong := friend("Ann")
	strong.Power = 5
	for _, c := range []struct {
		name      string
		hero      string
		encounter Encounter
		party     []Companion
		want      Stage
	}{
		{name: "nothing works", hero: "human adventurer", want: Endless},
		{name: "escape is too hard", hero: "human adventurer", encounter: Encounter{Escape: 18}, want: Endless},
		{name: "escape can work", hero: "human adventurer", encounter: Encounter{Escape: 17}, want: HeroTurn},
		{name: "flight is forced", hero: "human adventurer", encounter: Encounter{Retreat: 3}, want: HeroTurn},
		{name: "the hero can hurt it", hero: "human barbarian", want: HeroTurn},
		{name: "Magic can hurt it", hero: "elf adventurer", want: HeroTurn},
		{name: "an ally can hurt it", hero: "human adventurer", party: []Companion{strong}, want: HeroTurn},
	} {
		t.Run(c.name, func(t *testing.T) {
			x := newScript(t, c.hero)
			x.recruit(c.party...)
			x.meet(c.encounter, statue())
			x.act(doBegin)
			equal(t, x.fight.Stage, c.want)
		})
	}
}

func TestAPlainFighterAttacksTheWeakestFoeThatCanBeHurt(t *testing.T) {
	x := newScript(t, "elf adventurer")
	cub := wolf()
	cub.Endurance = 2
	x.meet(Encounter{}, wolf(), statue(), cub)
	x.act(doBegin)
	equal(t, x.fight.Plain(x.sheet, false), Action{Verb: Attack, Target: 2})
	equal(t, x.fight.Plain(x.sheet, true), Action{Verb: Attack, Target: 1, Magic: true})
}

func TestAPlainFighterWhoCanHurtNobodyTriesWhatMightEndTheFight(t *testing.T) {
	x := newScript(t, "elf adventurer")
	x.meet(Encounter{Escape: 12}, statue())
	x.act(doBegin)
	equal(t, x.fight.Plain(x.sheet, false), withMagicDie(doAttack))
	x.sheet.Now.Magic = 0
	equal(t, x.fight.Plain(x.sheet, false), doEscape)

	x.take(bow)
	turret := statue()
	turret.Shoots = true
	x.meet(Encounter{}, turret)
	x.act(doBegin, 1)
	equal(t, x.fight.Plain(x.sheet, false), Action{Verb: CloseIn})
}

func TestFoesOfOneKindAreNumberedAndAFightHasALimit(t *testing.T) {
	var e Encounter
	equal(t, e.Add(wolf(), 1), nil)
	equal(t, e.Add(archer(), 1), nil)
	equal(t, e.Title(), "Wolf, Archer")
	equal(t, e.Add(wolf(), 2), nil)
	equal(t, e.Title(), "Wolf 1, Archer, Wolf 2, Wolf 3")
	equal(t, fmt.Sprint(e.Add(wolf(), 17)), "a fight has at most 20 foes")
}
