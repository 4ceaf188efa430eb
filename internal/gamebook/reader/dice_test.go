package reader_test

import (
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
)

func TestADieThatNobodyOwnsSaysHowToRollIt(t *testing.T) {
	for sides, want := range map[int]string{
		1:   "There is nothing to roll: it is always 1.",
		2:   "Roll a d6: 1 to 3 is 1, and 4 to 6 is 2.",
		3:   "Roll a d6: 1 or 2 is 1, 3 or 4 is 2, and 5 or 6 is 3.",
		4:   "",
		5:   "Roll a d6, and roll again if it shows 6.",
		6:   "",
		7:   "Roll a d8, and roll again if it shows 8.",
		14:  "Roll a d20, and roll again if it shows more than 14.",
		20:  "",
		30:  "Roll a d100, and roll again if it shows more than 30.",
		100: "",
		120: "Roll a d10 for each of 3 digits, counting 10 as 0. Roll them all again unless they make 1 to 120.",
	} {
		wanted := reader.DieWanted{Sides: sides}
		if got := wanted.How(); got != want {
			t.Errorf("d%d: got %q, want %q", sides, got, want)
		}
	}
}
