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

// rollTerms are all that one side adds up in a roll. They are an array so that a search allocates nothing for them.
// Those that do not apply are 0, and are not shown.
type rollTerms [5]scene.Term

// attack is one of the attacker's two rolls. The one Magic die goes into both (rule 12).
func (a Side) attack(die, magic scene.Term, box Box) rollTerms {
	var bareHands scene.Term
	if a.Unarmed {
		bareHands = scene.Term{Label: "bare hands", Value: -UnarmedPenalty}
	}
	return rollTerms{
		die,
		magic,
		{Label: string(box), Value: *a.Scores.At(box)},
		{Label: "company", Value: a.Modifier},
		bareHands,
	}
}

// evade is the defender's roll against being hit. Armor encumbers, but magic Armor does not (rule 25).
func (a Side) evade(die, magic scene.Term) rollTerms {
	return rollTerms{
		die,
		magic,
		{Label: "Evasion", Value: a.Scores.Evasion},
		{Label: "Armor", Value: -a.Scores.Armor},
		{Label: "company", Value: a.Modifier},
	}
}

// absorb is the defender's roll against damage (rule 26).
func (a Side) absorb(die, magic scene.Term) rollTerms {
	return rollTerms{
		die,
		magic,
		{Label: "Armor", Value: a.Scores.Armor + a.Scores.MagicArmor},
		{Label: "company", Value: a.Modifier},
	}
}

// margin gives how much the attacker's roll beats the defender's by.
func margin(attack, defence rollTerms) int {
	return scene.Sum(attack[:]).Total() - scene.Sum(defence[:]).Total()
}

// Strike rolls the blow and gives its damage (rules 25 and 26).
func (b Blow) Strike(sc *scene.Scene) int {
	if c := sc.Shortcut(); c != nil {
		return c.Pick(b.Damage(c))
	}
	attackMagic := magicDie(sc, b.Attacker.Magic)
	defenceMagic := magicDie(sc, b.Defender.Magic)
	hitRoll := b.Attacker.attack(d6(sc, b.Attacker.Name, "the attack"), attackMagic, Dexterity)
	evasionRoll := b.Defender.evade(d6(sc, b.Defender.Name, "evasion"), defenceMagic)
	if margin(hitRoll, evasionRoll) < 0 {
		b.tell(sc, "miss", "misses", "")
		sc.Show("Miss", hitRoll[:], evasionRoll[:])
		return 0
	}
	damageRoll := b.Attacker.attack(d6(sc, b.Attacker.Name, "damage"), attackMagic, Power)
	armorRoll := b.Defender.absorb(d6(sc, b.Defender.Name, "armor"), defenceMagic)
	damage := max(0, margin(damageRoll, armorRoll))
	if !sc.Quiet {
		b.tellHit(sc, damage)
		sc.Show("Hit", hitRoll[:], evasionRoll[:])
		sc.Show("Damage", damageRoll[:], armorRoll[:])
	}
	return damage
}

// tell says "You hit Wolf" or "Wolf hits you", and then the rest. It takes the verb in the second and third person.
func (b Blow) tell(sc *scene.Scene, secondPerson, thirdPerson, rest string) {
	if sc.Quiet {
		return
	}
	verb := thirdPerson
	if b.Attacker.Name == scene.You {
		verb = secondPerson
	}
	target := b.Defender.Name
	if target == scene.You {
		target = "you"
	}
	sc.Say(scene.Neutral, "%s %s %s%s.", b.Attacker.Name, verb, target, rest)
}

func (b Blow) tellHit(sc *scene.Scene, damage int) {
	if damage == 0 {
		b.tell(sc, "hit", "hits", " to no effect")
		return
	}
	b.tell(sc, "hit", "hits", " for "+Amount(damage, "damage"))
	event := sc.Last()
	if b.Defender.Name == scene.You {
		event.Kind = scene.Bad
		event.Box = Endurance
	} else if b.Attacker.Name == scene.You {
		event.Kind = scene.Good
	}
}

// canHurt reports if the luckiest blow does damage.
func (b Blow) canHurt() bool {
	six := scene.Term{Value: 6}
	one := scene.Term{Value: 1}
	var noDie, magic scene.Term
	if b.Attacker.Magic {
		magic = six
	}
	if margin(b.Attacker.attack(six, magic, Dexterity), b.Defender.evade(one, noDie)) < 0 {
		return false
	}
	return margin(b.Attacker.attack(six, magic, Power), b.Defender.absorb(one, noDie)) > 0
}
