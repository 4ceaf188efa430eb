// Package quill puts Quill & Codex on a table: its pack, its commands, and what players must not see.
package quill

import (
	"slices"

	"github.com/rollbook/rollbook/internal/content"
	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// Rules is Quill & Codex, for a table.
var Rules = &table.Rules[rules.State, rules.Pack]{
	ID:         "quill",
	Title:      "Quill & Codex",
	Referee:    "Game Master",
	NewState:   func() *rules.State { return &rules.State{} },
	Packs:      packs,
	Hide:       hide,
	Check:      (*rules.State).Check,
	Mend:       (*rules.State).Mend,
	Campaign:   campaign,
	Pictures:   content.PackPictures("quill"),
	Depends:    depends,
	FollowPack: followPack,
	Commands:   slices.Concat(playerCommands, masterCommands, conditionCommands),
}

// hide takes out the NPCs' numbers, what a failed Challenge would do, secret timers, and other players' notes.
func hide(s *rules.State, pack *rules.Pack, player table.Seat) *rules.Pack {
	s.NPCs = visibleNPCs(s.NPCs)
	s.Timers = scene.OpenTimers(s.Timers)
	for _, c := range s.Challenges {
		c.Damage = scene.Dice{}
		c.Threat = scene.Threat{}
	}
	for _, a := range s.Adventurers {
		if a.Seat != player.No {
			a.Notes = ""
		}
	}
	return &rules.Pack{Name: pack.Name, House: pack.House, Callings: pack.Callings}
}

// visibleNPCs gives what players know of the NPCs that have entered a fight.
func visibleNPCs(npcs scene.Roster[rules.NPC]) scene.Roster[rules.NPC] {
	var visible scene.Roster[rules.NPC]
	for _, npc := range npcs {
		if npc.Waiting {
			continue
		}
		visible = append(visible, &rules.NPC{
			Member:  npc.Member,
			Named:   scene.Named{Name: npc.Name},
			Kind:    npc.Kind,
			Defence: npc.Defence,
			Health:  min(npc.Health, 1), // which says only whether it stands
			Looks:   npc.Wounds(),
			Acted:   npc.Acted,

			Conditions: npc.Conditions,
		})
	}
	return visible
}

func followPack(a *act, previous *rules.Pack) {
	game := rules.Game{State: a.State, Scene: a.Scene, Pack: a.Pack}
	game.FollowPack(previous)
}
