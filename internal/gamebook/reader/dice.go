package reader

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/scene"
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
	Why   scene.Why
	Faces []int         // those accepted so far
	SoFar []scene.Event // what they have led to
}

func (d *DieWanted) Error() string {
	if d.Why.Who == scene.You {
		return fmt.Sprintf("Roll a d%d for %s", d.Sides, d.Why.For)
	}
	return fmt.Sprintf("Roll a d%d for %s: %s", d.Sides, d.Why.Who, d.Why.For)
}

// wantedDie asks for the first die of a step that was not typed. earlier counts the events that are not that step's.
func wantedDie(sc *scene.Scene, typed *scene.TypedDice, earlier int) *DieWanted {
	soFar := slices.Clone(sc.Account[earlier:typed.Gap.Events])
	return &DieWanted{
		Sides: typed.Gap.Sides,
		Why:   typed.Gap.Why,
		Faces: typed.Faces[:typed.Used],
		SoFar: slices.DeleteFunc(soFar, isStory),
	}
}

// isStory reports if the event is the book's own words, and not the rules'.
func isStory(e scene.Event) bool {
	return e.Kind == play.Prose || e.Kind == play.Arrival || e.Kind == play.Title || e.Kind == play.Chapter
}
