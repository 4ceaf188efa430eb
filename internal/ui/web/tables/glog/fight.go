package glog

import (
	"cmp"
	"fmt"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// An action is a button of a character in a fight.
type action struct {
	Label, Detail string
	Command       string
	Free          bool // it can be done out of turn

	// An action that needs more than the ticked foe opens a popover, in which its targets are picked.
	Opens string         // that popover's id, or ""
	Text  string         // what it does
	Spell *rules.Thought // or nil
	Aimed *rules.Ability // or nil; with neither, it heals one of the party, whose id the command still needs
}

// CanAct reports if the character's buttons work. The referee can press them at any time.
func (s sheet) CanAct() bool { return s.View.State.CanAct(s.Character) || s.View.Me.Referee() }

// Actions lists what the character can do in a fight. The first is the main button: a weapon that is in hand, or else
// a spell that does damage, or else a weapon that is within reach.
func (s sheet) Actions() []action {
	held, handy, packed := s.weaponActions()
	harming, otherSpells := s.spellActions()
	var bareHands []action
	if s.Hands.Main == "" && len(handy) == 0 {
		bareHands = []action{{Label: "Attack", Detail: "with bare hands", Command: page.Command("attack")}}
	}
	return slices.Concat(held, harming, handy, otherSpells, s.abilityActions(), s.potionActions(), bareHands, packed)
}

// itemsOnce lists the first slot of each thing that is carried.
func (s sheet) itemsOnce() (slots []slot) {
	for _, slot := range s.InventoryRows() {
		if first, err := s.Item(slot.Name); err == nil && first == slot.No-1 {
			slots = append(slots, slot)
		}
	}
	return slots
}

func (s sheet) weaponActions() (held, handy, packed []action) {
	for _, slot := range s.itemsOnce() {
		attack := action{
			Label:   "Attack with " + slot.Name,
			Detail:  cmp.Or(slot.Damage, "improvised"),
			Command: page.Command("attack", "item", slot.Name),
		}
		switch {
		case slot.Weapon.Arm().Reloads && s.Unloaded:
			held = append(held, action{Label: "Reload", Detail: slot.Name, Command: page.Command("reload")})
		case slot.Weapon == "" && slot.Is(s.Hands.Main):
			packed = append(packed, attack)
		case slot.Weapon == "":
		case slot.Is(s.Hands.Main):
			held = append(held, attack)
		case slot.Handy:
			handy = append(handy, attack)
		default:
			packed = append(packed, fetch(slot))
		}
	}
	return held, handy, packed
}

func fetch(slot slot) action {
	command := page.Command("hold", "item", slot.Name, "grip", rules.Main)
	return action{Label: "Fetch " + slot.Name, Detail: "takes the turn", Command: command}
}

func (s sheet) spellActions() (harming, others []action) {
	if s.Magic.Dice == 0 {
		return nil, nil
	}
	for i, spell := range s.Psyche {
		if spell.Kind != rules.SpellKind {
			continue
		}
		effect := spell.Effect
		cast := action{Label: spell.Name, Detail: "spell", Command: page.Command("cast", "spell", spell.Name)}
		hitsOneFoe := effect.Damage != "" && effect.Heals == "" && effect.Targets == ""
		if !hitsOneFoe {
			cast.Opens = fmt.Sprint("spell-", i)
			cast.Text = spell.Text
			cast.Spell = &spell
		}
		switch {
		case effect.Damage != "":
			cast.Detail = fmt.Sprintf("spell: %s damage", effect.Damage)
			harming = append(harming, cast)
		case effect.Threat.Any():
			cast.Detail = "spell: " + cmp.Or(effect.Threat.Inflicts, "a save")
			others = append(others, cast)
		case effect.Heals != "":
			cast.Detail = fmt.Sprintf("spell: heals %s", effect.Heals)
			others = append(others, cast)
		default:
			others = append(others, cast)
		}
	}
	return harming, others
}

// abilityActions lists the abilities that are used by themselves. Those that help a roll are ticked instead.
func (s sheet) abilityActions() (actions []action) {
	for i, ability := range s.Abilities {
		applied := ability.Heals.Any() || ability.Aims()
		if ability.On != nil || !ability.Ready() || ability.Uses == 0 && !applied && !ability.Reaction {
			continue
		}
		use := action{Label: ability.Name, Detail: "ability", Command: page.Command("ability", "ability", ability.Name)}
		if ability.Reaction {
			use.Detail = "reaction"
		}
		if ability.Uses > 0 {
			use.Detail += fmt.Sprintf(", %d left", ability.Left())
		}
		if applied {
			use.Opens = fmt.Sprint("ability-", i)
			use.Text = ability.Text
		}
		if ability.Aims() {
			use.Aimed = &ability
		}
		use.Free = ability.Reaction || !applied
		actions = append(actions, use)
	}
	return actions
}

func (s sheet) potionActions() (actions []action) {
	for _, slot := range s.itemsOnce() {
		switch {
		case !slot.Heals.Any():
		case slot.Handy:
			actions = append(actions, action{
				Label:   slot.Name,
				Detail:  "heals " + slot.Heals.String(),
				Command: page.Command("use", "item", slot.Name),
				Opens:   fmt.Sprint("potion-", slot.No),
				Text:    slot.Text,
			})
		default:
			actions = append(actions, fetch(slot))
		}
	}
	return actions
}

// owes says what the table waits for a character to do, or gives "".
func (v *view) owes(c *rules.Character) string {
	switch {
	case slices.ContainsFunc(v.State.Asks, func(a *rules.Ask) bool { return a.Who == c.ID }):
		return "to roll"
	case v.State.Due(c):
		return "to act"
	}
	return ""
}

// WaitingFor names those who are holding up the round.
func (v *view) WaitingFor() (names []string) {
	for _, c := range v.State.Party() {
		if v.owes(c) != "" {
			names = append(names, c.Name)
		}
	}
	if names == nil {
		return []string{"the monsters"}
	}
	return names
}

// A kind is the monsters of one kind, whose rules are shown once for all.
type kind struct {
	*rules.Monster // the first
	All            scene.Roster[rules.Monster]
}

// Kinds groups the monsters that are here.
func (v *view) Kinds() (kinds []kind) {
	for _, m := range v.State.Present() {
		i := slices.IndexFunc(kinds, func(k kind) bool { return k.Kind == m.Kind && k.Text == m.Text })
		if i < 0 {
			kinds = append(kinds, kind{Monster: m})
			i = len(kinds) - 1
		}
		kinds[i].All = append(kinds[i].All, m)
	}
	return kinds
}

// NextAttacker gives the first monster on the screen that has an attack left in the monsters' turn, or nil.
func (v *view) NextAttacker() *rules.Monster {
	if !v.State.Fight.Monsters {
		return nil
	}
	for _, k := range v.Kinds() {
		if i := slices.IndexFunc(k.All, (*rules.Monster).Due); i >= 0 {
			return k.All[i]
		}
	}
	return nil
}
