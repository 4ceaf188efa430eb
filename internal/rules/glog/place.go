package glog

// The party is always at one site: a dungeon, a hex or town. What belongs to a site does not follow the party from it.

import (
	"errors"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// site names where the party is.
func (s *State) site() string {
	switch s.Clock.Place {
	case Dungeon:
		return "dungeon/" + s.Clock.Dungeon
	case Outdoors:
		return "hex/" + s.Map.At.String()
	}
	return string(Town)
}

// GoTo changes where the party is.
func (g *Game) GoTo(place Place) {
	from := g.site()
	g.Clock.Place = place
	if place == Outdoors {
		hex := g.reveal(g.Map.At)
		hex.Entered = true
		g.Map.Hexes[g.Map.At.String()] = hex
	}
	g.Say(scene.Neutral, "The party is %s.", placePhrases[place])
	if g.site() != from {
		g.moveOn(from)
	}
}

var placePhrases = map[Place]string{Dungeon: "in a dungeon", Outdoors: "outdoors", Town: "in town"}

// OpenDungeon says which dungeon the party is in, or will be in. To name one that had no name is not to leave it.
func (g *Game) OpenDungeon(dungeon Delve) {
	from := g.site()
	hadName := g.Clock.Dungeon != ""
	g.Clock.Dungeon = dungeon.Name
	g.Clock.Room = 0
	if hadName && g.site() != from {
		g.moveOn(from)
	}
}

// moveOn puts away all that waited for the party at a site. What is on the ground stays there until they come back.
func (g *Game) moveOn(from string) {
	g.Shown = scene.Named{}
	g.Wants = nil
	g.Clock.Encounter = nil
	g.Monsters = g.Monsters.Where(func(m *Monster) bool { return !m.Waiting || !m.Wandering })
	attacks := g.Asks.Where((*Ask).isAttack)
	if len(attacks) < len(g.Asks) {
		g.Say(scene.Neutral, "The rolls that were waiting are called off.")
	}
	g.Asks = attacks
	if g.site() != from {
		g.changeGround(from)
	}
}

func (g *Game) changeGround(from string) {
	if len(g.Stash) > 0 {
		if g.Left == nil {
			g.Left = map[string][]Item{}
		}
		g.Left[from] = append(g.Left[from], g.Stash...)
		g.Stash = nil
		g.Say(scene.Neutral, "What was on the ground stays behind.")
	}
	if found := g.Left[g.site()]; len(found) > 0 {
		g.Stash = found
		delete(g.Left, g.site())
		g.Say(scene.Neutral, "What the party left here is still on the ground.")
	}
}

// ShowScene puts a title and a text before the players, until the party moves on. With neither it clears the scene.
func (g *Game) ShowScene(shown scene.Named) error {
	var none scene.Named
	switch {
	case shown == none && g.Shown == none:
		return errors.New("write a title or a text to show")
	case shown == none:
		g.Say(scene.Neutral, "The referee clears the scene.")
	case shown.Name == "":
		g.Say(scene.Neutral, "%s", shown.Text)
	default:
		g.Say(scene.Neutral, "%s", strings.TrimSuffix(shown.Name+": "+shown.Text, ": "))
	}
	g.Shown = shown
	return nil
}
