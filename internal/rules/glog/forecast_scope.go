package glog

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// LeftOut names what could sway the fight that is set out, and that a forecast does not count.
func (s *State) LeftOut(known scene.Shelf[scene.Condition]) (names []string) {
	add := func(applies bool, name string) {
		if applies && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	addConditions := func(conditions ...scene.Condition) {
		for _, condition := range conditions {
			add(condition.Name != "" && !condition.Acts(), condition.Name)
		}
	}
	for _, m := range s.Present().Where((*Monster).Alive) {
		addConditions(m.Conditions...)
		for i, attack := range m.Attacks {
			add(i > 0, m.Kind+"'s "+attack.Name)
			add(i == 0 && attack.Text != "", "the text of "+m.Kind+"'s "+attack.Name)
			addConditions(attack.Threat.Condition(known))
		}
	}
	for _, c := range s.Party() {
		addConditions(c.Conditions...)
		add(c.Magic.Dice > 0 && c.Thoughts(SpellKind) != nil, c.Name+"'s spells")
		for _, ability := range c.Abilities {
			add(ability.Optional() || ability.Reaction || ability.Aims() || ability.Heals.Any(), ability.Name)
		}
	}
	return names
}

// hasConditions reports if anyone in a simulation has a condition, or can give one.
func (sim *simulation) hasConditions() bool {
	inflicts := func(a Ability) bool { return a.Threat.Inflicts != "" && a.On != nil && !a.Optional() }
	for _, c := range sim.party {
		if len(c.Conditions) > 0 || slices.ContainsFunc(c.Abilities, inflicts) {
			return true
		}
	}
	return slices.ContainsFunc(sim.monsters, func(m *Monster) bool {
		return len(m.Conditions) > 0 || len(m.Attacks) > 0 && m.Attacks[0].Threat.Inflicts != ""
	})
}
