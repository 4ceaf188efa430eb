package quill

import (
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An attackForm is an Adventurer's next attack, with what their player has ticked for it.
type attackForm struct {
	Turn      int // the Round in which it will be made
	Target    *rules.NPC
	Bid       rules.Bid // the Skill and the abilities
	Spend     int
	ByHand    bool            // it is to wait as a Challenge, so that the player can move each die
	Spends    []int           // the numbers of points that are offered
	Abilities []rules.Ability // those that have a use left
	Traits    []traitAttack
}

// A traitAttack is what the attack comes to with one Trait.
type traitAttack struct {
	Name string
	rules.Advice
	Fault string // why the ticked abilities cannot be used with it, if they cannot
}

// mostSpendsOffered keeps the points to one row. More can be spent by hand.
const mostSpendsOffered = 3

// Attack gives the form for an Adventurer's next attack, or nil if there is nobody to attack. The target and the Skill
// stay ticked from one Turn to the next, and whatever would be used up does not.
func (v *view) Attack(a *rules.Adventurer) *attackForm {
	foes := v.Foes()
	if len(foes) == 0 {
		return nil
	}
	f := &attackForm{Turn: v.State.Fight.Round, Target: foes[0]}
	if a.Acted {
		f.Turn++
	}
	for points := range min(a.Points, mostSpendsOffered) + 1 {
		f.Spends = append(f.Spends, points)
	}
	usedUp := func(ability rules.Ability) bool { return !ability.Helps(ability.Trait) }
	f.Abilities = slices.DeleteFunc(slices.Clone(a.Abilities), usedUp)

	ticked := v.findTicks(func(t ticks) bool { return t.Who == a.ID && t.Fight == v.FightID() && t.Turn > 0 })
	if target := foes.Get(ticked.Target); target != nil {
		f.Target = target
	}
	if a.Skills.Index(ticked.Skill) >= 0 {
		f.Bid.Skill = ticked.Skill
	}
	if ticked.Turn == f.Turn {
		f.addBumps(ticked)
	}
	f.addTraits(a, v.House.Ties)
	return f
}

// addBumps takes over the ticked points and abilities that the Adventurer still has.
func (f *attackForm) addBumps(ticked ticks) {
	if ticked.Spend == nil {
		f.ByHand = true
		f.Bid = rules.Bid{}
		return
	}
	if slices.Contains(f.Spends, *ticked.Spend) {
		f.Spend = *ticked.Spend
	}
	for _, ability := range f.Abilities {
		if ticked.Uses(ability) {
			f.Bid.Abilities = append(f.Bid.Abilities, ability.Name)
		}
	}
}

func (f *attackForm) addTraits(a *rules.Adventurer, ties rules.Ties) {
	for _, trait := range a.Traits {
		c := rules.AttackOn(f.Target, trait.Name)
		best, err := a.BestSplit(&c, f.Bid, f.Spend, ties)
		attack := traitAttack{Name: trait.Name, Advice: best}
		if err != nil {
			attack.Fault = err.Error()
		}
		f.Traits = append(f.Traits, attack)
	}
}

// IsBest reports if no Trait has a better chance than this one.
func (f *attackForm) IsBest(attack traitAttack) bool {
	isBetter := func(other traitAttack) bool { return other.Odds > attack.Odds }
	return attack.Fault == "" && !slices.ContainsFunc(f.Traits, isBetter)
}

// Foes lists the NPCs that can be attacked, as they act.
func (v *view) Foes() scene.Roster[rules.NPC] {
	return scene.Roster[rules.NPC](v.State.InOrder()).Where((*rules.NPC).Fighting)
}
