package quill

// The Game Master's commands that hurt or heal several at once, with one roll for them all.

import (
	"errors"
	"fmt"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

type targetArgs struct {
	Targets []scene.ID `json:"targets" doc:"Pick Adventurers or NPCs."`
}

type amountArgs struct {
	targetArgs
	Amount scene.Dice `json:"amount" doc:"A number, or dice such as 2d6, which are rolled once."`
}

// find gives the targets, if there is an amount for them.
func (args amountArgs) find(t *turn) ([]*rules.Adventurer, []*rules.NPC, error) {
	if !args.Amount.Any() {
		return nil, nil, errors.New("give an amount, such as 3 or 1d6")
	}
	return args.creatures(t)
}

// creatures gives each target once, however often it is named.
func (args targetArgs) creatures(t *turn) ([]*rules.Adventurer, []*rules.NPC, error) {
	for _, id := range args.Targets {
		if t.Adventurers.Get(id) == nil && t.NPCs.Get(id) == nil {
			return nil, nil, errors.New("one of those is no longer at the table")
		}
	}
	adventurers := t.Adventurers.Where(func(a *rules.Adventurer) bool { return slices.Contains(args.Targets, a.ID) })
	npcs := t.NPCs.Where(func(npc *rules.NPC) bool { return slices.Contains(args.Targets, npc.ID) })
	return adventurers, npcs, nil
}

func hurt(t *turn, args amountArgs) error {
	adventurers, npcs, err := args.find(t)
	if err != nil {
		return err
	}
	damage := max(0, t.Throw(args.Amount))
	for _, a := range adventurers {
		if err := t.ChangeHealth(a, -damage); err != nil {
			return err
		}
	}
	for _, npc := range npcs {
		if npc.Health == 0 {
			return fmt.Errorf("%s has fallen", npc.Name)
		}
		t.Harm(npc, damage)
	}
	return nil
}

func heal(t *turn, args amountArgs) error {
	adventurers, npcs, err := args.find(t)
	if err != nil {
		return err
	}
	health := max(0, t.Throw(args.Amount))
	for _, a := range adventurers {
		if err := t.ChangeHealth(a, health); err != nil {
			return err
		}
	}
	for _, npc := range npcs {
		t.Heal(npc, health)
	}
	return nil
}
