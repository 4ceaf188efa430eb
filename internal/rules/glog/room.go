package glog

// A keyed room gives its monsters and its loot once, unless the referee asks for them again. Monsters that are set out
// for a room wait in that room, and have no part in a fight anywhere else.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A RoomID names a keyed room by its dungeon and its number, as in "Cellar/2".
type RoomID string

// A Visit is what has happened in a keyed room.
type Visit struct {
	Entered bool `json:"entered,omitempty"` // it has been shown, fought in or looted
	Fought  bool `json:"fought,omitempty"`  // its monsters have entered a fight
	Looted  bool `json:"looted,omitempty"`
}

// OpenRoom names the room that the referee has open.
func (s *State) OpenRoom() RoomID { return s.roomID(s.Clock.Room) }

func (s *State) roomID(no int) RoomID { return RoomID(fmt.Sprintf("%s/%d", s.Clock.Dungeon, no)) }

// VisitTo says what has happened in any room of the open dungeon, from 1.
func (s *State) VisitTo(no int) Visit {
	visit := s.Rooms[s.roomID(no)]
	visit.Entered = visit.Entered || visit.Fought || visit.Looted // a stored table may have only these two
	return visit
}

// ShowRoom makes a room of the open dungeon the players' scene.
func (g *Game) ShowRoom(no int, room Room) { g.ShowAt(g.roomID(no), room) }

// ShowAt makes a room or a keyed hex the players' scene.
func (g *Game) ShowAt(id RoomID, room Room) {
	visit := g.Rooms[id]
	visit.Entered = true
	g.Rooms[id] = visit
	g.Shown = scene.Named{Name: room.Title, Text: room.Read}
	g.Say(scene.Neutral, "%s", room.Read)
}

// Visit says what has happened in the open room.
func (s *State) Visit() Visit { return s.VisitTo(s.Clock.Room) }

// Present lists the monsters on the table, without those that wait in another room or hex.
func (s *State) Present() scene.Roster[Monster] {
	return s.Monsters.Where(func(m *Monster) bool {
		inRoom := s.Clock.Place == Dungeon && m.Room == s.OpenRoom()
		inHex := s.Clock.Place == Outdoors && m.Room == s.Map.At.Room()
		return !m.Waiting || m.Room == "" || inRoom || inHex
	})
}

// WaitingAt lists the monsters that are set out for a room.
func (s *State) WaitingAt(id RoomID) scene.Roster[Monster] {
	return s.Monsters.Where(func(m *Monster) bool { return m.Waiting && m.Room == id })
}

// FightingFrom reports if any of a room's monsters are in the fight.
func (s *State) FightingFrom(id RoomID) bool {
	return slices.ContainsFunc(s.Monsters, func(m *Monster) bool { return !m.Waiting && m.Room == id })
}

var errRoomHasNone = errors.New("the room has none")

// SetOutAt sets out the monsters of a room or a keyed hex.
func (g *Game) SetOutAt(id RoomID, room Room, again bool) error {
	switch {
	case len(room.Monsters) == 0:
		return errRoomHasNone
	case len(g.WaitingAt(id)) > 0:
		return errors.New("the room's monsters are set out already")
	case g.FightingFrom(id):
		return errors.New("the room's monsters are in the fight already")
	case g.Rooms[id].Fought && !again:
		return errors.New("the room's monsters have been fought already")
	}
	others := len(g.Monsters)
	if err := g.SummonLots(room.Monsters); err != nil {
		return err
	}
	for _, m := range g.Monsters[others:] {
		m.Room = id
	}
	return nil
}

// FightAt starts a fight with a room's monsters and no others. It sets them out if they are not yet.
func (g *Game) FightAt(id RoomID, room Room, again bool) error {
	if len(g.WaitingAt(id)) == 0 {
		if err := g.SetOutAt(id, room, again); err != nil {
			return err
		}
	}
	return g.bringIn(g.WaitingAt(id), room.Surprise)
}

func (s *State) markFought(room RoomID) {
	visit := s.Rooms[room]
	visit.Entered = true
	visit.Fought = true
	s.Rooms[room] = visit
}

// LootAt puts a room's loot on the ground.
func (g *Game) LootAt(id RoomID, room Room, again bool) error {
	visit := g.Rooms[id]
	if len(room.Loot) == 0 {
		return errRoomHasNone
	}
	if visit.Looted && !again {
		return errors.New("the room's loot has been handed out already")
	}
	visit.Entered = true
	visit.Looted = true
	g.Rooms[id] = visit
	items := g.Lots(room.Loot)
	if len(items) == 0 {
		g.Say(scene.Neutral, "The party finds nothing.")
	}
	for _, item := range items {
		g.Find(item)
	}
	return nil
}
