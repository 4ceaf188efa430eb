package quill

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An NPC is a character that the Game Master plays: a kind in a pack, or one on the table.
type NPC struct {
	scene.Member
	scene.Named
	Kind      string     `json:"kind"` // its name without a number
	Health    int        `json:"health"`
	MaxHealth int        `json:"maxHealth"`
	Defence   Die        `json:"defence"`          // the Challenge to hurt it
	Attack    Die        `json:"attack,omitempty"` // the Challenge to avoid its attack
	Against   string     `json:"against"`          // the Trait that avoids its attack
	Damage    scene.Dice `json:"damage"`
	Acted     bool       `json:"acted,omitempty"`
	Waiting   bool       `json:"waiting,omitempty"` // the players have not met it yet

	Looks string `json:"looks,omitempty"` // what a player's copy has in place of its health; see [NPC.Wounds]

	Threat     scene.Threat     `json:"threat,omitzero"` // follows its hit
	Conditions scene.Conditions `json:"conditions,omitempty"`
	scene.Attached
}

// Wounds says how a standing NPC looks: "wounded", "badly wounded" at half its health or less, or "" if it is unhurt.
func (n *NPC) Wounds() string {
	switch {
	case !n.standing() || n.Health >= n.MaxHealth:
		return ""
	case 2*n.Health <= n.MaxHealth:
		return "badly wounded"
	}
	return "wounded"
}

func (n *NPC) standing() bool { return n.Health > 0 }

// Fighting reports if the NPC is on its feet and in the fight.
func (n *NPC) Fighting() bool { return n.standing() && !n.Waiting }

// Due reports if the NPC has yet to take its Turn in this Round.
func (n *NPC) Due() bool { return n.Fighting() && !n.Acted && !n.Conditions.TakeTurn() }

// maxNPCs bounds a fight.
const maxNPCs = 40

// Bring sets out n NPCs of a kind. In a fight they join at once.
func (g *Game) Bring(kind NPC, n int) error {
	if len(g.NPCs)+n > maxNPCs {
		return fmt.Errorf("a fight has at most %d NPCs", maxNPCs)
	}
	for _, name := range scene.Numbered(g.NPCs, kind.Name, n) {
		npc := kind
		npc.Member = g.newID()
		npc.Name = name
		npc.Kind = kind.Name
		npc.MaxHealth = kind.Health
		npc.Waiting = !g.Fight.On()
		g.NPCs = append(g.NPCs, &npc)
		if npc.Waiting {
			g.Whisper("%s is set out.", npc.Name)
		} else {
			g.Say(scene.Bad, "%s joins the fight.", npc.Name)
		}
	}
	return nil
}

// Menace spends an NPC's Turn on a Challenge for its target to avoid. With no target it draws one.
func (g *Game) Menace(npc *NPC, target *Adventurer) error {
	if target == nil {
		target = scene.Draw(g.Scene, g.Adventurers.Where(func(a *Adventurer) bool { return !a.Fallen() }))
	}
	if target == nil || !npc.Fighting() {
		return fmt.Errorf("%s cannot attack anyone", npc.Name)
	}
	if target.Fallen() {
		return target.errFallen()
	}
	if !npc.Due() || g.Fight.Phase != NPCPhase {
		g.Say(scene.Neutral, "The Game Master lets %s act out of turn.", npc.Name)
	}
	npc.Acted = true
	trait := npc.Against
	if target.Traits.Index(trait) < 0 {
		trait = Agility // the sheet lacks that Trait
	}
	return g.Call(target, Challenge{
		Trait:    trait,
		Die:      npc.Attack.shifted(npc.Conditions.On(scene.ToAttack)),
		Damage:   npc.Damage,
		Threat:   npc.Threat,
		Attacker: npc.ID,
		Why:      npc.Name + " attacks.",
	})
}

// Harm damages an NPC.
func (g *Game) Harm(npc *NPC, damage int) {
	npc.Health = max(0, npc.Health-max(0, damage))
	switch {
	case npc.Waiting:
		g.Whisper("%s has %d health.", npc.Name, npc.Health)
	case npc.standing():
		g.Say(scene.Neutral, "%s takes %d damage.", npc.Name, damage)
	default:
		g.Say(scene.Good, "%s takes %d damage, and falls.", npc.Name, damage)
	}
}

// Heal gives an NPC health, up to its full health.
func (g *Game) Heal(npc *NPC, health int) {
	npc.Health = min(npc.MaxHealth, npc.Health+health)
	if !npc.Waiting {
		g.Say(scene.Neutral, "%s is healed.", npc.Name)
	}
	g.Whisper("%s has %d health.", npc.Name, npc.Health)
}

// InOrder lists the NPCs as they act (rule 10).
func (s *State) InOrder() (npcs []*NPC) {
	for _, id := range s.Fight.Order {
		if npc := s.NPCs.Get(id); npc != nil {
			npcs = append(npcs, npc)
		}
	}
	unordered := s.NPCs.Where(func(npc *NPC) bool { return !slices.Contains(s.Fight.Order, npc.ID) })
	return append(npcs, unordered...)
}

// Reorder moves an NPC to a place among them, from 0.
func (g *Game) Reorder(npc *NPC, place int) {
	var order []scene.ID
	for _, other := range g.InOrder() {
		if other != npc {
			order = append(order, other.ID)
		}
	}
	place = min(place, len(order))
	g.Fight.Order = slices.Insert(order, place, npc.ID)
	g.Say(scene.Neutral, "%s is number %d among the NPCs.", npc.Name, place+1)
}
