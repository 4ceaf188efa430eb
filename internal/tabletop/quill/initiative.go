package quill

// The commands that start a fight and roll its initiative.

import (
	"errors"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type startArgs struct {
	Modifier int `json:"modifier,omitempty" range:"-20,20" doc:"Added to everyone's initiative."`
}

func callInitiative(t *turn, args startArgs) error {
	return t.CallInitiative(args.Modifier)
}

func startFight(t *turn, args startArgs) error {
	return t.StartFight(args.Modifier)
}

type modifierArgs struct {
	table.Actor
	Modifier int `json:"modifier" range:"-20,20"`
}

func modifyInitiative(t *turn, a *rules.Adventurer, args modifierArgs) error {
	return t.ModifyInitiative(a, args.Modifier)
}

func rollInitiative(t *turn, _ struct{}) error {
	if !slices.ContainsFunc(t.Adventurers, t.OwesInitiative) {
		return errors.New("nobody has initiative to roll")
	}
	return t.JoinTheRest()
}

type readyArgs struct {
	table.Actor
	rules.Bid
}

func ready(t *turn, a *rules.Adventurer, args readyArgs) error {
	return t.Prepare(a, args.Bid)
}

type joinArgs struct {
	table.Actor
	Up        *int     `json:"up,omitempty" range:"0,99" doc:"Points that move the Adventurer's die up."`
	Skill     string   `json:"skill,omitempty" doc:"A Skill that fits."`
	Abilities []string `json:"abilities,omitempty" doc:"Abilities and spells that bump."`
	Modifier  int      `json:"modifier,omitempty" range:"-20,20" doc:"Set by the Game Master."`
}

// joinFight rolls with the bid that is sent, even one of 0 points, or else with what was declared beforehand.
func joinFight(t *turn, a *rules.Adventurer, args joinArgs) error {
	if args.Modifier != 0 && !t.Overrule {
		return errors.New("only the Game Master gives modifiers")
	}
	if args.Up == nil && args.Skill == "" && len(args.Abilities) == 0 {
		return t.Join(a, args.Modifier)
	}
	bid := rules.Bid{Skill: args.Skill, Abilities: args.Abilities}
	if args.Up != nil {
		bid.Up = *args.Up
	}
	return t.JoinWith(a, bid, args.Modifier)
}
