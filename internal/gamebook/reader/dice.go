package reader

import (
	"fmt"
	"slices"
	"strconv"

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
	Sides    int
	Why      scene.Why
	Meanings []string      // what each face stands for, from 1 up; nil if the faces are only numbers
	Faces    []int         // those accepted so far
	SoFar    []scene.Event // what they have led to
}

func (d *DieWanted) Error() string {
	if d.Why.Who == scene.You {
		return fmt.Sprintf("Roll a d%d for %s", d.Sides, d.Why.For)
	}
	return fmt.Sprintf("Roll a d%d for %s: %s", d.Sides, d.Why.Who, d.Why.For)
}

// ordinaryDice are the sizes that people own, the smallest first.
var ordinaryDice = []int{4, 6, 8, 10, 12, 20, 100}

// How says how to roll a die that nobody owns with one that they do. It is empty for an ordinary die.
func (d *DieWanted) How() string {
	switch d.Sides {
	case 1:
		return "There is nothing to roll: it is always 1."
	case 2:
		return "Roll a d6: 1 to 3 is 1, and 4 to 6 is 2."
	case 3:
		return "Roll a d6: 1 or 2 is 1, 3 or 4 is 2, and 5 or 6 is 3."
	}
	for _, larger := range ordinaryDice {
		switch {
		case larger == d.Sides:
			return ""
		case larger == d.Sides+1:
			return fmt.Sprintf("Roll a d%d, and roll again if it shows %[1]d.", larger)
		case larger > d.Sides:
			return fmt.Sprintf("Roll a d%d, and roll again if it shows more than %d.", larger, d.Sides)
		}
	}
	const format = "Roll a d10 for each of %d digits, counting 10 as 0. Roll them all again unless they make 1 to %d."
	return fmt.Sprintf(format, len(strconv.Itoa(d.Sides)), d.Sides)
}

// wantedDie asks for the first die of a step that was not typed.
func wantedDie(sc *scene.Scene, typed *scene.TypedDice) *DieWanted {
	soFar := slices.Clone(sc.Account[:typed.Gap.Events])
	return &DieWanted{
		Sides:    typed.Gap.Sides,
		Why:      typed.Gap.Why,
		Meanings: typed.Gap.Why.Meanings,
		Faces:    typed.Faces[:typed.Used],
		SoFar:    slices.DeleteFunc(soFar, isStory),
	}
}

// isStory reports if the event is the book's own words, and not the rules'.
func isStory(e scene.Event) bool {
	return e.Kind == play.Prose || e.Kind == play.Arrival || e.Kind == play.Title || e.Kind == play.Chapter
}
