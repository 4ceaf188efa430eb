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
func (g *Game) ShowRoom(no int, room Room) {
	visit := g.VisitTo(no)
	visit.Entered = true
	g.Rooms[g.roomID(no)] = visit
	g.Shown = scene.Named{Name: room.Title, Text: room.Read}
	g.Say(scene.Neutral, "%s", room.Read)
}

// Visit says what has happened in the open room.
func (s *State) Visit() Visit { return s.VisitTo(s.Clock.Room) }

// Present lists the monsters on the table, without those that wait in a room that is not open.
func (s *State) Present() scene.Roster[Monster] {
	return s.Monsters.Where(func(m *Monster) bool {
		return !m.Waiting || m.Room == "" || s.Clock.Place == Dungeon && m.Room == s.OpenRoom()
	})
}

// WaitingInRoom lists the monsters that are set out for the open room.
func (s *State) WaitingInRoom() scene.Roster[Monster] {
	return s.Monsters.Where(func(m *Monster) bool { return m.Waiting && m.Room == s.OpenRoom() })
}

// RoomIsFighting reports if any of the open room's monsters are in the fight.
func (s *State) RoomIsFighting() bool {
	return slices.ContainsFunc(s.Monsters, func(m *Monster) bool { return !m.Waiting && m.Room == s.OpenRoom() })
}

var errRoomHasNone = errors.New("the room has none")

// SetOutRoom sets out the monsters of a room, which is the open one.
func (g *Game) SetOutRoom(room Room, again bool) error {
	switch {
	case len(room.Monsters) == 0:
		return errRoomHasNone
	case len(g.WaitingInRoom()) > 0:
		return errors.New("the room's monsters are set out already")
	case g.RoomIsFighting():
		return errors.New("the room's monsters are in the fight already")
	case g.Visit().Fought && !again:
		return errors.New("the room's monsters have been fought already")
	}
	others := len(g.Monsters)
	if err := g.SummonLots(room.Monsters); err != nil {
		return err
	}
	for _, m := range g.Monsters[others:] {
		m.Room = g.OpenRoom()
	}
	return nil
}

// FightInRoom starts a fight with the open room's monsters and no others. It sets them out if they are not yet.
func (g *Game) FightInRoom(room Room, again bool) error {
	if len(g.WaitingInRoom()) == 0 {
		if err := g.SetOutRoom(room, again); err != nil {
			return err
		}
	}
	return g.bringIn(g.WaitingInRoom(), room.Surprise)
}

func (s *State) markFought(room RoomID) {
	visit := s.Rooms[room]
	visit.Entered = true
	visit.Fought = true
	s.Rooms[room] = visit
}

// LootRoom puts the open room's loot on the ground.
func (g *Game) LootRoom(room Room, again bool) error {
	visit := g.Visit()
	if len(room.Loot) == 0 {
		return errRoomHasNone
	}
	if visit.Looted && !again {
		return errors.New("the room's loot has been handed out already")
	}
	visit.Entered = true
	visit.Looted = true
	g.Rooms[g.OpenRoom()] = visit
	items := g.Lots(room.Loot)
	if len(items) == 0 {
		g.Say(scene.Neutral, "The party finds nothing.")
	}
	for _, item := range items {
		g.Find(item)
	}
	return nil
}
