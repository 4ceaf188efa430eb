package reader

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// Typed is the real dice that the reader has rolled for one step.
type Typed struct {
	Faces    []int
	RollRest bool // the program rolls any others
}

// A DieWanted asks for one more real die. Nothing is stored: the same request is made again with the die added, since
// which dice a step needs depends on how the first ones fall.
type DieWanted struct {
	Sides int
	Why   hero.Why
	Faces []int        // those accepted so far
	SoFar []hero.Event // what they have led to
}

func (d *DieWanted) Error() string {
	if d.Why.Who == hero.You {
		return fmt.Sprintf("Roll a d%d for %s", d.Sides, d.Why.For)
	}
	return fmt.Sprintf("Roll a d%d for %s: %s", d.Sides, d.Why.Who, d.Why.For)
}

// readersDice are the save's seeded dice, or real ones.
type readersDice struct {
	seeded play.SeededDice
	real   bool
	typed  Typed
	used   int
	wanted *DieWanted
	scene  *hero.Scene
	told   int // events in the scene that are not this step's
}

func (d *readersDice) Roll(sides int, why hero.Why) int {
	if !d.real || d.wanted != nil {
		return d.seeded.Roll(sides, why) // once a die is wanted, the rest of the step is thrown away
	}
	if faces := d.typed.Faces; d.used < len(faces) && faces[d.used] >= 1 && faces[d.used] <= sides {
		d.used++
		return faces[d.used-1]
	}
	if !d.typed.RollRest {
		soFar := slices.DeleteFunc(slices.Clone(d.scene.Account[d.told:]), isStory)
		d.wanted = &DieWanted{sides, why, d.typed.Faces[:d.used], soFar}
	}
	return d.seeded.Roll(sides, why)
}

// isStory reports if the event is the book's own words, and not the rules'.
func isStory(e hero.Event) bool {
	return e.Kind == play.Prose || e.Kind == play.Arrival || e.Kind == play.Title || e.Kind == play.Chapter
}
