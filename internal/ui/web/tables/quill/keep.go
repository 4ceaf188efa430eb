package quill

import (
	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

// PackEntry writes an NPC on the table as the body of an entry in a pack.
func (*view) PackEntry(npc *rules.NPC) (string, error) {
	var entry tables.EntryKeys
	entry.Add("text", npc.Text)
	entry.Add("health", npc.MaxHealth)
	entry.Add("defence", npc.Defence)
	entry.Add("attack", npc.Attack)
	entry.Add("against", npc.Against)
	entry.Add("damage", npc.Damage.String()) // which is written even if it is 0
	entry.AddThreat(npc.Threat)
	return entry.YAML()
}
