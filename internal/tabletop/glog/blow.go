package glog

// Damage and healing that are typed as a number or dice.

import (
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

type amountArgs struct {
	Who    []scene.ID `json:"who" doc:"Pick one or more characters. The referee can pick monsters too."`
	Amount scene.Dice `json:"amount" doc:"A number, or dice that are rolled once for all."`
	Danger string     `json:"danger,omitempty" doc:"What did the harm, which names a Scar."`
}

type damageArgs struct {
	amountArgs
	Armor bool `json:"armor,omitempty" doc:"Take each one's Armor off."`
}

// group finds those whom the sender may harm or heal, each once.
func (t *turn) group(ids []scene.ID) (rules.Group, error) {
	var group rules.Group
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if m := t.Monsters.Get(id); m != nil && t.Overrule {
			group.Monsters = append(group.Monsters, m)
			continue
		}
		c, err := t.ownCharacter(id)
		if err != nil {
			return group, err
		}
		group.Characters = append(group.Characters, c)
	}
	return group, nil
}

func damage(t *turn, args damageArgs) error {
	group, err := t.group(args.Who)
	if err != nil {
		return err
	}
	return t.Damage(group, args.Amount, args.Danger, args.Armor)
}

func heal(t *turn, args amountArgs) error {
	group, err := t.group(args.Who)
	if err != nil {
		return err
	}
	return t.Restore(group, args.Amount, args.Danger)
}
