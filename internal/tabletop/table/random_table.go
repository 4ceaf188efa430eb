package table

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

const rollTableType = "roll-table"

func (c *gameContents[S, P]) randomTables() scene.Shelf[scene.RandomTable] {
	if c.rules.Campaign.Tables == nil {
		return nil
	}
	return c.rules.Campaign.Tables(c.pack)
}

// RandomTables gives the referee the pack's random tables, which must not be changed.
func (p Place) RandomTables() ([]scene.RandomTable, error) {
	if err := p.refereeOnly(); err != nil {
		return nil, err
	}
	return p.Table.current.Load().contents.randomTables(), nil
}

type rollTableArgs struct {
	Table  string `json:"table" range:"0,1000" doc:"The table's name."`
	Secret bool   `json:"secret,omitempty" doc:"Only the referee sees it."`
}

func rollTable(s *step, args rollTableArgs) error {
	shelf := s.contents.randomTables()
	i := shelf.Index(source.Straighten(args.Table))
	if i < 0 {
		var names []string
		for _, table := range shelf {
			names = append(names, table.Name)
		}
		advice := source.Suggest(args.Table, names, "choose one from the list")
		return fmt.Errorf("there is no table named %.60q; %s", args.Table, advice)
	}
	s.entry.Secret = args.Secret
	result := shelf[i].Roll(s.scene, shelf)
	s.scene.Say(scene.Neutral, "%s: %s", shelf[i].Name, result)
	return nil
}

// Shareable reports if the entry is a secret roll on a table.
func (e Entry) Shareable() bool { return e.Type == rollTableType && e.Secret }

type shareTableArgs struct {
	Seq int `json:"seq" range:"1,1000000000" doc:"The roll's number in the log."`
}

func shareTable(s *step, args shareTableArgs) error {
	var rolled Entry
	for entry, err := range s.log(args.Seq - 1) {
		if err != nil {
			return err
		}
		rolled = entry
		break
	}
	if !rolled.Shareable() {
		return fmt.Errorf("step %d is not a secret roll on a table", args.Seq)
	}
	for _, line := range rolled.Lines {
		s.scene.Say(scene.Neutral, "%s", line.Text)
		s.scene.Last().Dice = line.Dice
	}
	return nil
}
