package quill

// The NPCs on the table follow their entry in the pack. A value follows only while it is what the entry had, so one
// that the Game Master has set by hand stays. Health and conditions always stay.

import (
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

func (g *Game) followNPCs(previous *Pack) {
	var names []string
	for _, npc := range g.NPCs {
		was := previous.NPCs.Index(npc.Kind)
		now := g.Pack.NPCs.Index(npc.Kind)
		if was >= 0 && now >= 0 && npc.follow(previous.NPCs[was], g.Pack.NPCs[now]) {
			names = append(names, npc.Name)
		}
	}
	if names != nil {
		const format = "Changed to match the pack: %s. Health, conditions and what you set by hand stay."
		g.Whisper(format, strings.Join(names, ", "))
	}
}

// follow takes on what has changed in the NPC's entry, and reports if there was anything.
func (n *NPC) follow(was, now NPC) bool {
	changes := []bool{
		scene.FollowValue(&n.Text, was.Text, now.Text),
		scene.FollowValue(&n.Defence, was.Defence, now.Defence),
		scene.FollowValue(&n.Attack, was.Attack, now.Attack),
		scene.FollowValue(&n.Against, was.Against, now.Against),
		scene.FollowValue(&n.Damage, was.Damage, now.Damage),
		scene.FollowValue(&n.Threat, was.Threat, now.Threat),
		scene.FollowValue(&n.Picture, was.Picture, now.Picture),
	}
	if slices.Equal(n.Tables, was.Tables) && !slices.Equal(was.Tables, now.Tables) {
		n.Tables = slices.Clone(now.Tables)
		return true
	}
	return slices.Contains(changes, true)
}
