package tactics

import (
	"errors"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/hero"
)

// This file tells how large a fight is before any of it is charted, so that one which is too large costs nothing.
//
// Where everyone can miss, one fighter's wounds do not depend on another's. The number of turns is then the product,
// over the foes and allies, of the amounts of Endurance that blows can leave each with. A turn has a node for the hero,
// and one or two for each of the others who stands. What that leaves out, such as shooting, only adds nodes, and the
// search stops at the same limit.

// ErrTooLarge is the answer for a fight that can go too many ways.
var ErrTooLarge = errors.New("this fight can go too many ways for exact odds")

// The most memory for one fight, in bytes, roughly. Time is in proportion.
const (
	QuickMemory = 64 << 20 // for the odds on a page, which are worked out for every view
	MostMemory  = 180 << 20
)

// The limits on one fight, whatever memory there is.
const (
	maxNodes  = 100_000
	maxValues = 20_000_000 // vertices times cells
)

// What the parts of a solved fight take, in bytes, roughly.
const (
	nodeBytes  = 1500
	valueBytes = 11 // with its choice, in the planner and in two plans
	cellBytes  = 8  // in a grid
	spareGrids = 4  // beside one for each exit
)

// nodesWithin gives no less than the most nodes that can be solved for a shape in some memory. It can be negative.
func nodesWithin(memory int, shape Shape) int {
	grids := spareGrids * cellBytes * shape.Cells()
	return (memory - grids) / (nodeBytes + valueBytes*shape.Cells())
}

// FitsIn reports if the graph can be solved for a shape in some memory.
func (g *Graph) FitsIn(memory int, shape Shape) bool {
	exitBytes := len(g.Exits) * (valueBytes + cellBytes) * shape.Cells()
	return g.fits(shape) && g.Size() <= nodesWithin(memory-exitBytes, shape)
}

// fits reports if a table of values for this shape is small enough to solve.
func (g *Graph) fits(shape Shape) bool { return g.columns()*shape.Cells() <= maxValues }

// foreseenNodes gives about the least number of nodes in a fight's graph. It is a float because it can be vast.
func (c *Charter) foreseenNodes(fight *hero.Fight, sheet *hero.Sheet) float64 {
	if fight.Retreat > 0 { // it may be over long before the Endurance is
		return 0
	}
	turns := 1.0
	nodesInTurn := 1.0 // on average
	add := func(amounts, nodes int, canFall bool) {
		states := float64(amounts)
		if canFall {
			states++
		}
		turns *= states
		nodesInTurn += float64(nodes*amounts) / states
	}
	nodesOfFoe := 1
	if sheet.HasMagic() {
		nodesOfFoe++ // for the hero's defence
	}
	standing := fight.Foes.Count(fight.Standing)
	allCanMiss := true
	for _, foe := range fight.Foes.All() {
		if !fight.Standing(foe) {
			continue
		}
		damages, canMiss := c.damages(fight.BlowsAtFoe(sheet, foe))
		allCanMiss = allCanMiss && canMiss
		stands := func(endurance int) bool {
			foe.Endurance = endurance
			return fight.Standing(foe)
		}
		add(amountsLeft(foe.Endurance, damages, stands), nodesOfFoe, standing > 1 && damages != nil)
	}
	if !allCanMiss { // the foes may all fall before an ally has taken many wounds
		return turns
	}
	for _, ally := range fight.Allies(sheet) {
		damages, _ := c.damages(fight.BlowsAtAlly(sheet, ally))
		lives := func(endurance int) bool { return endurance > 0 }
		add(amountsLeft(sheet.Party.At(ally).Endurance, damages, lives), 1, damages != nil)
	}
	return (turns - 1) * nodesInTurn
}

// damages lists the amounts of damage above 0 that some blows can do, and reports if each blow can do none.
func (c *Charter) damages(blows []hero.Blow) (damages []int, allCanMiss bool) {
	allCanMiss = true
	for _, blow := range blows {
		results := blow.Damage(&c.chance)
		allCanMiss = allCanMiss && results[0].Result == 0
		for _, odds := range results {
			if odds.Result > 0 && !slices.Contains(damages, odds.Result) {
				damages = append(damages, odds.Result)
			}
		}
	}
	return damages, allCanMiss
}

// amountsLeft counts the amounts of Endurance that a fighter can be left standing with, the present one included.
func amountsLeft(endurance int, damages []int, stands func(endurance int) bool) (amounts int) {
	reached := make([]bool, endurance+1)
	reached[endurance] = true
	for left := endurance; left > 0 && stands(left); left-- {
		if !reached[left] {
			continue
		}
		amounts++
		for _, damage := range damages {
			reached[max(0, left-damage)] = true
		}
	}
	return amounts
}
