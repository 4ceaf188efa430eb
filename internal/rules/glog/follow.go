package glog

// The monsters on the table follow their entry in the pack. A value follows only while it is what the entry had, so
// one that the referee has set by hand stays. HP and conditions always stay.

import (
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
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
		scene.FollowValue(&m.Text, was.Text, now.Text),
		scene.FollowValue(&m.Armor, was.Armor, now.Armor),
		scene.FollowValue(&m.Hit, was.Hit, now.Hit),
		scene.FollowValue(&m.PerTurn, was.PerTurn, now.PerTurn),
		scene.FollowValue(&m.Picture, was.Picture, now.Picture),
		scene.FollowList(&m.Attacks, was.Attacks, now.Attacks),
		scene.FollowList(&m.Immune, was.Immune, now.Immune),
		scene.FollowList(&m.Tables, was.Tables, now.Tables),
	}
	if saves := m.SaveBonus(); scene.FollowValue(&saves, was.SaveBonus(), now.SaveBonus()) {
		m.Saves = &saves
		return true
	}
	return slices.Contains(changes, true)
}
