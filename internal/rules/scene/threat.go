package scene

// Where conditions come from: an attack, a spell or an ability, or the referee's word.

import (
	"cmp"
	"strings"
)

// A Threat is the save that something calls for, and the condition that it inflicts. It can have either alone.
type Threat struct {
	Save     Save   `json:"save,omitzero"`
	Halves   bool   `json:"halves,omitempty"`   // a save takes half the damage, and not none
	Inflicts string `json:"inflicts,omitempty"` // the condition's name
	Length          // in place of the condition's own
}

// Any reports if there is a save or a condition.
func (t Threat) Any() bool { return t.Save.Any() || t.Inflicts != "" }

// String gives words such as "Fortitude save, hard, or Seasick".
func (t Threat) String() string {
	var parts []string
	if t.Save.Any() {
		parts = append(parts, t.Save.String())
	}
	if t.Inflicts != "" {
		parts = append(parts, t.Inflicts)
	}
	return strings.Join(parts, ", or ")
}

// Condition gives what the threat inflicts. One that is not known is a bare tag.
func (t Threat) Condition(known Shelf[Condition]) Condition {
	c := Condition{Named: Named{Name: t.Inflicts}}
	if i := known.Index(t.Inflicts); i >= 0 {
		c = known[i]
	}
	c.Length = cmp.Or(t.Length, c.Length)
	return c
}

// A Tagging is a condition as the referee gives it. What it leaves out is as the pack has it.
type Tagging struct {
	Name      string `json:"name" doc:"One of the pack's conditions, or any name."`
	Rounds    Dice   `json:"rounds,omitempty" doc:"Its length, as a number or dice."`
	Minutes   Dice   `json:"minutes,omitempty" doc:"Its length on the clock."`
	Rolls     Shift  `json:"rolls,omitempty" enum:"better,worse"`
	Attacks   Shift  `json:"attacks,omitempty" enum:"better,worse"`
	Defence   Shift  `json:"defence,omitempty" enum:"better,worse"`
	LosesTurn bool   `json:"losesTurn,omitempty"`
	Damage    Dice   `json:"damage,omitempty" doc:"Taken after each turn."`

	Save           string `json:"save,omitempty" doc:"The stat or Trait that is rolled after each turn, to end it."`
	SaveDifficulty string `json:"saveDifficulty,omitempty" enum:"easy,normal,hard"`
}

// Condition gives what the tagging comes to.
func (t Tagging) Condition(known Shelf[Condition]) Condition {
	c := Threat{Inflicts: t.Name, Length: Length{Rounds: t.Rounds, Minutes: t.Minutes}}.Condition(known)
	c.Rolls = cmp.Or(t.Rolls, c.Rolls)
	c.Attacks = cmp.Or(t.Attacks, c.Attacks)
	c.Defence = cmp.Or(t.Defence, c.Defence)
	c.LosesTurn = t.LosesTurn || c.LosesTurn
	c.Damage = cmp.Or(t.Damage, c.Damage)
	c.Save.With = cmp.Or(t.Save, c.Save.With)
	c.Save.Difficulty = cmp.Or(t.SaveDifficulty, c.Save.Difficulty)
	return c
}
