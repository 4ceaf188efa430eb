package hero

import (
	"context"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Chance is Dice that take a step of play down every way that it can go. The zero Chance is ready to use, by one
// goroutine.
//
// A blow has up to 7,776 ways to fall but few results, so the results of a blow or a check are counted once for each
// margin, and then picked whole.
type Chance struct {
	EveryFace bool // take no such short cut

	odometer scene.Odometer
	known    map[contest][]Odds
	totals   map[*dice.Expr][]Odds
}

// A contest is all that the result of a blow or a check depends on.
type contest struct {
	blow        bool
	first, then int // the margins before dice
	boost, ward bool
}

// Odds is one result and its chance.
type Odds struct {
	Result int
	Chance float64
}

// Each runs step once for each way that its dice can fall, and then tells visit the chance of that way.
// It cannot be called from inside step or visit.
func (c *Chance) Each(step func(*Scene), visit func(chance float64)) {
	sc := &Scene{Dice: c, Quiet: true}
	c.odometer.Run(func() { step(sc) }, visit)
}

// Stop leaves the other ways untaken. Only visit can call it.
func (c *Chance) Stop() { c.odometer.Stop() }

// Roll gives the face that the current run takes.
func (c *Chance) Roll(sides int, _ Why) int { return c.odometer.Roll(sides) }

// results gives the odds of a contest, which roll plays with real dice. Its results are 0 or more.
func (c *Chance) results(key contest, roll func(*Scene) int) []Odds {
	if odds, ok := c.known[key]; ok {
		return odds
	}
	var result int
	var chances []float64
	(&Chance{EveryFace: true}).Each(func(sc *Scene) { result = roll(sc) }, func(p float64) {
		chances = append(chances, make([]float64, max(0, result+1-len(chances)))...)
		chances[result] += p
	})
	var odds []Odds
	for result, p := range chances {
		if p > 0 {
			odds = append(odds, Odds{result, p})
		}
	}
	if c.known == nil {
		c.known = map[contest][]Odds{}
	}
	c.known[key] = odds
	return odds
}

func (c *Chance) pick(odds []Odds) int {
	taken := odds[c.odometer.Fork(len(odds))]
	c.odometer.Weigh(taken.Chance)
	return taken.Result
}

// shortCut gives the Chance that the scene runs under, if it may pick results whole.
func (sc *Scene) shortCut() *Chance {
	if c, ok := sc.Dice.(*Chance); ok && !c.EveryFace {
		return c
	}
	return nil
}

// Damage gives the odds of each amount of damage that the blow can do.
func (c *Chance) Damage(b Blow) []Odds {
	att, def := b.Attacker, b.Defender
	return c.results(contest{
		blow: true, boost: att.Magic, ward: def.Magic,
		first: margin(att.attack(Term{}, Term{}, Dexterity), def.evade(Term{}, Term{})),
		then:  margin(att.attack(Term{}, Term{}, Power), def.absorb(Term{}, Term{})),
	}, b.Strike)
}

// Totals gives the odds of each total of some plain dice.
func (c *Chance) Totals(expr *dice.Expr) []Odds {
	if c.totals[expr] == nil {
		if c.totals == nil {
			c.totals = map[*dice.Expr][]Odds{}
		}
		odds, _ := expr.Odds(context.Background()) // plain dice are quick, and cannot fail
		for _, o := range odds.Outcomes() {
			c.totals[expr] = append(c.totals[expr], Odds{int(o.Value), o.Chance})
		}
	}
	return c.totals[expr]
}
