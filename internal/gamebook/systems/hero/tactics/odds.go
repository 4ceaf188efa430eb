package tactics

import (
	"context"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Check gives the chance of each grade.
func Check(check hero.Check, sheet hero.Sheet, magic bool) map[hero.Grade]float64 {
	odds := map[hero.Grade]float64{hero.Fail: 0, hero.Moderate: 0, hero.Great: 0}
	var grade hero.Grade
	new(scene.Chance).Each(func(sc *scene.Scene) {
		s := sheet
		grade = check.Roll(sc, &s, magic)
	}, func(chance float64) { odds[grade] += chance })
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
	Best      FightOdds // with the choices, and the use of Magic, that are likeliest to win
	NoMagic   FightOdds
	Surviving *FightOdds // with the choices likeliest to win or get away, where the hero may escape
}

// Fight gives a fight's odds from where it stands, with the gear that is in use.
func Fight(ctx context.Context, fight hero.Fight, sheet hero.Sheet) (f Forecast, err error) {
	sheet.Honor = record.Bar{} // it changes nothing here
	g, err := new(Charter).Chart(ctx, fight, sheet)
	if err != nil {
		return f, err
	}
	shape, planner := Shape{sheet.Now.Endurance, sheet.Now.Magic}, new(Planner)
	// Where two ways are equally good for the aim, the lesser worth of the other exit decides.
	const lesser = 1e-11
	if _, err := planner.Solve(g, shape, g.worth(shape, 1, lesser)); err != nil {
		return f, err
	}
	plan := planner.Plan(g)
	f.Best = planner.odds(plan, shape.Magic)
	if f.NoMagic = f.Best; shape.Magic > 0 {
		f.NoMagic = planner.odds(plan, 0)
	}
	if fight.Escape > 0 {
		_, err = planner.Solve(g, shape, g.worth(shape, 1, 1-lesser))
		f.Surviving = new(planner.odds(planner.Plan(g), shape.Magic))
	}
	return f, err
}

func (g *Graph) worth(shape Shape, won, fled float64) []Grid {
	grids := map[hero.Stage]Grid{hero.Won: make(Grid, shape.Cells()), hero.Fled: make(Grid, shape.Cells())}
	for cell := range shape.Cells() {
		grids[hero.Won][cell], grids[hero.Fled][cell] = won, fled
	}
	worth := make([]Grid, len(g.Exits))
	for i, exit := range g.Exits {
		worth[i] = grids[exit.Stage]
	}
	return worth
}

func (p *Planner) odds(plan Plan, magic int) FightOdds {
	start := make(Grid, p.shape.Cells())
	start[p.shape.Cell(p.shape.Endurance, magic)] = 1
	odds := FightOdds{Endurance: make([]float64, p.shape.Endurance+1)}
	for i, grid := range p.Flow(plan, start) {
		sum := map[hero.Stage]*float64{hero.Won: &odds.Win, hero.Fled: &odds.Flee}[plan.graph.Exits[i].Stage]
		for cell := 0; sum != nil && cell < len(grid); cell++ {
			endurance, _ := p.shape.At(cell)
			*sum, odds.Endurance[endurance] = *sum+grid[cell], odds.Endurance[endurance]+grid[cell]
		}
	}
	if odds.Lose = 1 - odds.Win - odds.Flee; odds.Lose < tie {
		odds.Lose = 0
	}
	return odds
}
