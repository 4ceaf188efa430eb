package scene

import (
	"fmt"
	"testing"
)

func TestPlainDiceAreReadAndWritten(t *testing.T) {
	for _, c := range []struct {
		text    string
		want    Dice
		written string
	}{
		{"d8", Dice{Count: 1, Sides: 8}, "1d8"},
		{" 2 D6 + 10", Dice{Count: 2, Sides: 6, Plus: 10}, "2d6+10"},
		{"20d100-3", Dice{Count: 20, Sides: 100, Plus: -3}, "20d100-3"},
		{"3", Dice{Plus: 3}, "3"},
		{"0", Dice{}, "0"},
	} {
		var got Dice
		equal(t, got.UnmarshalText([]byte(c.text)), nil)
		equal(t, got, c.want)
		equal(t, got.String(), c.written)
	}
}

func TestOtherDiceAreRefused(t *testing.T) {
	for _, text := range []string{"", "d0", "d101", "21d6", "-1", "10000", "2d6+1d4", "4d6kh3"} {
		d := D(6)
		err := d.UnmarshalText([]byte(text))
		equal(t, fmt.Sprint(err), fmt.Sprintf("%q is not a number or plain dice such as 2d6+1, up to 20d100", text))
		equal(t, d, D(6))
	}
}

func TestDiceKnowTheirMostAndMean(t *testing.T) {
	d := Dice{Count: 3, Sides: 6, Plus: -1}
	equal(t, d.Most(), 17)
	equal(t, d.Mean(), 9.5)
	equal(t, d.Spaced(), "3d6 - 1")
}
