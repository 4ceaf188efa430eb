package hero

import "slices"

// Plain gives the action of a simple fighter, for a fight that the reader leaves to the program: attack the weakest foe
// that can be hurt, and spend Magic on attacks only if told to. Where that would hurt nobody it tries whatever else
// might end the fight: joining in, Magic, closing in or escape.
func (f *Fight) Plain(s *Sheet, spendMagic bool) Action {
	actions := f.Actions(s)
	if f.Stage != HeroTurn {
		return actions[0]
	}
	if f.Aside && !f.alliesCanHurt(s) {
		return Action{Verb: Join}
	}
	attack := f.attackWeakest(s, spendMagic && s.HasMagic())
	if slices.Contains(actions, attack) {
		return attack
	}
	attack = f.attackWeakest(s, s.HasMagic())
	if slices.Contains(actions, attack) {
		return attack
	}
	if !f.heroAttacks(s) {
		return actions[0]
	}
	closeIn := Action{Verb: CloseIn}
	if slices.Contains(actions, closeIn) {
		return closeIn
	}
	escape := Action{Verb: Escape, Magic: !f.canEscape(s, false)}
	if slices.Contains(actions, escape) && f.canEscape(s, escape.Magic) && !f.alliesCanHurt(s) {
		return escape
	}
	return actions[0]
}

// attackWeakest gives an attack on the foe with the least Endurance among those that the hero can hurt. If there is no
// such foe its target is -1, so that it is not among the fight's actions.
func (f *Fight) attackWeakest(s *Sheet, magic bool) Action {
	attack := Action{Verb: Attack, Target: -1, Magic: magic}
	least := 0
	for i, foe := range f.Foes.All() {
		if f.heroCanHurt(s, foe, magic) && (attack.Target < 0 || foe.Endurance < least) {
			attack.Target = i
			least = foe.Endurance
		}
	}
	return attack
}

// alliesCanHurt reports if any ally's luckiest blow would hurt any foe.
func (f *Fight) alliesCanHurt(s *Sheet) bool {
	for _, i := range f.Allies(s) {
		ally := f.allySide(s, i, f.attackStance())
		for _, foe := range f.Foes.All() {
			blow := Blow{Attacker: ally, Defender: foe.side(inMelee)}
			if f.Standing(foe) && blow.canHurt() {
				return true
			}
		}
	}
	return false
}
