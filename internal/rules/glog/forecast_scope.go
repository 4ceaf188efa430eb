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
			isUsed := i < len(m.usualAttacks())
			add(!isUsed, m.Kind+"'s "+attack.Name)
			add(isUsed && attack.Text != "", "the text of "+m.Kind+"'s "+attack.Name)
			add(isUsed && attack.Drain.Any(), "the drain of "+m.Kind+"'s "+attack.Name)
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

// usualAttacks lists those that a forecast has the monster make: all up to the first that needs no recharge.
func (m *Monster) usualAttacks() []Attack {
	if i := slices.IndexFunc(m.Attacks, func(a Attack) bool { return a.Recharge == 0 }); i >= 0 {
		return m.Attacks[:i+1]
	}
	return m.Attacks
}

// mustBeSampled reports if a fight is beyond an exact forecast, whose states hold no conditions or spent attacks, and
// whose steps have room for only one blow.
func (sim *simulation) mustBeSampled() bool {
	inflicts := func(a Ability) bool { return a.Threat.Inflicts != "" && a.On != nil && !a.Optional() }
	for _, c := range sim.party {
		if len(c.Conditions) > 0 || slices.ContainsFunc(c.Abilities, inflicts) {
			return true
		}
	}
	isIntricate := func(a Attack) bool { return a.Threat.Inflicts != "" || a.Recharge > 0 || a.Times > 1 }
	return slices.ContainsFunc(sim.monsters, func(m *Monster) bool {
		return len(m.Conditions) > 0 || slices.ContainsFunc(m.usualAttacks(), isIntricate)
	})
}
