package glog

import (
	"github.com/goccy/go-yaml"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

// PackEntry writes a monster on the table as the body of an entry in a pack.
func (*view) PackEntry(m *rules.Monster) (string, error) {
	var attacks []yaml.MapSlice
	for _, a := range m.Attacks {
		var attack tables.EntryKeys
		attack.Add("name", a.Name)
		attack.Add("text", a.Text)
		attack.Add("resist", string(a.Stat))
		attack.Add("dodge", string(a.Dodge))
		attack.Add("damage", a.Damage)
		attack.Add("ranged", a.Ranged)
		if a.AtAll {
			attack.Add("targets", "all")
		}
		if a.AtNobody {
			attack.Add("targets", "none")
		}
		attack.Add("times", a.Times)
		attack.Add("recharge", a.Recharge)
		if a.Drain.Any() {
			attack.Add("drains", a.Drain.String())
		}
		attack.AddThreat(a.Threat)
		attacks = append(attacks, attack.MapSlice)
	}
	var entry tables.EntryKeys
	entry.Add("text", m.Text)
	entry.Add("hp", m.MaxHP)
	entry.Add("armor", m.Armor)
	entry.Add("hit", string(m.Hit))
	entry.Add("saves", m.Saves)
	entry.Add("immune", m.Immune)
	entry.Add("attacks a turn", m.PerTurn)
	entry.Add("attacks", attacks)
	return entry.YAML()
}
