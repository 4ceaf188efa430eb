package hero

import "github.com/rollbook/rollbook/internal/rules/scene"

// Modifier is what Assistants and Non-combatants add to the hero's rolls, or to an ally's (rules 33 and 35).
func (f *Fight) Modifier(s *Sheet) int {
	assistants := f.Assistants
	nonCombatants := f.NonCombatants
	if !f.Duel {
		assistants += s.living(Assistant)
		nonCombatants += s.living(NonCombatant)
	}
	if f.Aside {
		assistants++
	}
	return min(assistants, MaxAssistants) - min(nonCombatants, MaxNonCombatants)
}

// attackStance says which weapons an attacker uses now. A defender is always inMelee.
func (f *Fight) attackStance() stance {
	if f.AtRange() {
		return shooting
	}
	return inMelee
}

func (f *Fight) heroSide(s *Sheet, st stance, magic bool) Side {
	return Side{
		Name:     scene.You,
		Scores:   s.scores(st),
		Modifier: f.Modifier(s),
		Unarmed:  st == inMelee && !s.holds(Weapon),
		Magic:    magic,
	}
}

// Hero gives the hero as they attack now, bare hands and all.
func (f *Fight) Hero(s *Sheet) Fighter {
	scores := s.MeleeScores()
	if !s.holds(Weapon) {
		scores.Dexterity -= UnarmedPenalty
		scores.Power -= UnarmedPenalty
	}
	return Fighter{
		Name:         scene.You,
		Scores:       scores,
		MaxEndurance: s.Max.Endurance,
		Shoots:       s.holds(Ranged),
		ShotPower:    s.scores(shooting).Power,
	}
}

// Threats lists every kind of blow that the foes can aim at the hero.
func (f *Fight) Threats(s *Sheet) (blows []Blow) {
	joined := *f // a hero who stands aside is attacked only after joining in
	joined.Aside = false
	add := func(attacker Side) {
		blows = append(blows, Blow{Attacker: attacker, Defender: joined.heroSide(s, inMelee, false)})
		if s.HasMagic() {
			blows = append(blows, Blow{Attacker: attacker, Defender: joined.heroSide(s, inMelee, true)})
		}
	}
	for _, foe := range f.Foes.All() {
		add(foe.side(inMelee))
		if foe.Shoots {
			add(foe.side(shooting))
		}
	}
	return blows
}

// BlowsAtFoe lists every kind of melee blow that the hero and their allies can aim at a foe.
func (f *Fight) BlowsAtFoe(s *Sheet, foe Foe) []Blow {
	defender := foe.side(inMelee)
	blows := []Blow{{Attacker: f.heroSide(s, inMelee, false), Defender: defender}}
	if s.HasMagic() {
		blows = append(blows, Blow{Attacker: f.heroSide(s, inMelee, true), Defender: defender})
	}
	for _, i := range f.Allies(s) {
		blows = append(blows, Blow{Attacker: f.allySide(s, i, inMelee), Defender: defender})
	}
	return blows
}

// BlowsAtAlly lists every melee blow that the foes who stand can aim at a companion.
func (f *Fight) BlowsAtAlly(s *Sheet, ally int) (blows []Blow) {
	for _, foe := range f.Foes.All() {
		if f.Standing(foe) {
			blows = append(blows, Blow{Attacker: foe.side(inMelee), Defender: f.allySide(s, ally, inMelee)})
		}
	}
	return blows
}

func (f *Fight) allySide(s *Sheet, i int, st stance) Side {
	ally := s.Party.At(i).armed(st)
	side := Side{Name: ally.Name, Scores: ally.scores(st)}
	if f.Aside && f.Favoured == i {
		side.Modifier = f.Modifier(s)
	}
	return side
}

func (foe Foe) side(st stance) Side { return Side{Name: foe.Name, Scores: foe.scores(st)} }

// escapeTerms lists what the hero adds to a try at escape (rule 30).
func (f *Fight) escapeTerms(s *Sheet) scene.Sum {
	evasion := s.MeleeScores().Evasion
	slower := s.Party.Count(func(c Companion) bool { return c.Alive() && c.Armed().Evasion < evasion })
	terms := scene.Sum{{Label: "Evasion", Value: evasion}, {Label: "slower companions", Value: -slower}}
	if !f.Aside {
		terms = append(terms, scene.Term{Label: "company", Value: f.Modifier(s)})
	}
	return terms
}

// canEscape reports if the luckiest try at escape would succeed.
func (f *Fight) canEscape(s *Sheet, magic bool) bool {
	best := 12 + f.escapeTerms(s).Total()
	if magic {
		best += 6
	}
	return f.Escape > 0 && grade(best, f.Escape).Success()
}

// heroCanHurt reports if the hero's luckiest blow would hurt the foe.
func (f *Fight) heroCanHurt(s *Sheet, foe Foe, magic bool) bool {
	if !f.Standing(foe) {
		return false
	}
	blow := Blow{Attacker: f.heroSide(s, f.attackStance(), magic), Defender: foe.side(inMelee)}
	return blow.canHurt()
}
