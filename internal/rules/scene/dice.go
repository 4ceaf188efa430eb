package scene

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Dice are plain dice: some of one size and a number, such as 2d6+1. Books and packs both write them so.
type Dice struct{ Count, Sides, Plus int }

// D gives one die.
func D(sides int) Dice { return Dice{Count: 1, Sides: sides} }

var (
	diceText   = regexp.MustCompile(`^(1?\d|20)?d([1-9]\d?|100)([+-]\d{1,4})?$`)
	numberText = regexp.MustCompile(`^\d{1,4}$`)
)

// ParseDice reads "2d6+1", "d8" or "3". A number alone has no Sides.
func ParseDice(text string) (Dice, error) {
	compact := strings.ToLower(strings.Join(strings.Fields(text), ""))
	// The patterns allow only digits, so Atoi fails only on a part that is left out, and then gives 0.
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits)
		return n
	}
	if numberText.MatchString(compact) {
		return Dice{Plus: number(compact)}, nil
	}
	parts := diceText.FindStringSubmatch(compact)
	if parts == nil {
		return Dice{}, fmt.Errorf("%q is not a number or plain dice such as 2d6+1, up to 20d100", text)
	}
	d := Dice{Count: number(parts[1]), Sides: number(parts[2]), Plus: number(parts[3])}
	if parts[1] == "" {
		d.Count = 1
	}
	return d, nil
}

// UnmarshalText reads what [ParseDice] does.
func (d *Dice) UnmarshalText(text []byte) error {
	parsed, err := ParseDice(string(text))
	if err != nil {
		return err
	}
	*d = parsed
	return nil
}

// MarshalText writes what String does.
func (d Dice) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

func (d Dice) String() string {
	switch {
	case d.Count == 0:
		return strconv.Itoa(max(0, d.Plus))
	case d.Plus == 0:
		return fmt.Sprintf("%dd%d", d.Count, d.Sides)
	}
	return fmt.Sprintf("%dd%d%+d", d.Count, d.Sides, d.Plus)
}

// Spaced writes the dice for a sentence, as in "2d6 + 1".
func (d Dice) Spaced() string { return strings.NewReplacer("+", " + ", "-", " - ").Replace(d.String()) }

// Any reports if there is anything to roll or add.
func (d Dice) Any() bool { return d != Dice{} }

// Most gives the highest throw.
func (d Dice) Most() int { return d.Count*d.Sides + d.Plus }

// Mean gives the average throw.
func (d Dice) Mean() float64 { return float64(d.Count*(d.Sides+1))/2 + float64(d.Plus) }
