package glog

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/dice"
)

// A Formula is arithmetic on [dice] and [sum] (rule 31).
type Formula string

var (
	arithmetic = regexp.MustCompile(`^[\d\s()+*/-]+$`)
	bracketed  = regexp.MustCompile(`(?i)` + inBrackets)
	// product takes in what makes its ends part of something else, as in "1d[dice]*2", which is then no arithmetic.
	product = regexp.MustCompile(`(?i)(?:[/d]\[[^\[\]]*\]|/ ?\d+|` + factor + `)` +
		`(?:(?:\\?\*| \* )` + factor + `)+(?:d\d)?`)
)

const (
	inBrackets = `\[[^\[\]]*\b(?:dice|sum)\b[^\[\]]*\]`
	factor     = `(?:` + inBrackets + `|\b\d+(?:[.,]\d+)*\b)`
)

// Value works the formula out for a cast. The empty formula is 0.
func (f Formula) Value(cast Cast) (int, error) {
	return f.total(f.withNumbers(cast))
}

// diceTerm finds dice in a formula whose numbers are filled in. Their count and their sides can be in brackets.
var diceTerm = regexp.MustCompile(`(` + operand + `)?d(` + operand + `)`)

const operand = `\d+|\((?:[^()]|\([^()]*\))*\)`

// maxFormulaDice bounds both the count and the sides of the dice in a formula.
const maxFormulaDice = 100

// Roll is Value for a formula that can hold dice, such as [dice]d6. It rolls each with die.
func (f Formula) Roll(cast Cast, die func(sides int) int) (int, error) {
	rolled := diceTerm.ReplaceAllStringFunc(f.withNumbers(cast), func(term string) string {
		parts := diceTerm.FindStringSubmatch(term)
		count, countErr := f.total(cmp.Or(parts[1], "1"))
		sides, sidesErr := f.total(parts[2])
		if countErr != nil || sidesErr != nil {
			return term // which is no arithmetic, and so is refused below
		}
		sum := 0
		for range min(count, maxFormulaDice) {
			sum += die(clamp(sides, 1, maxFormulaDice))
		}
		return "(" + strconv.Itoa(sum) + ")"
	})
	return f.total(rolled)
}

func (f Formula) withNumbers(cast Cast) string {
	numbers := strings.NewReplacer("dice", strconv.Itoa(cast.Dice), "sum", strconv.Itoa(cast.Sum), "[", "(", "]", ")")
	return numbers.Replace(strings.ToLower(string(f)))
}

// total works out plain arithmetic that comes from the formula.
func (f Formula) total(text string) (int, error) {
	if text == "" {
		return 0, nil
	}
	expr, err := dice.Parse(text)
	if err != nil || !arithmetic.MatchString(text) {
		return 0, fmt.Errorf("%q is not arithmetic such as [sum] + [dice] * 2", f)
	}
	total, err := expr.Total(nil) // it has no dice
	return int(max(0, min(total, maxFormulaValue))), err
}

const maxFormulaValue = 1_000_000

// Fill puts a cast's numbers into a spell's text. Its error is that of the first formula that has one.
func (cast Cast) Fill(text string) (string, error) {
	text = product.ReplaceAllStringFunc(text, cast.multiply)
	var firstErr error
	filled := bracketed.ReplaceAllStringFunc(text, func(formula string) string {
		n, err := Formula(formula).Value(cast)
		if firstErr == nil {
			firstErr = err
		}
		return strconv.Itoa(n)
	})
	return filled, firstErr
}

// multiply works out a product such as "[dice]*10". It leaves one that is not of the cast's numbers and whole ones.
func (cast Cast) multiply(written string) string {
	n, err := Formula(strings.ReplaceAll(written, `\`, "")).Value(cast)
	if err != nil || !bracketed.MatchString(written) {
		return written
	}
	return strconv.Itoa(n)
}
