package glog_test

import (
	"testing"

	. "github.com/rollbook/rollbook/internal/rules/glog" //nolint:revive // the tests speak in its nouns
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestRule31_ASpellIsWrittenInDiceAndSum(t *testing.T) {
	tb := newTable(t, "Adept")
	m := tb.fight(false)
	tb.ok(tb.with(2, 5).Cast(tb.ann, "Zap", 2, []scene.ID{m.ID}, false))
	tb.says("It does 7 to 4 toes.", "Dummy takes 7 damage.")
}

func TestRule32_OnlyLowDiceAreKeptUntilARest(t *testing.T) {
	tb := newTable(t, "Adept")
	tb.ok(tb.with(3, 4, 5, 6).Cast(tb.ann, "Zap", 4, nil, false))
	tb.ok(tb.with(4).Cast(tb.ann, "Zap", 1, nil, false))
	tb.refused(tb.Cast(tb.ann, "Zap", 1, nil, false), "no Spell Dice")
	tb.ok(tb.Rest())
	equal(t, tb.ann.Magic.Dice, 4)
}

func TestRule33_EachMatchingPairGivesDoom(t *testing.T) {
	tb := newTable(t, "Plain")
	for doom, faces := range map[int][]int{
		0: {1, 2, 3, 4},
		1: {1, 1, 3, 4},
		2: {1, 1, 4, 4},
		3: {1, 1, 1, 4},
		6: {1, 1, 1, 1},
	} {
		equal(t, RollCast(tb.with(faces...).Scene, 4).Doom, doom)
	}
}

func TestRule34_CatastrophesMountUntilTheyEndACareer(t *testing.T) {
	tb := newTable(t, "Adept")
	for _, step := range []struct {
		d20  int
		want string
	}{{2, "no Catastrophe"}, {2, "A bang."}, {1, "It ends Ann's career"}} {
		tb.ok(tb.with(1, 1, step.d20).Cast(tb.ann, "Zap", 2, nil, false))
		tb.says(step.want, "It does 2")
	}
	equal(t, []bool{tb.ann.Magic.Fated, tb.ann.InPlay()}, []bool{true, true})
	tb.refused(tb.SealFate(tb.bob), "has not had the last Catastrophe")
	fated := tb.ann.Magic
	tb.ok(tb.LiftDoom(tb.ann))
	equal(t, tb.ann.Magic, Magic{Dice: 4, FullDice: 4})
	tb.ann.Magic = fated
	tb.ok(tb.SealFate(tb.ann))
	equal(t, tb.ann.InPlay(), false)
}

func TestRule35_ACasterKeepsAsManySigilsAsSpellDice(t *testing.T) {
	tb := newTable(t, "Adept")
	tb.ann.Magic.FullDice = 2
	for face := range 3 {
		tb.ok(tb.with(face+1).Cast(tb.ann, "Zap", 1, nil, true))
	}
	equal(t, tb.ann.Magic.Sigils, []string{"Zap: It does 2 to 2 toes.", "Zap: It does 3 to 2 toes."})
	equal(t, tb.Clock.Minutes, 30)
	tb.fight(false)
	tb.refused(tb.Cast(tb.ann, "Zap", 1, nil, true), "10 minutes")
}

func TestTheChanceOfACatastropheIsThatCountedByHand(t *testing.T) {
	near(t, CatastropheChance(1, 19), 0)
	near(t, CatastropheChance(2, 4), 1.0/6*5/20)
	near(t, CatastropheChance(3, 0), 90.0/216*1/20+6.0/216*3/20) // one pair, or three alike
}
