package quill

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

var campaign = table.Campaign[rules.State, rules.Pack]{
	Tables: func(pack *rules.Pack) scene.Shelf[scene.RandomTable] { return pack.Tables },
	Recap:  recap,
	Sheets: sheetsOf,
	Bring:  bringSheets,
}

func recap(e table.Evening[rules.State, rules.Pack]) []table.Topic {
	var joined, fallen []string
	for _, a := range slices.Concat(table.Removed[rules.Adventurer](e.Steps, "adventurers"), e.After.Adventurers) {
		was := e.Before.Adventurers.Get(a.ID)
		if was == nil {
			joined = append(joined, a.Name+" the "+a.Calling)
		}
		if a.Fallen() && (was == nil || !was.Fallen()) {
			fallen = append(fallen, a.Name)
		}
	}
	won, left := table.Fights(e.Steps, "npcs", foeName)
	return []table.Topic{
		{Title: "Joined", Items: joined},
		{Title: "Places", Items: e.Steps.Texts("shown", "name")},
		won,
		left,
		{Title: "Fallen", Items: fallen},
	}
}

func foeName(npc *rules.NPC) string {
	if npc.Waiting {
		return ""
	}
	return npc.Name
}

func sheetsOf(a *act, who scene.ID) (string, any, error) {
	t := turn{Game: rules.Game{State: a.State}, act: a}
	sheet, err := t.ownAdventurer(who)
	if err != nil {
		return "", nil, err
	}
	resettle(sheet, 1, 0)
	return sheet.Name, []*rules.Adventurer{sheet}, nil
}

// resettle gives a sheet a new id and a seat, and takes out what a fight left on it.
func resettle(a *rules.Adventurer, id scene.ID, seat int) {
	a.ID = id
	a.Seat = seat
	a.Ready = rules.Bid{}
	a.Modifier = 0
	a.Phase = ""
	a.Acted = false
}

func bringSheets(a *act, seat int, data json.RawMessage) error {
	sheets, err := table.ReadSheets[rules.Adventurer](data)
	if err != nil {
		return err
	}
	if len(sheets) > 1 {
		return table.NotACharacter(errors.New("it holds more than one Adventurer"))
	}
	sheet := sheets[0]
	if err := checkSheet(sheet); err != nil {
		return table.NotACharacter(err)
	}
	playing := a.State.Adventurers.Where(func(other *rules.Adventurer) bool { return other.Seat == seat })
	if len(playing) > 0 && !a.Seat.Referee() {
		return fmt.Errorf("you are playing %s; the Game Master can seat another", playing[0].Name)
	}
	resettle(sheet, a.FirstID, seat)
	a.State.Adventurers = append(a.State.Adventurers, sheet)
	const format = "%s the %s joins from another table, with %d health and %s."
	a.Scene.Say(scene.Good, format, sheet.Name, sheet.Calling, sheet.MaxHealth, rules.Points(sheet.Points))
	return nil
}

// checkSheet refuses what no play leaves on a sheet.
func checkSheet(a *rules.Adventurer) error {
	if err := table.CheckName(a.Name); err != nil {
		return err
	}
	least := min(a.Points, a.MaxHealth-1)
	for _, trait := range a.Traits {
		least = min(least, int(trait.Die)-1)
	}
	for _, ability := range a.Abilities {
		least = min(least, ability.Steps, ability.Uses, ability.Used)
	}
	if least < 0 {
		return fmt.Errorf("the sheet of %s has numbers that cannot be", a.Name)
	}
	return nil
}
