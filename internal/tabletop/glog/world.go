package glog

import (
	"cmp"
	"errors"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// worldCommands move the clock and the party, and set the house rules.
var worldCommands = table.ForReferee(
	define("time", "Move the clock, which rolls torches and encounters.", passTime),
	define("rest", "Rest for 8 hours.", rest),
	define("place", "Say where the party is.", setPlace),
	define("room", "Open a keyed room, show its text, set out or start its fight, or hand out its loot.", useRoom),
	define("show", "Show the players a scene. With no title and no text, clear it.", show),
	define("encounter", "Draw an encounter, set out its monsters, or dismiss it.", encounter),
	define("travel", "Cross into the next hex, or explore this one.", travel),
	define("hex", "Decide what is in a hex.", setHex),
	define("keyed-hex", "Show the party's keyed hex, set out or start its fight, or hand out its loot.", useHex),
	define("end-adventure", "End an adventure, with medical care and Belief rewards.", endAdventure),
	define("settings", "Set the house rules, or the clock.", changeSettings),
)

type timeArgs struct {
	Rooms int `json:"rooms,omitempty" range:"0,100" doc:"Safe, explored rooms to cross. Without any, 10 minutes pass."`

	Quietly bool `json:"quietly,omitempty"`
}

func passTime(t *turn, args timeArgs) error {
	t.Pass(max(1, rules.Crossing(args.Rooms, args.Quietly)))
	return nil
}

func rest(t *turn, _ struct{}) error {
	return t.Rest()
}

type placeArgs struct {
	Place   rules.Place `json:"place" enum:"dungeon,outdoors,town"`
	Dungeon string      `json:"dungeon,omitempty" doc:"One in the pack."`
}

func setPlace(t *turn, args placeArgs) error {
	if args.Dungeon != "" {
		dungeon, err := t.Pack.Dungeons.Find("dungeon", args.Dungeon)
		if err != nil {
			return err
		}
		t.OpenDungeon(dungeon)
	}
	t.GoTo(args.Place)
	return nil
}

type showArgs struct {
	Title string `json:"title,omitempty"`
	Text  string `json:"text,omitempty" range:"0,2000"`
}

func show(t *turn, args showArgs) error {
	return t.ShowScene(scene.Named{Name: args.Title, Text: args.Text})
}

type roomArgs struct {
	Room   int    `json:"room" doc:"Its number, or 0 for the dungeon's own text."`
	Action string `json:"action,omitempty" enum:"show,set-out,fight,loot" doc:"Else the room is only opened."`
	Again  bool   `json:"again,omitempty" doc:"Give its monsters or its loot, though it has given them before."`
}

var errNoRoom = errors.New("pick a dungeon, and one of its rooms")

func useRoom(t *turn, args roomArgs) error {
	dungeon, err := t.Pack.Dungeons.Find("dungeon", t.Clock.Dungeon)
	if err != nil || args.Room > len(dungeon.Rooms) {
		return errNoRoom
	}
	if args.Action == "" {
		openRoom(t, dungeon, args.Room)
		return nil
	}
	if args.Room == 0 {
		return errNoRoom
	}
	room := dungeon.Rooms[args.Room-1]
	if args.Action == "show" {
		t.ShowRoom(args.Room, room)
		return nil
	}
	t.Clock.Room = args.Room
	return useKey(t, t.OpenRoom(), room, args.Action, args.Again)
}

type keyedHexArgs struct {
	Action string `json:"action" enum:"show,set-out,fight,loot"`
	Again  bool   `json:"again,omitempty" doc:"Give its monsters or its loot, though it has given them before."`
}

func useHex(t *turn, args keyedHexArgs) error {
	hex, err := t.HexHere()
	if err != nil {
		return err
	}
	return useKey(t, hex.At.Room(), hex.Room, args.Action, args.Again)
}

// useKey does what rooms and keyed hexes have in common.
func useKey(t *turn, id rules.RoomID, room rules.Room, action string, again bool) error {
	switch action {
	case "show":
		t.ShowAt(id, room)
		return nil
	case "set-out":
		return t.SetOutAt(id, room, again)
	case "fight":
		return t.FightAt(id, room, again)
	}
	return t.LootAt(id, room, again)
}

// openRoom puts a room on the referee's page, or for 0 the dungeon's own text.
func openRoom(t *turn, dungeon rules.Delve, no int) {
	name := dungeon.Name
	if no > 0 {
		name = dungeon.Rooms[no-1].Name
	}
	t.Clock.Room = no
	t.Whisper("The referee turns to %s.", name)
}

type encounterArgs struct {
	Action string `json:"action" enum:"draw,set-out,dismiss"`
	Table  string `json:"table,omitempty" doc:"The table to draw from."`
}

func encounter(t *turn, args encounterArgs) error {
	if args.Action == "draw" {
		encounters, err := t.Pack.Encounters.Find("table", args.Table)
		if err != nil {
			return err
		}
		t.Encounter(encounters)
		return nil
	}
	waiting := t.Clock.Encounter
	if waiting == nil {
		return errors.New("no encounter is waiting")
	}
	t.Clock.Encounter = nil
	t.Whisper("The encounter is dealt with.")
	if args.Action == "set-out" {
		return t.SetOutEncounter(*waiting)
	}
	return nil
}

type spotArgs struct {
	Q int `json:"q" range:"-999,999" doc:"Hexes east."`
	R int `json:"r" range:"-999,999" doc:"Hexes south-east."`
}

func (args spotArgs) spot() rules.Spot { return rules.Spot{Q: args.Q, R: args.R} }

func travel(t *turn, args spotArgs) error {
	return t.Travel(args.spot())
}

type hexArgs struct {
	spotArgs
	Terrain string  `json:"terrain,omitempty"`
	Note    *string `json:"note,omitempty" range:"0,2000" doc:"The referee's. Without one, it stays as it is."`
	Seen    bool    `json:"seen,omitempty"`
}

func setHex(t *turn, args hexArgs) error {
	key := args.spot().String()
	hex := t.Map.Hexes[key]
	name := cmp.Or(args.Terrain, hex.Terrain)
	if keyed := t.Pack.HexAt(args.spot()); keyed != nil {
		name = cmp.Or(name, keyed.Terrain)
	}
	terrain, err := t.Pack.Terrains.Find("terrain", name)
	if err != nil {
		return err
	}
	t.Whisper("The hex at %s is %s.", key, terrain.Name)
	if hex.Seen || args.Seen {
		t.Say(scene.Neutral, "The map changes.")
	}
	hex.Terrain = terrain.Name
	hex.Mark = terrain.Mark
	setIfGiven(&hex.Note, args.Note)
	hex.Seen = args.Seen
	t.Map.Hexes[key] = hex
	return nil
}

type endArgs struct {
	Healers bool       `json:"healers,omitempty"`
	Brave   []scene.ID `json:"brave,omitempty" doc:"Those who took a deadly risk for a Belief."`
}

func endAdventure(t *turn, args endArgs) error {
	brave := t.Party().Where(func(c *rules.Character) bool { return slices.Contains(args.Brave, c.ID) })
	t.EndAdventure(args.Healers, brave)
	return nil
}

type settingsArgs struct {
	TorchDie    string `json:"torchDie,omitempty" enum:"d4,d6,d8,d10,d12,d20"`
	EncounterIn *int   `json:"encounterIn,omitempty" range:"0,6" doc:"The chance of an encounter, in 6."`
	SteepPrices *bool  `json:"steepPrices,omitempty" doc:"Four of each worth make one of the next."`
	Minutes     *int   `json:"minutes,omitempty" range:"0,99999999" doc:"The clock, from the first dawn."`

	BusyHands        *bool `json:"busyHands,omitempty" doc:"A shield or a lit torch takes a hand."`
	ReturnEncounters *bool `json:"returnEncounters,omitempty" doc:"Coming back to a hex rolls for an encounter."`
}

func changeSettings(t *turn, args settingsArgs) error {
	settings := &t.Settings
	if args.TorchDie != "" {
		die, err := scene.ParseDice(args.TorchDie)
		if err != nil {
			return err
		}
		settings.TorchDie = die.Sides
	}
	setIfGiven(&settings.EncounterIn, args.EncounterIn)
	setIfGiven(&settings.SteepPrices, args.SteepPrices)
	setIfGiven(&t.Clock.Minutes, args.Minutes)
	const message = "The house rules: a torch is a d%d, the chance of an encounter is %d in 6, " +
		"and a treasure is worth %d mundane things. It is %v."
	mundanePerTreasure := rules.TreasureValue / settings.Value(rules.Mundane)
	t.Say(scene.Neutral, message, settings.TorchDie, settings.EncounterIn, mundanePerTreasure, t.Clock)
	t.switchRule(&settings.BusyHands, args.BusyHands, "a shield or a lit torch takes a hand")
	t.switchRule(&settings.ReturnEncounters, args.ReturnEncounters, "coming back to a hex rolls for an encounter")
	return nil
}

// switchRule turns a house rule on or off, and says so if that is a change.
func (t *turn) switchRule(on, wanted *bool, rule string) {
	if wanted == nil || *wanted == *on {
		return
	}
	*on = *wanted
	if *on {
		t.Say(scene.Neutral, "From now on, %s.", rule)
	} else {
		t.Say(scene.Neutral, "It is no longer so that %s.", rule)
	}
}
