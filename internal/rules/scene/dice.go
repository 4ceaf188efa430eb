package scene

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Dice are some dice of one size and a number, such as 2d6+1. They are stored as they are written.
type Dice struct{ Count, Sides, Plus int }

// D gives one die.
func D(sides int) Dice { return Dice{Count: 1, Sides: sides} }

var diceText = regexp.MustCompile(`^(?:(1?\d|20)?d([1-9]\d?|100)([+-]\d{1,4})?|(\d{1,4}))$`)

// UnmarshalText reads "2d6+1", "d8" or "3".
func (d *Dice) UnmarshalText(text []byte) error {
	m := diceText.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(string(text)), "")))
	if m == nil {
		return fmt.Errorf("%q is not a number or plain dice such as 2d6+1, up to 20d100", text)
	}
	if m[1] == "" && m[2] != "" {
		m[1] = "1"
	}
	d.Count, _ = strconv.Atoi(m[1])
	d.Sides, _ = strconv.Atoi(m[2])
	d.Plus, _ = strconv.Atoi(m[3] + m[4])
	return nil
}

// MarshalText writes what String does.
func (d Dice) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

func (d Dice) String() string {
	if d.Count == 0 {
		return strconv.Itoa(max(0, d.Plus))
	}
	return strings.TrimSuffix(fmt.Sprintf("%dd%d%+d", d.Count, d.Sides, d.Plus), "+0")
}

// Any reports if there is anything to roll or add.
func (d Dice) Any() bool { return d != Dice{} }

// Mean gives the average throw.
func (d Dice) Mean() float64 { return float64(d.Count*(d.Sides+1))/2 + float64(d.Plus) }
