package glog

// A roll that waits shows its chance, which changes as the player ticks what helps. So that the page's script needs no
// rules, it gets the chance of every mix of ticks, as a list. Each box has a bit, and their sum is the index.

import (
	"encoding/json"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
)

// The bits of the boxes, as in the template "ask-form". Each aid has twice the bit of the one before.
const (
	skillBit    = 1
	scarBit     = 2
	firstAidBit = 4
)

// maxAids is how many optional abilities one roll offers, since every mix of them has its chance worked out.
const maxAids = 4

// An ask is a roll that waits, with what could help it.
type ask struct {
	*rules.Ask
	Character *rules.Character
	Aids      []rules.Ability // the optional abilities that would help
	Chances   string          // of every mix of ticks, as JSON
	Chance    string          // with nothing ticked
}

// Asks lists the rolls that this seat can make.
func (v *view) Asks() []ask {
	var list []ask
	for _, waiting := range v.State.Asks {
		c := v.State.Characters.Get(waiting.Who)
		if v.RollsFor(c.ID, c.Seat) {
			list = append(list, newAsk(waiting, c))
		}
	}
	return list
}

// PlayersAsks lists those of them that are another seat's.
func (v *view) PlayersAsks() []ask {
	return slices.DeleteFunc(v.Asks(), func(a ask) bool { return a.Character.Seat == v.Me.No })
}

func newAsk(waiting *rules.Ask, c *rules.Character) ask {
	var aids []rules.Ability
	for _, ability := range c.Abilities {
		if len(aids) < maxAids && ability.Optional() && ability.Ready() && ability.Helps(waiting.Trial) {
			aids = append(aids, ability)
		}
	}
	chances := make([]string, firstAidBit<<len(aids))
	for ticks := range chances {
		check := c.Check(waiting.Trial, approachOf(ticks, aids))
		chances[ticks] = percent(check.Chance())
	}
	asJSON, _ := json.Marshal(chances) // they are only text
	return ask{Ask: waiting, Character: c, Aids: aids, Chances: string(asJSON), Chance: chances[0]}
}

// approachOf gives the approach that a mix of ticks stands for. Any Skill or Scar gives the same chance as any other.
func approachOf(ticks int, aids []rules.Ability) rules.Approach {
	var approach rules.Approach
	if ticks&skillBit != 0 {
		approach.Skill = "any"
	}
	if ticks&scarBit != 0 {
		approach.Scar = "any"
	}
	for i, aid := range aids {
		if ticks&(firstAidBit<<i) != 0 {
			approach.Abilities = append(approach.Abilities, aid.Name)
		}
	}
	return approach
}
