package quill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// House is the rules that are ours and not the game's. A zero field is not set.
type House struct {
	Traits       []string   `json:"traits,omitempty"`
	StartingDice []Die      `json:"startingDice,omitempty"` // best first
	Points       *int       `json:"points,omitempty"`
	Refresh      Refresh    `json:"refresh,omitempty"`
	Health       int        `json:"health,omitempty"`
	Damage       scene.Dice `json:"damage,omitzero"`
	Ties         Ties       `json:"ties,omitempty"`
}

// Refresh says when points and uses come back.
type Refresh string

// The times.
const (
	ByHand         Refresh = "by hand"
	AfterEachFight Refresh = "after each fight"
)

// Over gives these house rules, with base's where they are not set.
func (h House) Over(base House) House {
	if h.Traits == nil {
		h.Traits = base.Traits
	}
	if h.StartingDice == nil {
		h.StartingDice = base.StartingDice
	}
	h.Points = cmp.Or(h.Points, base.Points)
	h.Refresh = cmp.Or(h.Refresh, base.Refresh)
	h.Health = cmp.Or(h.Health, base.Health)
	h.Damage = cmp.Or(h.Damage, base.Damage)
	h.Ties = cmp.Or(h.Ties, base.Ties)
	return h
}

// differingFrom gives these house rules, without those that are the same as base's.
func (h House) differingFrom(base House) House {
	if slices.Equal(h.Traits, base.Traits) {
		h.Traits = nil
	}
	if slices.Equal(h.StartingDice, base.StartingDice) {
		h.StartingDice = nil
	}
	if h.Points != nil && *h.Points == *base.Points {
		h.Points = nil
	}
	unsetIfSame(&h.Refresh, base.Refresh)
	unsetIfSame(&h.Health, base.Health)
	unsetIfSame(&h.Damage, base.Damage)
	unsetIfSame(&h.Ties, base.Ties)
	return h
}

func unsetIfSame[T comparable](rule *T, base T) {
	var unset T
	if *rule == base {
		*rule = unset
	}
}

// ListDice writes some dice with commas between.
func ListDice(dice []Die) string {
	var names []string
	for _, die := range dice {
		names = append(names, die.String())
	}
	return strings.Join(names, ", ")
}

// Overrides has a phrase for each of these house rules that differs from the pack's, with both values.
func (h House) Overrides(pack House) (phrases []string) {
	own := h.Over(pack)
	compare := func(rule string, value, packs any) {
		if value != packs {
			phrases = append(phrases, fmt.Sprintf("%s: %v (the pack says %v)", rule, value, packs))
		}
	}
	compare("Traits", strings.Join(own.Traits, ", "), strings.Join(pack.Traits, ", "))
	compare("Starting dice", ListDice(own.StartingDice), ListDice(pack.StartingDice))
	compare("Adventure Points", *own.Points, *pack.Points)
	compare("Points refresh", own.Refresh, pack.Refresh)
	compare("Health", own.Health, pack.Health)
	compare("An attack's damage", own.Damage, pack.Damage)
	compare("Ties go to", own.Ties.winner(), pack.Ties.winner())
	return phrases
}

// Rules gives the house rules that are in force.
func (g *Game) Rules() House { return g.House.Over(g.Pack.House) }

// SetHouse replaces the Game Master's house rules. Those that agree with the pack go on following it.
func (g *Game) SetHouse(house House) {
	traits := g.Rules().Traits
	g.House = house.differingFrom(g.Pack.House)
	g.Say(scene.Neutral, "The Game Master sets the house rules.")
	g.sayOverrides()
	g.followTraits(traits)
}

// FollowPack fits the table to a new pack, and says which house rules still win over it.
func (g *Game) FollowPack(previous *Pack) {
	traits := g.House.Over(previous.House).Traits
	g.House = g.House.differingFrom(previous.House) // a stored table can hold rules that only repeat its pack's
	g.sayOverrides()
	g.followNPCs(previous)
	g.followTraits(traits)
}

func (g *Game) sayOverrides() {
	for _, phrase := range g.House.Overrides(g.Pack.House) {
		g.Say(scene.Neutral, "A house rule is in force. %s.", phrase)
	}
}
