package glog

import (
	"fmt"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
)

// Delve gives the dungeon that the referee has open, or nil.
func (v *view) Delve() *rules.Delve {
	i := v.Pack.Dungeons.Index(v.State.Clock.Dungeon)
	if i < 0 {
		return nil
	}
	return &v.Pack.Dungeons[i]
}

// Room gives one of its rooms, from 1, or nil.
func (v *view) Room(no int) *rules.Room {
	dungeon := v.Delve()
	if dungeon == nil || no < 1 || no > len(dungeon.Rooms) {
		return nil
	}
	return &dungeon.Rooms[no-1]
}

// A cell is a hex on the page.
type cell struct {
	rules.Hex
	rules.Spot
	Here bool // the party is in it
	Next bool // it is next to the party's

	Key *rules.KeyedHex // what the pack puts there, or nil; a player's pack has no keys
}

func (v *view) cellAt(spot rules.Spot) cell {
	party := v.State.Map.At
	return cell{
		Hex:  v.State.Map.Hexes[spot.String()],
		Spot: spot,
		Here: spot == party,
		Next: party.Distance(spot) == 1,
		Key:  v.Pack.HexAt(spot),
	}
}

// mapReach is how many hexes the map shows each way.
const mapReach = 3

// HexRows gives the land around the party.
func (v *view) HexRows() [][]cell {
	party := v.State.Map.At
	rows := make([][]cell, 2*mapReach+1)
	for _, spot := range party.Around(mapReach) {
		row := spot.R - party.R + mapReach
		rows[row] = append(rows[row], v.cellAt(spot))
	}
	return rows
}

// HexKey gives one hex of each terrain that the map shows.
func (v *view) HexKey() (key []rules.Hex) {
	for _, c := range slices.Concat(v.HexRows()...) {
		if c.Terrain == "" && c.Key != nil {
			c.Hex = rules.Hex{Terrain: c.Key.Terrain, Mark: v.Sign(c)}
		}
		isListed := slices.ContainsFunc(key, func(hex rules.Hex) bool { return hex.Terrain == c.Terrain })
		if c.Terrain != "" && !isListed {
			key = append(key, c.Hex)
		}
	}
	return key
}

// Picked gives the hex that the referee has tapped, or else the party's.
func (v *view) Picked() cell {
	spot := v.State.Map.At
	_, _ = fmt.Sscanf(v.Query.Get("hex"), "%d,%d", &spot.Q, &spot.R) // without one, it stays
	return v.cellAt(spot)
}

// Here gives the party's hex.
func (v *view) Here() cell { return v.cellAt(v.State.Map.At) }

// Sign gives a hex's mark: that of its terrain, or else of the terrain that its key will give it.
func (v *view) Sign(c cell) string {
	if c.Terrain != "" || c.Key == nil {
		return c.Mark
	}
	terrain, _ := v.Pack.Terrains.Find("terrain", c.Key.Terrain) // without one it has no mark
	return terrain.Mark
}
