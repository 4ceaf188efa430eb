package hero

import "github.com/rollbook/rollbook/internal/rules/scene"

// UnarmedPenalty comes off Dexterity and Power when the hero has no weapon in hand (rule 27).
const UnarmedPenalty = 2

// A Side is one party to a blow.
type Side struct {
	Name     string
	Scores   Scores
	Modifier int // of Assistants and Non-combatants (rule 33)
	Unarmed  bool
	Magic    bool
}

// A Blow is one attack: a roll to hit, and then one for damage.
type Blow struct{ Attacker, Defender Side }

// attack is one of the attacker's two rolls. The one Magic die goes into both (rule 12).
func (a Side) attack(die, magic scene.Term, box Box) [5]scene.Term {
	terms := [5]scene.Term{die, magic, {Label: string(box), Value: *a.Scores.At(box)}, {Label: "company", Value: a.Modifier}}
	if a.Unarmed {
		terms[4] = scene.Term{Label: "bare hands", Value: -UnarmedPenalty}
	}
	return terms
}

// evade is the defender's roll against being hit. Armor encumbers, but magic Armor does not (rule 25).
func (a Side) evade(die, magic scene.Term) [5]scene.Term {
	return [5]scene.Term{
		die, magic, {Label: "Evasion", Value: a.Scores.Evasion}, {Label: "Armor", Value: -a.Scores.Armor},
		{Label: "company", Value: a.Modifier},
	}
}

// absorb is the defender's roll against damage (rule 26).
func (a Side) absorb(die, magic scene.Term) [5]scene.Term {
	return [5]scene.Term{die, magic, {Label: "Armor", Value: a.Scores.Armor + a.Scores.MagicArmor}, {Label: "company", Value: a.Modifier}}
}

func margin(attack, defence [5]scene.Term) int {
	return scene.Sum(attack[:]).Total() - scene.Sum(defence[:]).Total()
}

// Strike rolls the blow and gives its damage.
func (b Blow) Strike(sc *scene.Scene) int {
	if c := sc.Shortcut(); c != nil {
		return c.Pick(b.Damage(c))
	}
	att, def := b.Attacker, b.Defender
	boost, ward := magicDie(sc, att.Magic), magicDie(sc, def.Magic)
	aim := att.attack(d6(sc, att.Name, "the attack"), boost, Dexterity)
	dodge := def.evade(d6(sc, def.Name, "evasion"), ward)
	if margin(aim, dodge) < 0 {
		b.tell(sc, "miss", "misses", "")
		sc.Show("Miss", aim[:], dodge[:])
		return 0
	}
	force := att.attack(d6(sc, att.Name, "damage"), boost, Power)
	guard := def.absorb(d6(sc, def.Name, "armor"), ward)
	damage := max(0, margin(force, guard))
	if !sc.Quiet {
		b.tellHit(sc, damage)
		sc.Show("Hit", aim[:], dodge[:])
		sc.Show("Damage", force[:], guard[:])
	}
	return damage
}

func (b Blow) tell(sc *scene.Scene, second, third, rest string) {
	if sc.Quiet {
		return
	}
	target := b.Defender.Name
	if target == scene.You {
		target = "you"
	}
	sc.Say(scene.Neutral, "%s %s%s.", conjugate(b.Attacker.Name, second, third), target, rest)
}

func (b Blow) tellHit(sc *scene.Scene, damage int) {
	if damage == 0 {
		b.tell(sc, "hit", "hits", " to no effect")
		return
	}
	b.tell(sc, "hit", "hits", " for "+Amount(damage, "damage"))
	switch last := sc.Last(); scene.You {
	case b.Defender.Name:
		last.Kind, last.Box = scene.Bad, Endurance
	case b.Attacker.Name:
		last.Kind = scene.Good
	}
}

// canHurt reports if the luckiest blow does damage.
func (b Blow) canHurt() bool {
	best, worst, boost := scene.Term{Value: 6}, scene.Term{Value: 1}, scene.Term{}
	if b.Attacker.Magic {
		boost = best
	}
	return margin(b.Attacker.attack(best, boost, Dexterity), b.Defender.evade(worst, scene.Term{})) >= 0 &&
		margin(b.Attacker.attack(best, boost, Power), b.Defender.absorb(worst, scene.Term{})) > 0
}

// conjugate gives "You hit" or "Wolf hits".
func conjugate(who, second, third string) string {
	if who == scene.You {
		return who + " " + second
	}
	return who + " " + third
}
