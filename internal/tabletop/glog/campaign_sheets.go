package glog

// A character's file holds their sheet and their Followers', numbered from 1, with nothing that belongs to one table.

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

func sheetsOf(a *act, who scene.ID) (string, any, error) {
	t := turn{Game: rules.Game{State: a.State}, act: a}
	leader, err := t.ownCharacter(who)
	if err != nil {
		return "", nil, err
	}
	sheets := []*rules.Character{leader}
	for i := 0; i < len(sheets); i++ { // a Follower can have Followers
		follows := func(c *rules.Character) bool { return c.Leader == sheets[i].ID && !slices.Contains(sheets, c) }
		sheets = append(sheets, a.State.Characters.Where(follows)...)
	}
	for _, c := range sheets {
		if a.Owns(c.Seat, c.Name) != nil { // another player runs this Follower
			c.Notes = ""
		}
	}
	resettle(sheets, 1, 0)
	return leader.Name, sheets, nil
}

// resettle gives some sheets new ids and a seat, and takes out what a fight or a referee left on them.
func resettle(sheets []*rules.Character, first scene.ID, seat int) {
	ids := map[scene.ID]scene.ID{}
	for i, c := range sheets {
		ids[c.ID] = first + scene.ID(i)
	}
	delete(ids, 0)
	for i, c := range sheets {
		c.ID = first + scene.ID(i)
		c.Seat = seat
		c.Leader = ids[c.Leader]
		for j, thought := range c.Psyche {
			c.Psyche[j].Follower = ids[thought.Follower]
		}
		c.Vitals = rules.Vitals{HP: c.HP, Wounds: c.Wounds, Dead: c.Dead, FelledBy: c.FelledBy}
		c.Torches = nil
	}
	sheets[0].Leader = 0
}

func bringSheets(a *act, seat int, data json.RawMessage) error {
	sheets, err := table.ReadSheets[rules.Character](data)
	if err != nil {
		return err
	}
	playing := a.State.Party().Where(func(c *rules.Character) bool { return c.Seat == seat && c.Leader == 0 })
	if len(playing) > 0 && !a.Seat.Referee() {
		return fmt.Errorf("you are playing %s; the referee can seat another", playing[0].Name)
	}
	resettle(sheets, a.FirstID, seat)
	for i, c := range sheets {
		if i > 0 && (c.Leader == 0 || c.Leader >= c.ID) {
			return table.NotACharacter(errors.New("a Follower follows nobody in it"))
		}
		if err := checkSheet(c); err != nil {
			return table.NotACharacter(err)
		}
		const format = "%s the %s joins from another table: level %d, %d HP, Fortitude %d, Dexterity %d, Willpower %d."
		a.Scene.Say(scene.Good, format, c.Name, c.Calling(), c.Level, c.MaxHP, c.Fortitude, c.Dexterity, c.Willpower)
	}
	a.State.Characters = append(a.State.Characters, sheets...)
	return nil
}

// checkSheet refuses what no play leaves on a sheet.
func checkSheet(c *rules.Character) error {
	if err := table.CheckName(c.Name); err != nil {
		return err
	}
	least := min(c.Fortitude, c.Dexterity, c.Willpower, c.Level, c.Spent, c.Rewards, c.Magic.FullDice)
	for _, item := range c.Inventory {
		least = min(least, item.Count)
	}
	if least < 0 || c.Dexterity > rules.MaxStat {
		return fmt.Errorf("the sheet of %s has numbers that cannot be", c.Name)
	}
	return nil
}
