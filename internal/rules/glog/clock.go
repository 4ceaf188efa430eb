package glog

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Place says how time passes.
type Place string

// The places.
const (
	Dungeon  Place = "dungeon"
	Outdoors Place = "outdoors"
	Town     Place = "town"
)

// Places lists them all.
var Places = []Place{Dungeon, Outdoors, Town}

// A Clock says when and where the party is.
type Clock struct {
	Minutes   int        `json:"minutes"` // since the first dawn
	Delving   int        `json:"delving"` // minutes in a dungeon since the last roll for an encounter
	Place     Place      `json:"place"`
	Dungeon   string     `json:"dungeon,omitempty"`
	Room      int        `json:"room,omitempty"` // that the referee has open, from 1
	Encounter *Encounter `json:"encounter,omitempty"`
}

// The lengths of rules 23 to 27, in minutes.
const (
	actionLength   = 10
	encounterEvery = 30
	watchLength    = 4 * 60
	restLength     = 8 * 60
)

var watches = []string{"Dawn", "Midday", "Afternoon", "Dusk", "Evening", "Night"}

// Watch names the time of day.
func (c Clock) Watch() string { return watches[max(0, c.Minutes)/watchLength%len(watches)] }

func (c Clock) String() string {
	day := c.Minutes/(watchLength*len(watches)) + 1
	intoWatch := c.Minutes % watchLength
	return fmt.Sprintf("Day %d, %s, %d:%02d in", day, c.Watch(), intoWatch/60, intoWatch%60)
}

// Crossing gives how many times 10 minutes it takes to cross safe, explored rooms (rule 24).
func Crossing(rooms int, quietly bool) int {
	pace := 10
	if quietly {
		pace = 3
	}
	return (rooms + pace - 1) / pace
}

// Pass moves the clock by 10 minutes, n times. Out of a fight, each is a turn that the dying lose (rule 20),
// and in which conditions run their course.
func (g *Game) Pass(n int) {
	for range n {
		g.passTenMinutes()
		for _, c := range g.Characters {
			if c.Dying() && !g.Fight.On() {
				g.wound(c, 1)
			}
		}
		if !g.Fight.On() {
			g.endRounds()
			g.afterTurns(false)
		}
	}
}

// passTenMinutes burns torches, and rolls for an encounter when one is due (rules 24 to 26).
func (g *Game) passTenMinutes() {
	g.Say(scene.Neutral, "Ten minutes pass.")
	g.runClock(actionLength)
	for _, c := range g.Characters {
		g.burnTorches(c)
	}
	if g.Clock.Place != Dungeon {
		return
	}
	g.Clock.Delving += actionLength
	if g.Clock.Delving >= encounterEvery {
		g.Clock.Delving = 0
		g.rollEncounter()
	}
}

// burnTorches rolls each lit torch's die, which a 1 shrinks (rule 25).
func (g *Game) burnTorches(c *Character) {
	const lastTenMinutes = 0 // in place of a die
	var lit []int
	for _, die := range c.Torches {
		if die == lastTenMinutes {
			g.Say(scene.Bad, "%s's torch goes out.", c.Name)
			continue
		}
		face := g.Roll(die)
		if face > 1 {
			lit = append(lit, die)
			g.Say(scene.Neutral, "%s's torch burns on.", c.Name)
			continue
		}
		smaller, err := dice.Step(die, -1)
		if err != nil { // there is no smaller die
			lit = append(lit, lastTenMinutes)
			g.Say(scene.Bad, "%s's torch has a last 10 minutes.", c.Name)
			continue
		}
		lit = append(lit, smaller)
		g.Say(scene.Bad, "%s's torch shrinks to a d%d.", c.Name, smaller)
	}
	c.Torches = lit
}

// passHours moves the clock by longer than any torch lasts.
func (g *Game) passHours(minutes int) {
	g.runClock(minutes)
	g.endRounds()
	g.Clock.Delving = 0
	for _, c := range g.Characters {
		c.Torches = nil
	}
}

func (g *Game) rollEncounter() {
	face := g.HouseThrow(scene.D(6))
	if face > g.Settings.EncounterIn {
		g.Whisper("No encounter.")
		return
	}
	g.Encounter(g.localEncounters())
}

// localEncounters gives the table of the dungeon or terrain that the party is in. It is empty if the pack has none.
func (g *Game) localEncounters() EncounterTable {
	var name string
	if g.Clock.Place == Dungeon {
		delve, _ := g.Pack.Dungeons.Find("dungeon", g.Clock.Dungeon)
		name = delve.Encounters
	} else {
		hex := g.Map.Hexes[g.Map.At.String()]
		terrain, _ := g.Pack.Terrains.Find("terrain", hex.Terrain)
		name = terrain.Encounters
	}
	table, _ := g.Pack.Encounters.Find("table", name)
	return table
}

// Encounter draws from a table, for the referee alone.
func (g *Game) Encounter(table EncounterTable) {
	met := scene.Draw(g.Scene, table.Entries)
	g.Clock.Encounter = &met
	if met.Text == "" {
		met.Text = "Something comes. This place has no table, so you choose what."
		g.Whisper("An encounter! %s", met.Text)
		return
	}
	g.Whisper("An encounter!")
	g.WhisperQuote("The encounter", met.Text)
}

// SetOutEncounter sets out the monsters of an encounter. They wait only until the party moves on.
func (g *Game) SetOutEncounter(met Encounter) error {
	others := len(g.Monsters)
	err := g.SummonLots(met.Monsters)
	for _, m := range g.Monsters[others:] {
		m.Wandering = true
	}
	return err
}

// Rest passes 8 hours (rules 23, 27 and 32).
func (g *Game) Rest() error {
	party := g.Party()
	if g.Fight.On() || slices.ContainsFunc(party, (*Character).Dying) {
		return errors.New("nobody can rest during a fight, or while someone is dying")
	}
	owner := takeRation(party)
	fed := owner != nil
	if fed {
		const format = "The party rests for 8 hours, and eats one of %s's rations. All HP are restored."
		g.Say(scene.Good, format, owner.Name)
	} else {
		g.Say(scene.Bad, "The party rests for 8 hours. With no ration, nobody heals.")
	}
	for _, c := range party {
		if fed {
			c.HP = c.MaxHP
		}
		c.Magic.Dice = c.Magic.FullDice
		for i := range c.Abilities {
			c.Abilities[i].Used = 0
		}
	}
	g.passHours(restLength)
	if g.Clock.Place != Town {
		g.rollEncounter()
	}
	return nil
}

// takeRation takes one from the first character who has any. It gives that character, or nil.
func takeRation(party []*Character) *Character {
	for _, c := range party {
		i := slices.IndexFunc(c.Inventory, func(item Item) bool { return item.Ration })
		if i >= 0 {
			_, _ = c.takeOut(c.Inventory[i].Name) // it is there
			return c
		}
	}
	return nil
}
