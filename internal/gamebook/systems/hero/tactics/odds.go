package tactics

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Check gives the chance of each grade.
func Check(check hero.Check, sheet hero.Sheet, magic bool) map[hero.Grade]float64 {
	odds := map[hero.Grade]float64{hero.Fail: 0, hero.Moderate: 0, hero.Great: 0}
	var grade hero.Grade
	roll := func(sc *scene.Scene) {
		copied := sheet
		grade = check.Roll(sc, &copied, magic)
	}
	new(scene.Chance).Each(roll, func(chance float64) { odds[grade] += chance })
	return odds
}

// FightOdds says how a fight ends.
type FightOdds struct {
	Win, Flee float64
	Lose      float64   // by falling, or in a fight that can never end
	Endurance []float64 // the chance of winning or fleeing with each amount left
}

// A Forecast is a fight's odds when it is fought in different ways.
type Forecast struct {
	Best      FightOdds  // with the choices, and the use of Magic, that are likeliest to win
	NoMagic   FightOdds  // the same for a hero who has no Magic
	Surviving *FightOdds // with the choices likeliest to win or get away, where the hero may escape
}

// tieBreak is a difference in worth too small to show in the odds. Where two choices are equally likely to win, it
// favors the one that is likelier to get away; where they are equally likely to survive, the one likelier to win.
const tieBreak = 1e-11

// Fight gives a fight's odds from where it stands, with the gear that is in use. It refuses a fight that needs more
// than some memory, such as [QuickMemory].
func Fight(ctx context.Context, fight hero.Fight, sheet hero.Sheet, memory int) (Forecast, error) {
	sheet.Honor = record.Bar{} // Honor does not affect the odds, and holding it at 0 makes fewer positions
	shape := Shape{Endurance: sheet.Now.Endurance, Magic: sheet.Now.Magic}
	g, err := new(Charter).Chart(ctx, fight, sheet, shape, memory)
	if err != nil {
		return Forecast{}, err
	}
	var planner Planner
	toWin, err := planner.planFor(ctx, g, shape, tieBreak)
	if err != nil {
		return Forecast{}, err
	}
	var forecast Forecast
	forecast.Best = planner.odds(toWin, shape.Magic)
	forecast.NoMagic = forecast.Best
	if shape.Magic > 0 {
		forecast.NoMagic = planner.odds(toWin, 0)
	}
	if fight.Escape > 0 {
		toSurvive, err := planner.planFor(ctx, g, shape, 1-tieBreak)
		if err != nil {
			return Forecast{}, err
		}
		forecast.Surviving = new(planner.odds(toSurvive, shape.Magic))
	}
	return forecast, nil
}

// planFor gives the best plan when a win is worth 1, a loss nothing, and getting away fledWorth.
func (p *Planner) planFor(ctx context.Context, g *Graph, shape Shape, fledWorth float64) (Plan, error) {
	won := slices.Repeat(Grid{1}, shape.Cells())
	fled := slices.Repeat(Grid{fledWorth}, shape.Cells())
	worth := make([]Grid, len(g.Exits))
	for i, exit := range g.Exits {
		switch exit.Stage {
		case hero.Won:
			worth[i] = won
		case hero.Fled:
			worth[i] = fled
		}
	}
	if _, err := p.Solve(ctx, g, shape, worth); err != nil {
		return Plan{}, err
	}
	return p.Plan(g), nil
}

// odds follows a plan for a hero who starts with the most Endurance that it covers, and this much Magic.
func (p *Planner) odds(plan Plan, magic int) FightOdds {
	shape := plan.shape
	start := make(Grid, shape.Cells())
	start[shape.Cell(shape.Endurance, magic)] = 1
	odds := FightOdds{Endurance: make([]float64, shape.Endurance+1)}
	for i, grid := range p.Flow(plan, start) {
		stage := plan.graph.Exits[i].Stage
		if stage != hero.Won && stage != hero.Fled {
			continue
		}
		for cell, chance := range grid {
			endurance, _ := shape.At(cell)
			odds.Endurance[endurance] += chance
			if stage == hero.Won {
				odds.Win += chance
			} else {
				odds.Flee += chance
			}
		}
	}
	odds.Lose = 1 - odds.Win - odds.Flee
	if odds.Lose < epsilon {
		odds.Lose = 0
	}
	return odds
}
