package chart

import (
	"errors"
	"fmt"
)

// A short expression can have vast odds: 1000d20 has 19,001 totals, each with a fraction of 2,600 digits. These checks
// take no time, and are made before the work that they guard.

// maxHeld bounds the memory of several curves together. One alone is bounded by package dice.
const maxHeld = 80 << 20

// CheckHeld refuses curves that are too large to hold together. It is for calling as each one is added.
func CheckHeld(curves []Curve) error {
	const bytesPerTotal = 110 // without its weight, which takes under half a byte for each digit
	size := 0
	for _, c := range curves {
		size += len(c.Outcomes) * (bytesPerTotal + c.Odds.Digits()*5/12)
	}
	if len(curves) > 1 && size > maxHeld {
		return errors.New("these odds are too large to compare at once; use fewer expressions, or smaller dice")
	}
	return nil
}

// ListSize gives about the most bytes in a list of every total with its fraction, such as [CSV] writes.
func ListSize(curves []Curve) (size int) {
	const bytesPerRow = 80 // for the total and its three decimals
	for _, c := range curves {
		size += len(c.Outcomes) * (bytesPerRow + len(c.Expr.String()) + 2*c.Odds.Digits())
	}
	return size
}

// CheckListSize refuses curves whose [ListSize] is over a limit.
func CheckListSize(curves []Curve, limit int) error {
	if size := ListSize(curves); size > limit {
		const format = "listing every total's exact chance would take about %d MB, and the limit is %d MB; " +
			"use fewer expressions or smaller dice, or save the chart as SVG"
		return fmt.Errorf(format, size>>20+1, limit>>20)
	}
	return nil
}
