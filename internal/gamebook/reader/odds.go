package reader

import (
	"context"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/chart"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// Odds is a small table of the chances of a check or a fight.
type Odds struct {
	Columns []string
	Rows    []OddsRow
	Note    string
}

// An OddsRow is one way to go about it.
type OddsRow struct {
	Label   string
	Chances []string
}

func (o *Odds) add(label string, chances ...float64) {
	row := OddsRow{Label: label}
	for _, chance := range chances {
		row.Chances = append(row.Chances, chart.Percent(chance))
	}
	o.Rows = append(o.Rows, row)
}

// patience is how long a page waits for a fight's odds.
const patience = 2 * time.Second

// Odds gives the chances of the check or fight at hand, if the reader has asked for them, or else nil.
func (r *Reading) Odds(ctx context.Context) *Odds {
	g := &r.Game
	if !r.Save.ShowOdds || len(g.Ways()) == 0 {
		return nil
	}
	if check, ok := g.Check(); ok {
		odds := &Odds{Columns: []string{"Great", "Moderate", "Fail"}}
		for _, m := range g.Ways() {
			grades := tactics.Check(check, g.Hero, m.Magic)
			odds.add(prose.Either(m.Magic, "With Magic", "No Magic"), grades[hero.Great], grades[hero.Moderate], grades[hero.Fail])
		}
		return odds
	}
	if !g.Fighting() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	f, err := tactics.Fight(ctx, g.Fight, g.Hero)
	if err != nil {
		return &Odds{Note: "This fight can go too many ways for exact odds."}
	}
	odds := &Odds{Columns: []string{"Win", "Flee", "Die"}, Note: "With the best choices from here, and the gear now in use."}
	if g.Spared() {
		odds.Columns[2] = "Lose"
	}
	if odds.add("No Magic", f.NoMagic.Win, f.NoMagic.Flee, f.NoMagic.Lose); g.Hero.HasMagic() {
		odds.add("With Magic", f.Best.Win, f.Best.Flee, f.Best.Lose)
	}
	if s := f.Surviving; s != nil {
		odds.add("Safest", s.Win, s.Flee, s.Lose)
	}
	return odds
}
