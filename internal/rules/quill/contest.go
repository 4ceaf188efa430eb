package quill

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Die is one on the ladder, by its sides (rule 1).
type Die int

// Ladder lists the dice, the least first.
var Ladder = []Die{4, 6, 8, 10, 12, 20}

func (d Die) String() string { return "d" + strconv.Itoa(int(d)) }

// MarshalText writes "d8".
func (d Die) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads "d8".
func (d *Die) UnmarshalText(text []byte) error {
	digits := strings.ToLower(string(text))
	digits = strings.TrimPrefix(digits, "1d")
	digits = strings.TrimPrefix(digits, "d")
	sides, err := strconv.Atoi(digits)
	if err != nil {
		return fmt.Errorf("%q is not a die; write one such as d8", text)
	}
	*d = Die(sides)
	_, err = d.Bump(0) // fails if it is not on the ladder
	return err
}

// Bump moves the die up the ladder, or down it (rule 6).
func (d Die) Bump(steps int) (Die, error) {
	sides, err := dice.Step(int(d), steps)
	return Die(sides), err
}

// Ties says who wins a tie (rule 3).
type Ties string

// The sides.
const (
	ToAdventurer Ties = "adventurer"
	ToGameMaster Ties = "gm"
)

func (t Ties) winner() string {
	if t == ToGameMaster {
		return "the Game Master"
	}
	return "the Adventurer"
}

// Beats reports if an Adventurer's total succeeds against the Game Master's roll.
func (t Ties) Beats(total, against int) bool {
	return total > against || total == against && t != ToGameMaster
}

// A Contest is a Challenge with its dice settled.
type Contest struct {
	Trait, Against Die
	Bonus          int
	Ties           Ties
	Rolled         int // what the Game Master's die shows, if it has been rolled already (rule 8)
}

// Roll rolls the Adventurer's die and then the Game Master's.
func (c Contest) Roll(sc *scene.Scene) (total, against int, success bool) {
	total = sc.Roll(int(c.Trait)) + c.Bonus
	against = c.Rolled
	if against == 0 {
		against = sc.Roll(int(c.Against))
	}
	return total, against, c.Ties.Beats(total, against)
}

// Chance gives the chance of success.
func (c Contest) Chance() float64 {
	return scene.ChanceOf(func(sc *scene.Scene) bool {
		_, _, success := c.Roll(sc)
		return success
	})
}

func (c Contest) String() string {
	if c.Rolled != 0 {
		return fmt.Sprintf("%s against %d", c.Own(), c.Rolled)
	}
	return fmt.Sprintf("%s against %v", c.Own(), c.Against)
}

// Own writes what the Adventurer rolls, as in "d12+2".
func (c Contest) Own() string {
	if c.Bonus == 0 {
		return c.Trait.String()
	}
	return fmt.Sprintf("%v%+d", c.Trait, c.Bonus)
}

// A Split is how many Adventure Points go on each die (rule 4).
type Split struct {
	Up   int `json:"up,omitempty" range:"0,99" doc:"Points that move the Adventurer's die up."`
	Down int `json:"down,omitempty" range:"0,99" doc:"Points that move the Game Master's die down."`
}

// Cost gives the points that it takes.
func (s Split) Cost() int { return s.Up + s.Down }

// Bumped gives the contest after some bumps.
func (c Contest) Bumped(s Split) (bumped Contest, err error) {
	c.Trait, err = c.Trait.Bump(s.Up)
	if err != nil {
		return c, err
	}
	c.Against, err = c.Against.Bump(-s.Down)
	return c, err
}

// within cuts some bumps short at the ends of the ladder.
func (c Contest) within(s Split) Split {
	above := len(Ladder) - 1 - slices.Index(Ladder, c.Trait)
	below := slices.Index(Ladder, c.Against)
	return Split{Up: min(s.Up, above), Down: min(s.Down, below)}
}

// Advice is the best way to spend some points.
type Advice struct {
	Split
	Contest
	Odds float64
}

// Advise gives the best split of each number of points up to most, leaving out those that do no better than fewer.
// The first spends none.
func (c Contest) Advise(most int) []Advice {
	const roundingError = 1e-12
	list := []Advice{{Contest: c, Odds: c.Chance()}}
	for points := 1; points <= min(most, 2*len(Ladder)); points++ {
		best := list[len(list)-1]
		for up := range points + 1 {
			split := Split{Up: up, Down: points - up}
			bumped, err := c.Bumped(split)
			if err != nil {
				continue // it goes off the ladder
			}
			if odds := bumped.Chance(); odds > best.Odds+roundingError {
				best = Advice{Split: split, Contest: bumped, Odds: odds}
			}
		}
		if best.Cost() == points {
			list = append(list, best)
		}
	}
	return list
}
