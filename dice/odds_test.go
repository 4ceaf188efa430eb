package dice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
)

func oddsOf(t testing.TB, text string) *Odds {
	t.Helper()
	odds, err := mustParse(t, text).Odds(t.Context())
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return odds
}

func TestEveryReferenceRow(t *testing.T) {
	data, _ := os.ReadFile("../testdata/dice.jsonl")
	rows := strings.Split(strings.TrimSpace(string(data)), "\n")
	if len(rows) < 50 {
		t.Fatal("the reference is missing")
	}
	for _, line := range rows {
		var row struct {
			Expr, Mean string
			True       string `json:"mean_unbounded"`
			Min, Max   *int64
			P          map[string]string
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		odds := oddsOf(t, row.Expr)
		lowest, hasMin := odds.Min()
		highest, hasMax := odds.Max()
		if !hasMin || lowest != *row.Min || hasMax != (row.Max != nil) || hasMax && highest != *row.Max {
			t.Errorf("%s: from %d (%t) to %d (%t)", row.Expr, lowest, hasMin, highest, hasMax)
		}
		wantMean := row.Mean + row.True // a row has at most one of them
		if mean, exact := odds.Mean(); exact != (wantMean != "") || exact && mean.String() != wantMean {
			t.Errorf("%s: mean %v (%t)", row.Expr, mean, exact)
		}
		for value, want := range row.P {
			total, _ := strconv.ParseInt(value, 10, 64)
			if chance, exact := odds.Chance(total); !exact || chance.String() != want {
				t.Errorf("%s: %d has chance %v (%t), want %s", row.Expr, total, chance, exact, want)
			}
		}
		if left, _ := odds.Remainder().Float64(); left >= 1e-12 || (left == 0) != hasMax {
			t.Errorf("%s: %g remains", row.Expr, left)
		}
	}
}

func TestFaultsThatOtherRollersHave(t *testing.T) {
	for text, want := range map[string]string{
		"2d20k1":          "mean 553/40",
		"1d6-1d6":         "-5 1/36",
		"3d6dh1dl1":       "1 2/27",
		"2d6>4":           "mean 2/3",
		"(2d6)>4":         "1 5/6",
		"2d6 > 4":         "1 5/6",
		"2d6ro<3":         "mean 25/3",
		"2d20khmin10":     "mean 1163/80",
		"1d4r1r4":         "2 1/2",
		"1d20cs<=(10+5)":  "1 3/4",
		"1d20+5>15":       "1 1/2",
		"d66t":            "mean 77/2",
		"2d6 until >= 6":  "6 5/26",
		"d8up2":           "12 1/12",
		"1d6/2+1d6/2":     "1 1/12",
		"round(1d2/2-1)":  "0 1/1",
		"4d6!kh3":         "18 1453/23328",
		"1d6! >= 13":      "1 1/36",
		"min(1d6!, 1d20)": "20 1/5184",
		"(1d4)d6":         "mean 35/4",
		"5d10!>=10cs>=8":  "mean 5/3",
	} {
		odds := oddsOf(t, text)
		what, _, _ := strings.Cut(want, " ")
		got, exact := odds.Mean()
		if total, err := strconv.ParseInt(what, 10, 64); err == nil {
			got, exact = odds.Chance(total)
		}
		if !exact || fmt.Sprint(what, " ", got) != want {
			t.Errorf("%s: got %s %v (exact: %t), want %s", text, what, got, exact, want)
		}
	}
}

func TestACutOffFigureIsNeverCalledExact(t *testing.T) {
	odds := oddsOf(t, "1d6! - 1d6!")
	chance, exact := odds.Chance(0)
	short, _ := chance.Sub(big.NewRat(1, 7), chance).Float64()
	if _, bounded := odds.Min(); exact || bounded || short <= 0 || short > 1e-12 {
		t.Errorf("0 is short of 1/7 by %g; exact: %t, bounded: %t", short, exact, bounded)
	}
}

func TestBadOrCostlyOddsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"6/(1d3-2)":         "at character 2: this divides by zero",
		"2**(1d2/2)":        "a power must be a whole number",
		"(1d3-2)d6":         "cannot roll -1 dice",
		"1d6 until > 6":     "would never stop",
		"1d9**20":           "would pass",
		"99999d99999":       "too much work",
		"1+1d999999999":     "at character 3",
		"1000d1000kh500":    "too much work",
		"(1d9999)d(1d9999)": "too much work",
		"1d9999*1d9999":     "too much work",
		"1d1000!>1":         "too much work",
		"50d50kh40!":        "too much work",
		"100000d6":          "too much work",
	} {
		e, err := Parse(text)
		if err == nil {
			_, err = e.Odds(t.Context())
		}
		if _, ours := errors.AsType[*Error](err); !ours || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestOddsCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	e, _ := Parse("1000d20")
	if _, err := e.Odds(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// everyRoll leads the roller through every way that its dice can fall. It gives up on a roll that takes more dice than
// limit, and reports how much chance that loses.
type everyRoll struct {
	faces, sides []int
	at, limit    int
}

func (e *everyRoll) Roll(sides int) int {
	if e.at == e.limit {
		panic(e)
	}
	e.at++
	if e.at > len(e.faces) {
		e.faces = append(e.faces, 1)
		e.sides = append(e.sides, sides)
	}
	return e.faces[e.at-1]
}

// try rolls the present faces, and reports if that took no more dice than the limit.
func (e *everyRoll) try(expr *Expr) (total int64, finished bool, err error) {
	defer func() {
		if r := recover(); r != nil && r != e {
			panic(r)
		}
	}()
	e.at = 0
	roll, err := expr.Roll(e)
	return roll.Total, true, err
}

// chance gives the chance of the present faces.
func (e *everyRoll) chance() *big.Rat {
	ways := int64(1)
	for _, sides := range e.sides {
		ways *= int64(sides)
	}
	return big.NewRat(1, ways)
}

// advance moves to the next faces, as an odometer does, and reports if there are any.
func (e *everyRoll) advance() bool {
	for last := len(e.faces) - 1; last >= 0; last-- {
		if e.faces[last] < e.sides[last] {
			e.faces[last]++
			return true
		}
		e.faces = e.faces[:last]
		e.sides = e.sides[:last]
	}
	return false
}

// bruteForce gives the chance of each total among the rolls of up to limit dice, and the chance of the longer rolls.
func bruteForce(expr *Expr, limit int) (chances map[int64]*big.Rat, lost *big.Rat, err error) {
	chances = map[int64]*big.Rat{}
	lost = new(big.Rat)
	rolls := &everyRoll{limit: limit}
	for more := true; more; more = rolls.advance() {
		total, finished, err := rolls.try(expr)
		switch {
		case err != nil:
			return nil, nil, err
		case !finished:
			lost.Add(lost, rolls.chance())
		case chances[total] == nil:
			chances[total] = rolls.chance()
		default:
			chances[total].Add(chances[total], rolls.chance())
		}
	}
	return chances, lost, nil
}

// randomExpr writes small expressions that between them take every algorithm.
func randomExpr(r *rand.Rand, depth int) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	keeps := []string{"kh1", "kh2", "kl1", "kl2", "dh1", "dl1", "kh0", "min2", "max2", "cs>=2", "cs=3f=1"}
	rolls := []string{"!", "!!", "!p", "xo", "!=1", "!!>=3", "r=1", "ro<=2"}
	switch n := r.IntN(10); {
	case depth == 0 || n < 5:
		text := pick("1", "2", "3", "3", "4", "(1d2)") + pick("d2", "d3", "d3", "d4", "dF")
		for range r.IntN(4) {
			text += pick(pick(keeps...), pick(keeps...), pick(rolls...)+" ")
		}
		return text
	case n < 8:
		left := "(" + randomExpr(r, depth-1) + ")"
		op := pick("+", "-", "*", "/", "//", "%", ">=", "=")
		return left + op + pick("2", "3", "1d2", "("+randomExpr(r, 0)+")")
	case n == 8:
		group := "{" + randomExpr(r, 0) + "," + pick("1d3", "1d3,1d3", "1d4/2", "2", "1d2*1000") + "}"
		return group + pick(keeps...) + pick("", "kh1")
	}
	opening := pick("abs(", "ceil(", "round(", "-(", "max(1d3,")
	return opening + randomExpr(r, depth-1) + pick(")", "/2)", " until >= 2)")
}

func TestOddsEqualTheRollerLedThroughEveryRoll(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	compared := 0
	for range 1200 {
		text := randomExpr(r, 2)
		expr, err := Parse(text)
		if err != nil {
			continue
		}
		odds, oddsErr := expr.odds(t.Context(), maxWork/40)
		if oddsErr != nil && strings.Contains(oddsErr.Error(), "too much work") {
			continue
		}
		chances, lost, rollErr := bruteForce(expr, 7)
		if oddsErr != nil || rollErr != nil {
			if oddsErr == nil || rollErr == nil && lost.Sign() == 0 {
				t.Errorf("%s: the odds say %v, and the roller %v", text, oddsErr, rollErr)
			}
			continue
		}
		compared++
		for total, found := range chances {
			chance, exact := odds.Chance(total)
			excess := new(big.Rat).Sub(chance, found)
			mayLack := new(big.Rat)
			if !exact {
				mayLack = odds.Remainder()
			}
			if excess.Cmp(lost) > 0 || new(big.Rat).Neg(excess).Cmp(mayLack) > 0 {
				t.Errorf("%s: %d is off by %v, and brute force lost %v", text, total, excess, lost)
			}
		}
		mean, exact := odds.Mean()
		if gap, _ := mean.Sub(mean, odds.dist.listedMean()).Float64(); exact && math.Abs(gap) > 1e-6 {
			t.Errorf("%s: the mean is off by %g", text, gap)
		}
	}
	if compared < 800 {
		t.Errorf("only %d expressions were compared", compared)
	}
}

// countTo finds odds with explosions followed to so many digits, and reports if it could.
func countTo(expr *Expr, digits float64) (d dist, ok bool) {
	defer func() {
		if r := recover(); r != nil {
			_ = r.(*Error)
		}
	}()
	c := &counter{digits: digits, budget: maxWork / 40}
	return c.odds(expr.root), true
}

// Following explosions further must not change a chance that was called exact.
func TestExactChancesDoNotDependOnTheCutOff(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	compared := 0
	for range 1500 {
		expr, err := Parse(randomExpr(r, 1))
		if err != nil {
			continue
		}
		short, ok := countTo(expr, 1)
		if !ok || !short.hasTail() {
			continue
		}
		long, ok := countTo(expr, 4)
		if !ok {
			continue
		}
		for _, term := range long.terms {
			if short.tail.contains(term.value) || !term.value.isWhole() {
				continue
			}
			compared++
			chance, _ := (&Odds{dist: short}).Chance(term.value.num)
			if chance.Cmp(new(big.Rat).SetFrac(term.weight, long.total)) != 0 {
				t.Errorf("%v: the chance of %d changed", expr, term.value.num)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d chances were compared", compared)
	}
}

func TestLargePoolsAgreeAcrossAlgorithms(t *testing.T) {
	for _, pair := range [][2]string{
		{"30d12kh11", "30d12kh11min1"},
		{"30d12ro<4kl11", "30d12ro<4kl11min1"},
		{"40d7r3", "20d7r3+20d7r3"},
		{"6d6!", "1d6!+1d6!+4d6!"},
		{"5d6!!kh3", "5d6!!kh3min1"},
		{"12d6!p", "5d6!p+7d6!p"},
	} {
		a, b := oddsOf(t, pair[0]), oddsOf(t, pair[1])
		for _, o := range a.Outcomes() {
			x, _ := a.Chance(o.Value)
			if y, exact := b.Chance(o.Value); !exact || x.Cmp(y) != 0 {
				t.Fatalf("%v differ at %d", pair, o.Value)
			}
		}
	}
}
