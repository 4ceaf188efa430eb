package scene

// Chance is a source of dice that runs a step of play once for every way that it can go. It is an [Odometer] with one
// shortcut.
//
// A blow can have 7,776 ways to fall, but only a few results. So a rule may ask for the scene's [Scene.Shortcut], have
// its results counted once ([Chance.Results]), and from then on pick a whole result at one fork ([Chance.Pick]).
//
// The zero Chance is ready to use, by one goroutine.
type Chance struct {
	EveryFace bool // take no shortcut

	odometer Odometer
	results  map[RollKey][]Odds // the cache of Results
	totals   map[Dice][]Odds    // the cache of Totals
}

// A RollKey is everything that the result of some roll depends on. The rules that roll it choose the numbers.
type RollKey [5]int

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
func (c *Chance) Roll(sides int) int { return c.odometer.Roll(sides) }

// Shortcut gives the Chance that the scene runs under, if it may pick results whole, or else nil.
func (sc *Scene) Shortcut() *Chance {
	if c, ok := sc.Dice.(*Chance); ok && !c.EveryFace {
		return c
	}
	return nil
}

// Pick forks once for each of some results, and gives the one that the current run takes.
func (c *Chance) Pick(odds []Odds) int {
	taken := odds[c.odometer.Fork(len(odds))]
	c.odometer.Weigh(taken.Chance)
	return taken.Result
}

// Results gives the odds of a roll whose results are 0 or more. It counts them once for each key.
func (c *Chance) Results(key RollKey, roll func(*Scene) int) []Odds {
	if odds, known := c.results[key]; known {
		return odds
	}
	var result int
	var chances []float64 // by result
	everyFace := Chance{EveryFace: true}
	everyFace.Each(func(sc *Scene) { result = roll(sc) }, func(chance float64) {
		for len(chances) <= result {
			chances = append(chances, 0)
		}
		chances[result] += chance
	})
	if c.results == nil {
		c.results = map[RollKey][]Odds{}
	}
	c.results[key] = listOdds(chances, 0)
	return c.results[key]
}

// Totals gives the odds of each total of some dice, the lowest first.
func (c *Chance) Totals(d Dice) []Odds {
	if odds, known := c.totals[d]; known {
		return odds
	}
	chances := []float64{1} // by the sum of the dice so far
	for range d.Count {
		next := make([]float64, len(chances)+d.Sides)
		for sum, chance := range chances {
			for face := 1; face <= d.Sides; face++ {
				next[sum+face] += chance / float64(d.Sides)
			}
		}
		chances = next
	}
	if c.totals == nil {
		c.totals = map[Dice][]Odds{}
	}
	c.totals[d] = listOdds(chances, d.Plus)
	return c.totals[d]
}

// listOdds lists the results that can happen. chances[i] is the chance of the result first+i.
func listOdds(chances []float64, first int) (odds []Odds) {
	for i, chance := range chances {
		if chance > 0 {
			odds = append(odds, Odds{Result: first + i, Chance: chance})
		}
	}
	return odds
}
