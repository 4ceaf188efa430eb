package glog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type timeArgs struct {
	Rooms   int  `json:"rooms,omitempty" range:"0,100" doc:"Safe, explored rooms to cross. Without any, 10 minutes pass."`
	Quietly bool `json:"quietly,omitempty"`
}

type placeArgs struct {
	Place   rules.Place `json:"place" enum:"dungeon,outdoors,town"`
	Dungeon string      `json:"dungeon,omitempty" doc:"One in the pack."`
}

type roomArgs struct {
	Room int    `json:"room" doc:"Its number, or 0 for the dungeon's own text."`
	Do   string `json:"action,omitempty" enum:"show,set-out,fight,loot" doc:"Without one, the room is opened for the referee."`
}

type encounterArgs struct {
	Do    string `json:"action" enum:"draw,set-out,dismiss"`
	Table string `json:"table,omitempty" doc:"The table to draw from."`
}

type spotArgs struct {
	Q int `json:"q" range:"-999,999" doc:"Hexes east."`
	R int `json:"r" range:"-999,999" doc:"Hexes south-east."`
}

type hexArgs struct {
	spotArgs
	Terrain string `json:"terrain,omitempty"`
	Note    string `json:"note,omitempty" range:"0,2000"`
	Seen    bool   `json:"seen,omitempty"`
}

type endArgs struct {
	Healers bool       `json:"healers,omitempty"`
	Brave   []scene.ID `json:"brave,omitempty" doc:"Those who took a deadly risk for a Belief."`
}

type settingsArgs struct {
	TorchDie    string `json:"torchDie,omitempty" enum:"d4,d6,d8,d10,d12,d20"`
	EncounterIn *int   `json:"encounterIn,omitempty" range:"0,6" doc:"The chance of an encounter, in 6."`
	SteepPrices *bool  `json:"steepPrices,omitempty" doc:"Four of each worth make one of the next."`
	Minutes     *int   `json:"minutes,omitempty" range:"0,99999999" doc:"The clock, from the first dawn."`
}

var worldCommands = table.ForReferee(
	define("time", "Move the clock, which rolls torches and encounters.", func(t *turn, args timeArgs) error {
		t.Pass(max(1, rules.Crossing(args.Rooms, args.Quietly)))
		return nil
	}),
	define("rest", "Rest for 8 hours.", func(t *turn, _ struct{}) error { return t.Rest() }),
	define("place", "Say where the party is.", func(t *turn, args placeArgs) error {
		if t.GoTo(args.Place); args.Dungeon == "" {
			return nil
		}
		delve, err := t.Pack.Dungeons.Find("dungeon", args.Dungeon)
		t.Clock.Dungeon, t.Clock.Room = delve.Name, 0
		return err
	}),
	define("room", "Open a keyed room, show its text, set out or start its fight, or hand out its loot.", room),
	define("encounter", "Draw an encounter, set out its monsters, or dismiss it.", encounter),
	define("travel", "Cross into the next hex, or explore this one.", func(t *turn, args spotArgs) error { return t.Travel(rules.Spot(args)) }),
	define("hex", "Decide what is in a hex.", func(t *turn, args hexArgs) error {
		spot := rules.Spot(args.spotArgs).String()
		hex := t.Map.Hexes[spot]
		terrain, err := t.Pack.Terrains.Find("terrain", cmp.Or(args.Terrain, hex.Terrain))
		if t.Whisper("The hex at %s is %s.", spot, terrain.Name); hex.Seen || args.Seen {
			t.Say(scene.Neutral, "The map changes.")
		}
		hex.Terrain, hex.Mark, hex.Note, hex.Seen = terrain.Name, terrain.Mark, args.Note, args.Seen
		t.Map.Hexes[spot] = hex
		return err
	}),
	define("end-adventure", "End an adventure, with medical care and Belief rewards.", func(t *turn, args endArgs) error {
		t.EndAdventure(args.Healers, t.Party().Where(func(c *rules.Character) bool { return slices.Contains(args.Brave, c.ID) }))
		return nil
	}),
	define("settings", "Set the house rules, or the clock.", func(t *turn, args settingsArgs) error {
		s := &t.Settings
		_, _ = fmt.Sscanf(args.TorchDie, "d%d", &s.TorchDie) // it is one of the dice, or is left as it was
		s.EncounterIn, s.SteepPrices = *cmp.Or(args.EncounterIn, &s.EncounterIn), *cmp.Or(args.SteepPrices, &s.SteepPrices)
		t.Clock.Minutes = *cmp.Or(args.Minutes, &t.Clock.Minutes)
		t.Say(scene.Neutral, "The house rules: a torch is a d%d, the chance of an encounter is %d in 6, and a treasure is worth %d mundane things. It is %v.",
			s.TorchDie, s.EncounterIn, rules.TreasureValue/s.Value(rules.Mundane), t.Clock)
		return nil
	}),
)

func room(t *turn, args roomArgs) error {
	delve, err := t.Pack.Dungeons.Find("dungeon", t.Clock.Dungeon)
	if err != nil || args.Room > len(delve.Rooms) || args.Room == 0 && args.Do != "" {
		return errors.New("pick a dungeon, and one of its rooms")
	}
	room := append([]rules.Room{{Name: delve.Name}}, delve.Rooms...)[args.Room]
	switch args.Do {
	case "show":
		t.Say(scene.Neutral, "%s", room.Read)
	case "set-out":
		err = t.SummonLots(room.Monsters)
	case "fight":
		if err = t.SummonLots(room.Monsters); err == nil {
			err = t.StartFight(room.Surprise)
		}
	case "loot":
		for _, item := range t.Lots(room.Loot) {
			t.find(item)
		}
	default:
		t.Clock.Room = args.Room
		t.Whisper("The referee turns to %s.", room.Name)
	}
	if len(t.Account) == 0 && err == nil {
		return errors.New("the room has none")
	}
	return err
}

func encounter(t *turn, args encounterArgs) error {
	if args.Do == "draw" {
		table, err := t.Pack.Encounters.Find("table", args.Table)
		t.Encounter(table)
		return err
	}
	met := t.Clock.Encounter
	if t.Clock.Encounter = nil; met == nil {
		return errors.New("no encounter is waiting")
	}
	if t.Whisper("The encounter is dealt with."); args.Do == "set-out" {
		return t.SummonLots(met.Monsters)
	}
	return nil
}
