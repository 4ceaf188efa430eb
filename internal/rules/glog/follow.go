package glog

// The monsters on the table follow their entry in the pack. A value follows only while it is what the entry had, so
// one that the referee has set by hand stays. HP and conditions always stay.

import (
	"slices"
	"strings"
)

// FollowPack fits the monsters on the table to a new pack.
func (g *Game) FollowPack(previous *Pack) {
	var names []string
	for _, m := range g.Monsters {
		was := previous.Monsters.Index(m.Kind)
		now := g.Pack.Monsters.Index(m.Kind)
		if was >= 0 && now >= 0 && m.follow(previous.Monsters[was], g.Pack.Monsters[now]) {
			names = append(names, m.Name)
		}
	}
	if names == nil {
		return
	}
	g.Whisper("Changed to match the pack: %s. HP, conditions and what you set by hand stay.", strings.Join(names, ", "))
	g.Settle() // a monster may have no attack left now
}

// follow takes on what has changed in the monster's entry, and reports if there was anything.
func (m *Monster) follow(was, now Monster) bool {
	changes := []bool{
		followValue(&m.Text, was.Text, now.Text),
		followValue(&m.Armor, was.Armor, now.Armor),
		followValue(&m.Hit, was.Hit, now.Hit),
		followValue(&m.PerTurn, was.PerTurn, now.PerTurn),
		followValue(&m.Picture, was.Picture, now.Picture),
		followList(&m.Attacks, was.Attacks, now.Attacks),
		followList(&m.Immune, was.Immune, now.Immune),
		followList(&m.Tables, was.Tables, now.Tables),
	}
	if saves := m.SaveBonus(); followValue(&saves, was.SaveBonus(), now.SaveBonus()) {
		m.Saves = &saves
		return true
	}
	return slices.Contains(changes, true)
}

func followValue[T comparable](own *T, was, now T) bool {
	if *own != was || was == now {
		return false
	}
	*own = now
	return true
}

func followList[T comparable](own *[]T, was, now []T) bool {
	if !slices.Equal(*own, was) || slices.Equal(was, now) {
		return false
	}
	*own = slices.Clone(now)
	return true
}
