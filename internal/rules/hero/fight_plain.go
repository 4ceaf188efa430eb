package hero

import "slices"

// Plain gives the action of a plain fighter, for a fight that is resolved in one tap: attack the weakest foe that can
// be hurt, and spend Magic on attacks only if told to. Where that would hurt nobody it tries what might, so that the
// fight ends.
func (f *Fight) Plain(s *Sheet, spendMagic bool) Action {
	actions := f.Actions(s)
	if f.Stage != HeroTurn {
		return actions[0]
	}
	open := func(a Action) bool { return slices.Contains(actions, a) }
	if f.Aside && !f.alliesCanHurt(s) {
		return Action{Verb: Join}
	}
	for _, magic := range []bool{spendMagic && s.HasMagic(), s.HasMagic()} {
		if target := f.weakest(s, magic); open(Action{Attack, target, magic}) {
			return Action{Attack, target, magic}
		}
	}
	if !f.heroAttacks(s) {
		return actions[0]
	}
	if open(Action{Verb: CloseIn}) {
		return Action{Verb: CloseIn}
	}
	if flee := (Action{Verb: Escape, Magic: !f.canEscape(s, false)}); open(flee) && f.canEscape(s, flee.Magic) && !f.alliesCanHurt(s) {
		return flee
	}
	return actions[0]
}

// weakest gives the foe with the least Endurance among those that the hero can hurt, or -1.
func (f *Fight) weakest(s *Sheet, magic bool) int {
	target, least := -1, 0
	for i, foe := range f.Foes.All() {
		if f.heroCanHurt(s, foe, magic) && (target < 0 || foe.Endurance < least) {
			target, least = i, foe.Endurance
		}
	}
	return target
}

func (f *Fight) alliesCanHurt(s *Sheet) bool {
	return slices.ContainsFunc(f.Allies(s), func(i int) bool {
		return f.Foes.Any(func(foe Foe) bool {
			return f.Standing(foe) && Blow{f.allySide(s, i, f.attackStance()), foe.side(inMelee)}.canHurt()
		})
	})
}
