package glog

import "testing"

func TestAProductInASpellsTextIsWorkedOut(t *testing.T) {
	for text, want := range map[string]string{
		"[dice]*10 feet":          "20 feet",
		`5 * [sum], [dice+1]\*3`:  "35, 9",
		"**[dice]** or 2*3":       "**2** or 2*3",
		"[dice]*1.5, 1d[sum]*2":   "2*1.5, 1d7*2",
		"[dice]d6*10, 8/[dice]*2": "2d6*10, 8/2*2",
	} {
		if got, err := (Cast{Dice: 2, Sum: 7}).Fill(text); got != want || err != nil {
			t.Errorf("%q gave %q and %v, want %q", text, got, err, want)
		}
	}
}
