package glog

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Map is the land outdoors (rule 27).
type Map struct {
	Hexes map[string]Hex `json:"hexes"` // by spot; one that is missing is not decided yet
	At    Spot           `json:"at"`
}

// A Hex is 4 hours across.
type Hex struct {
	Terrain  string `json:"terrain"`
	Mark     string `json:"mark"`
	Seen     bool   `json:"seen,omitempty"`
	Entered  bool   `json:"entered,omitempty"`
	Explored bool   `json:"explored,omitempty"`
	Note     string `json:"note,omitempty"` // the referee's
}

// A Spot is a hex's place. Q runs east and R south-east, from where the party began.
type Spot struct {
	Q int `json:"q"`
	R int `json:"r"`
}

func (s Spot) String() string { return fmt.Sprintf("%d,%d", s.Q, s.R) }

// Distance counts the hexes from one spot to another.
func (s Spot) Distance(to Spot) int {
	q := s.Q - to.Q
	r := s.R - to.R
	return max(q, -q, r, -r, q+r, -q-r)
}

// Around lists the spots within a distance, row by row.
func (s Spot) Around(distance int) (spots []Spot) {
	for r := s.R - distance; r <= s.R+distance; r++ {
		for q := s.Q - distance; q <= s.Q+distance; q++ {
			spot := Spot{Q: q, R: r}
			if s.Distance(spot) <= distance {
				spots = append(spots, spot)
			}
		}
	}
	return spots
}

// reveal uncovers a hex, and settles its terrain if the referee has not chosen one.
func (g *Game) reveal(at Spot) Hex {
	hex := g.Map.Hexes[at.String()]
	hex.Seen = true
	if hex.Terrain == "" {
		terrain := g.terrainAt(at)
		hex.Terrain = terrain.Name
		hex.Mark = terrain.Mark
	}
	g.Map.Hexes[at.String()] = hex
	return hex
}

// Travel crosses into the next hex, or explores the one that the party is in, which shows those around it.
func (g *Game) Travel(to Spot) error {
	if g.Clock.Place != Outdoors || g.Fight.On() || g.Map.At.Distance(to) > 1 {
		return errors.New("the party travels outdoors, one hex at a time, and not during a fight")
	}
	if slices.ContainsFunc(g.Characters, (*Character).Dying) {
		return errors.New("someone is dying; see to them before hours pass")
	}
	exploring := to == g.Map.At
	hex := g.reveal(to)
	g.passHours(watchLength)
	from := g.site()
	g.Map.At = to
	if exploring {
		hex.Explored = true
		for _, spot := range to.Around(1) {
			g.reveal(spot)
		}
		g.Say(scene.Neutral, "The party explores the %s. It is %s.", hex.Terrain, g.Clock.Watch())
	} else {
		g.Say(scene.Neutral, "The party comes to %s. It is %s.", hex.Terrain, g.Clock.Watch())
	}
	g.moveOn(from)
	if keyed := g.Pack.HexAt(to); keyed != nil {
		g.Whisper("This hex is keyed. %s", keyed.Name)
	}
	if hex.Note != "" {
		g.Whisper("%s", hex.Note)
	}
	if exploring || !hex.Entered || g.Settings.ReturnEncounters {
		g.rollEncounter()
	}
	hex.Entered = true
	g.Map.Hexes[to.String()] = hex
	return nil
}
