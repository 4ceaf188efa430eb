package glog

import (
	"fmt"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

var campaign = table.Campaign[rules.State, rules.Pack]{
	Tables: func(pack *rules.Pack) scene.Shelf[scene.RandomTable] { return pack.Tables },
	Recap:  recap,
	Sheets: sheetsOf,
	Bring:  bringSheets,
}

type evening = table.Evening[rules.State, rules.Pack]

func recap(e evening) []table.Topic {
	var joined, levels, scars, dying, deaths []string
	for _, c := range slices.Concat(table.Removed[rules.Character](e.Steps, "characters"), e.After.Characters) {
		was := e.Before.Characters.Get(c.ID)
		if was == nil {
			joined = append(joined, c.Name+" the "+c.Calling())
			was = arrival(e.Steps, c)
		}
		if c.Level > was.Level {
			levels = append(levels, fmt.Sprintf("%s reached level %d", c.Name, c.Level))
		}
		for _, danger := range newScars(was, c) {
			scars = append(scars, c.Name+", from "+danger)
		}
		if c.Dying() && e.After.Characters.Get(c.ID) != nil {
			dying = append(dying, c.Name)
		}
		if was.InPlay() && !c.InPlay() {
			deaths = append(deaths, c.Name+" is "+c.Condition())
		}
	}
	won, left := table.Fights(e.Steps, "monsters", foeName)
	return []table.Topic{
		{Title: "Joined", Items: joined},
		{Title: "Dungeons", Items: dungeons(e)},
		{Title: "Places", Items: places(e)},
		won,
		left,
		{Title: "Loot", Items: finds(e.Steps)},
		{Title: "Levels", Items: levels},
		{Title: "Scars", Items: scars},
		{Title: "Left dying", Items: dying},
		{Title: "Deaths", Items: deaths},
	}
}

func foeName(m *rules.Monster) string {
	if m.Waiting {
		return ""
	}
	return m.Kind
}

// dungeons lists those that were open, if the players were shown their names. Otherwise a name is the referee's.
func dungeons(e evening) (names []string) {
	titles := strings.ToLower(strings.Join(places(e), "\n"))
	for _, name := range slices.Concat([]string{e.Before.Clock.Dungeon}, e.Steps.Texts("clock", "dungeon")) {
		isKnown := e.Steps.Mention(name) || strings.Contains(titles, strings.ToLower(name))
		if name != "" && isKnown && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// arrival gives a newcomer as they were when they joined.
func arrival(steps table.Steps, c *rules.Character) *rules.Character {
	if first := table.Added[rules.Character](steps, "characters", c.ID); first != nil {
		return first
	}
	return c
}

// newScars names the dangers that have scarred a character since, whether or not the Scars are placed.
func newScars(was, is *rules.Character) []string {
	scars := slices.Concat(is.Scars(), is.FreshScars)
	for _, old := range slices.Concat(was.Scars(), was.FreshScars) {
		if i := slices.Index(scars, old); i >= 0 {
			scars = slices.Delete(scars, i, i+1)
		}
	}
	return scars
}

// places lists the scenes that were shown, and the other rooms that were entered. A room goes by its title, since its
// name is the referee's.
func places(e evening) []string {
	titles := e.Steps.Texts("shown", "name")
	for _, dungeon := range e.Pack.Dungeons {
		for i, room := range dungeon.Rooms {
			id := rules.RoomID(fmt.Sprintf("%s/%d", dungeon.Name, i+1))
			isNew := e.After.Rooms[id].Entered && e.Before.Rooms[id] == rules.Visit{}
			if isNew && room.Title != "" && !slices.Contains(titles, room.Title) {
				titles = append(titles, room.Title)
			}
		}
	}
	return titles
}

// finds lists what the party found, and what the referee gave. The state cannot tell those from what was bought or
// dropped, so they are read from the account.
func finds(steps table.Steps) (items []string) {
	for _, entry := range steps {
		for _, line := range entry.Lines {
			item, isLoot := strings.CutPrefix(line.Text, "The party finds ")
			if entry.Type == "loot" && !isLoot {
				_, item, isLoot = strings.Cut(line.Text, " gets ")
			}
			if isLoot && line.Tone == scene.Good {
				items = append(items, strings.TrimSuffix(item, "."))
			}
		}
	}
	return items
}
