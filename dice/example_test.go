package dice_test

import (
	"context"
	"fmt"

	"github.com/rollbook/rollbook/dice"
)

func ExampleParse() {
	expr, _ := dice.Parse("4d6k3 + 2")
	fmt.Println(expr)
	fmt.Println(expr.Explain())

	_, err := dice.Parse("2d6 + ")
	fmt.Println(err)
	// Output:
	// 4d6kh3 + 2
	// 4d6 (keep the highest 3) + 2
	// at character 7: the expression ends where a number or dice should follow
}

// loaded dice always show their highest face.
type loaded struct{}

func (loaded) Roll(sides int) int { return sides }

func ExampleExpr_Roll() {
	expr, _ := dice.Parse("2d20kh1 + 5")
	roll, _ := expr.Roll(loaded{}) // or dice.Random()
	fmt.Println(roll.Total)
	for _, die := range roll.Pools[0].Dice {
		fmt.Println(die.Face, die.Dropped)
	}
	// Output:
	// 25
	// 20 true
	// 20 false
}

func ExampleExpr_Odds() {
	expr, _ := dice.Parse("3d6")
	odds, _ := expr.Odds(context.Background())
	fmt.Println(odds.Chance(18))
	fmt.Println(odds.Mean())
	for _, o := range odds.Outcomes()[13:] {
		fmt.Printf("%d or more: %.2f%%\n", o.Value, 100*o.AtLeast)
	}
	// Output:
	// 1/216 true
	// 21/2 true
	// 16 or more: 4.63%
	// 17 or more: 1.85%
	// 18 or more: 0.46%
}

func ExampleOdds_Remainder() {
	expr, _ := dice.Parse("1d10!")
	odds, _ := expr.Odds(context.Background())
	_, bounded := odds.Max()
	fmt.Println(bounded, odds.Remainder())
	// Output: false 9/10000000000000
}

func ExampleStep() {
	fmt.Println(dice.Step(20, -2))
	// Output: 10 <nil>
}
