package scene

// A condition is a named tag on a creature. Each game says what "better" and "worse" do to its rolls, how its creatures
// save, and when a turn is over. All the rest is here. A list of conditions is never changed in place, so copies of a
// creature can share one.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Shift is what a condition does to some rolls.
type Shift string

// The shifts.
const (
	Better Shift = "better"
	Worse  Shift = "worse"
)

func (s Shift) sign() int {
	switch s {
	case Better:
		return 1
	case Worse:
		return -1
	}
	return 0
}

// A Purpose is what a roll is for, as far as conditions care.
type Purpose int

// The purposes.
const (
	AnyRoll Purpose = iota
	ToAttack
	ToDefend
)

// A Save is a roll to avoid something, or to end it.
type Save struct {
	With       string `json:"with,omitempty"`       // a stat or a Trait; "" if there is no save
	Difficulty string `json:"difficulty,omitempty"` // one of SaveDifficulties; "" is normal
}

// SaveDifficulties lists how hard a save can be.
var SaveDifficulties = []string{"easy", "normal", "hard"}

// Any reports if there is a roll to make.
func (s Save) Any() bool { return s.With != "" }

// Level gives the difficulty.
func (s Save) Level() string { return cmp.Or(s.Difficulty, "normal") }

func (s Save) String() string { return fmt.Sprintf("%s save, %s", s.With, s.Level()) }

// A Length is how long a condition lasts. With neither part it has no end of its own.
type Length struct {
	Rounds  Dice `json:"rounds,omitzero"`
	Minutes Dice `json:"minutes,omitzero"`
}

// A Condition is one in a pack, or one that a creature has.
type Condition struct {
	Named
	Length
	Rolls     Shift `json:"rolls,omitempty"`
	Attacks   Shift `json:"attacks,omitempty"`
	Defence   Shift `json:"defence,omitempty"`
	LosesTurn bool  `json:"losesTurn,omitempty"`
	Damage    Dice  `json:"damage,omitzero"` // after each turn
	Save      Save  `json:"save,omitzero"`   // after each turn, to end it

	RoundsLeft  int  `json:"roundsLeft,omitempty"`
	MinutesLeft int  `json:"minutesLeft,omitempty"`
	Fresh       bool `json:"fresh,omitempty"` // it came too late for the turn that is about to end
}

// On gives 1 if the condition helps a roll, -1 if it hinders it, and otherwise 0.
func (c Condition) On(purpose Purpose) int {
	switch purpose {
	case ToAttack:
		return cmp.Or(c.Attacks, c.Rolls).sign()
	case ToDefend:
		return cmp.Or(c.Defence, c.Rolls).sign()
	}
	return c.Rolls.sign()
}

// Acts reports if the condition does anything that the rules can count.
func (c Condition) Acts() bool {
	return c.Rolls != "" || c.Attacks != "" || c.Defence != "" || c.LosesTurn || c.Damage.Any()
}

// Tag gives the name, with the time that is left.
func (c Condition) Tag() string {
	switch {
	case c.RoundsLeft == 1:
		return c.Name + ", 1 round"
	case c.RoundsLeft > 1:
		return fmt.Sprintf("%s, %d rounds", c.Name, c.RoundsLeft)
	case c.MinutesLeft > 0:
		return fmt.Sprintf("%s, %d min", c.Name, c.MinutesLeft)
	}
	return c.Name
}

// Effects says what the condition does, as in "worse rolls; 1d4 damage a turn".
func (c Condition) Effects() string {
	var parts []string
	add := func(applies bool, text string) {
		if applies {
			parts = append(parts, text)
		}
	}
	add(c.Rolls != "", string(c.Rolls)+" rolls")
	add(c.Attacks != "", string(c.Attacks)+" attacks")
	add(c.Defence != "", string(c.Defence)+" defence")
	add(c.LosesTurn, "no turn")
	add(c.Damage.Any(), c.Damage.String()+" damage a turn")
	add(c.Save.Any(), "ends on a "+c.Save.String())
	return strings.Join(parts, "; ")
}

// Conditions are those that one creature has, each once.
type Conditions []Condition

// maxConditions bounds those of one creature. One more takes the place of the oldest.
const maxConditions = 12

// Has reports if one of them has a name.
func (cs Conditions) Has(name string) bool { return Shelf[Condition](cs).Index(name) >= 0 }

// On gives 1, -1 or 0 for a roll. Better and worse cancel, and do not pile up.
func (cs Conditions) On(purpose Purpose) int {
	best := 0
	worst := 0
	for _, c := range cs {
		best = max(best, c.On(purpose))
		worst = min(worst, c.On(purpose))
	}
	return best + worst
}

// TakeTurn reports if any of them takes the creature's turn away.
func (cs Conditions) TakeTurn() bool {
	return slices.ContainsFunc(cs, func(c Condition) bool { return c.LosesTurn })
}

func (cs Conditions) without(name string) (rest Conditions) {
	for _, c := range cs {
		if !c.Is(name) {
			rest = append(rest, c)
		}
	}
	return rest
}

// A Bearer is a creature, as its conditions see it.
type Bearer struct {
	Name       string
	Conditions *Conditions
	Hidden     bool // the players have not met it
	HadTurn    bool // it has had its turn in this round

	Lives func() bool
	Hurt  func(damage int, cause string)
	// SaveToEnd rolls a save and reports if it succeeded, or asks a player for one and reports false.
	SaveToEnd func(Condition) bool
}

func (sc *Scene) tell(b Bearer, format string, args ...any) {
	if b.Hidden {
		sc.Whisper(format, args...)
	} else {
		sc.Say(Neutral, format, args...)
	}
}

// Inflict gives a creature a condition, and rolls its length. One that it has already starts again.
func (sc *Scene) Inflict(b Bearer, c Condition) {
	if c.Rounds.Any() {
		c.RoundsLeft = max(1, sc.HouseThrow(c.Rounds))
	}
	if c.Minutes.Any() {
		c.MinutesLeft = max(1, sc.HouseThrow(c.Minutes))
	}
	c.Fresh = b.HadTurn
	all := append(b.Conditions.without(c.Name), c)
	*b.Conditions = all[max(0, len(all)-maxConditions):]
	if sc.Quiet {
		return
	}
	if effects := c.Effects(); effects != "" {
		sc.tell(b, "%s is now %s (%s).", b.Name, c.Tag(), effects)
	} else {
		sc.tell(b, "%s is now %s.", b.Name, c.Tag())
	}
}

// Lift ends a condition, if the creature has it.
func (sc *Scene) Lift(b Bearer, name string) {
	if b.Conditions.Has(name) {
		*b.Conditions = b.Conditions.without(name)
		sc.tell(b, "%s is no longer %s.", b.Name, name)
	}
}

// AfterTurn takes each condition's damage, counts a round off it, and calls for its save.
func (sc *Scene) AfterTurn(b Bearer) {
	sc.keepConditions(b, func(c *Condition) bool {
		if c.Fresh || !b.Lives() {
			c.Fresh = false
			return true
		}
		if c.Damage.Any() {
			damage := max(0, sc.HouseThrow(c.Damage))
			sc.tell(b, "%s is still %s.", b.Name, c.Name)
			b.Hurt(damage, c.Name)
		}
		if c.RoundsLeft == 1 {
			return false
		}
		c.RoundsLeft = max(0, c.RoundsLeft-1)
		return !c.Save.Any() || !b.Lives() || !b.SaveToEnd(*c)
	})
}

// PassMinutes counts some minutes off a creature's conditions.
func (sc *Scene) PassMinutes(b Bearer, minutes int) {
	sc.keepConditions(b, func(c *Condition) bool {
		if c.MinutesLeft == 0 {
			return true
		}
		c.MinutesLeft -= minutes
		return c.MinutesLeft > 0
	})
}

// EndRounds ends the conditions that are counted in rounds.
func (sc *Scene) EndRounds(b Bearer) {
	sc.keepConditions(b, func(c *Condition) bool {
		c.Fresh = false
		return c.RoundsLeft == 0
	})
}

// keepConditions lets keep change a copy of each condition, and ends those for which it reports false.
func (sc *Scene) keepConditions(b Bearer, keep func(*Condition) bool) {
	var kept Conditions
	for _, c := range *b.Conditions {
		if keep(&c) {
			kept = append(kept, c)
		} else {
			sc.tell(b, "%s is no longer %s.", b.Name, c.Name)
		}
	}
	*b.Conditions = kept
}
