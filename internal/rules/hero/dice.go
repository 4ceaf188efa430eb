package hero

import "github.com/rollbook/rollbook/internal/rules/scene"

func d6(sc *scene.Scene, who, purpose string) scene.Term {
	return sc.RollTerm(6, scene.Why{Who: who, For: purpose})
}

// magicDie rolls the one d6 that a Magic point buys, if one was spent (rule 11).
func magicDie(sc *scene.Scene, spent bool) scene.Term {
	if !spent {
		return scene.Term{}
	}
	die := d6(sc, scene.You, "Magic")
	die.Label = "Magic"
	return die
}

// pick draws one of some fighters, each as likely as the next (rule 32). It rolls no die if there is no choice.
func pick(sc *scene.Scene, fighters []int, nameOf func(fighter int) string, why scene.Why) int {
	if len(fighters) == 1 {
		return fighters[0]
	}
	if !sc.Quiet {
		for _, fighter := range fighters {
			why.Meanings = append(why.Meanings, nameOf(fighter))
		}
	}
	face := sc.RollTerm(len(fighters), why).Value
	return fighters[face-1]
}

// The first number of a [scene.RollKey] says which kind of roll it is.
const (
	checkRoll = iota
	blowRoll
)

// magicDice counts the dice that Magic adds to a roll.
func magicDice(spent bool) int {
	if spent {
		return 1
	}
	return 0
}

// checkKey gives all that a check's grade depends on: the margin before the dice, and if there is a Magic die.
func checkKey(margin int, magic bool) scene.RollKey {
	return scene.RollKey{checkRoll, margin, magicDice(magic)}
}

// Damage gives the odds of each amount of damage that the blow can do.
func (b Blow) Damage(c *scene.Chance) []scene.Odds {
	var noDie scene.Term
	toHit := margin(b.Attacker.attack(noDie, noDie, Dexterity), b.Defender.evade(noDie, noDie))
	toHurt := margin(b.Attacker.attack(noDie, noDie, Power), b.Defender.absorb(noDie, noDie))
	key := scene.RollKey{blowRoll, toHit, toHurt, magicDice(b.Attacker.Magic), magicDice(b.Defender.Magic)}
	return c.Results(key, b.Strike)
}
