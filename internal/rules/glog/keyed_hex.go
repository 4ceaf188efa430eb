package glog

// A keyed hex is a room out of doors: it is shown, fought in and looted in the same way, while the party is in it.

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A KeyedHex is what a pack puts in a hex.
type KeyedHex struct {
	Room
	At               Spot
	Terrain, Dungeon string
}

// Is reports if that is the hex's place, written as "q,r".
func (h KeyedHex) Is(place string) bool {
	spot, err := ParseSpot(place)
	return err == nil && spot == h.At
}

// Label gives the hex's place.
func (h KeyedHex) Label() string { return h.At.String() }

// mapEdge is how far the map goes each way.
const mapEdge = 999

// ParseSpot reads "q,r".
func ParseSpot(text string) (Spot, error) {
	east, southEast, _ := strings.Cut(text, ",")
	q, errQ := strconv.Atoi(strings.TrimSpace(east))
	r, errR := strconv.Atoi(strings.TrimSpace(southEast))
	if errQ != nil || errR != nil || min(q, r) < -mapEdge || max(q, r) > mapEdge {
		return Spot{}, fmt.Errorf(`%q is not a hex; write two whole numbers up to %d, such as "2,-1"`, text, mapEdge)
	}
	return Spot{Q: q, R: r}, nil
}

// HexAt gives the key of a hex, or nil.
func (p *Pack) HexAt(at Spot) *KeyedHex {
	for i := range p.Hexes {
		if p.Hexes[i].At == at {
			return &p.Hexes[i]
		}
	}
	return nil
}

// Room names the hex among the rooms that have been visited.
func (s Spot) Room() RoomID { return RoomID("hex/" + s.String()) }

// HexHere gives the key of the hex that the party is in.
func (g *Game) HexHere() (*KeyedHex, error) {
	hex := g.Pack.HexAt(g.Map.At)
	if hex == nil || g.Clock.Place != Outdoors {
		return nil, errors.New("the party is not in a keyed hex")
	}
	return hex, nil
}

// terrainAt gives the terrain that the pack has for a hex, or else draws one.
func (g *Game) terrainAt(at Spot) Terrain {
	if hex := g.Pack.HexAt(at); hex != nil {
		if terrain, err := g.Pack.Terrains.Find("terrain", hex.Terrain); err == nil {
			return terrain
		}
	}
	return scene.Draw(g.Scene, g.Pack.Terrains)
}
