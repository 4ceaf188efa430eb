package quill

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Phase is a part of a Round (rule 9).
type Phase string

// The phases.
const (
	Before   Phase = "Before"
	NPCPhase Phase = "NPC"
	After    Phase = "After"
)

// Phases lists them in order.
var Phases = []Phase{Before, NPCPhase, After}

// InitiativeDie is what the Game Master rolls once for a fight (rule 8).
const InitiativeDie Die = 12

// A Fight says whose Turn it is.
type Fight struct {
	Round      int        `json:"round"` // 0 if there is no fight
	Phase      Phase      `json:"phase"`
	Initiative int        `json:"initiative"`
	Order      []scene.ID `json:"order"` // of the NPCs, as far as the Game Master has set it
}

// On reports if there is a fight.
func (f Fight) On() bool { return f.Round > 0 }

// An NPC is one in a pack, or one on the table.
type NPC struct {
	scene.Member
	scene.Named
	Kind      string     `json:"kind"` // its name without a number
	Health    int        `json:"health"`
	MaxHealth int        `json:"maxHealth"`
	Defence   Die        `json:"defence"`
	Attack    Die        `json:"attack,omitempty"`
	Against   string     `json:"against"`
	Damage    scene.Dice `json:"damage"`
	Acted     bool       `json:"acted,omitempty"`
	Waiting   bool       `json:"waiting,omitempty"` // the players have not met it yet
}

// Fighting reports if the NPC is on its feet and in the fight.
func (n *NPC) Fighting() bool { return n.Health > 0 && !n.Waiting }

// Due reports if the NPC has yet to take its Turn in this Round.
func (n *NPC) Due() bool { return n.Fighting() && !n.Acted }

// Due reports if it is the Adventurer's phase, and they have yet to take their Turn.
func (s *State) Due(a *Adventurer) bool {
	return s.Fight.On() && a.Phase == s.Fight.Phase && !a.Acted && !a.Fallen()
}

// maxNPCs bounds a fight.
const maxNPCs = 40

// Bring sets out n NPCs of a kind. In a fight they join at once.
func (g *Game) Bring(kind NPC, n int) error {
	if len(g.NPCs)+n > maxNPCs {
		return fmt.Errorf("a fight has at most %d NPCs", maxNPCs)
	}
	for _, name := range scene.Numbered(g.NPCs, kind.Name, n) {
		npc := kind
		npc.Member, npc.Name, npc.Kind, npc.MaxHealth, npc.Waiting = g.newID(), name, kind.Name, kind.Health, !g.Fight.On()
		if g.NPCs = append(g.NPCs, &npc); npc.Waiting {
			g.Whisper("%s is set out.", npc.Name)
		} else {
			g.Say(scene.Bad, "%s joins the fight.", npc.Name)
		}
	}
	return nil
}

var initiative = &Challenge{Trait: Agility, Die: InitiativeDie}

// InitiativeAids lists the abilities that can bump the Adventurer's initiative.
func (a *Adventurer) InitiativeAids() []Ability {
	return slices.DeleteFunc(slices.Clone(a.Abilities), func(ability Ability) bool { return ability.Bumps != OwnDie || !ability.Helps(initiative.Trait) })
}

// Prepare declares the bumps for an Adventurer's next initiative. The shared d12 cannot be bumped (rule 8).
func (g *Game) Prepare(a *Adventurer, bid Bid) error {
	contest, _, err := a.Contest(initiative, bid, g.Rules().Ties)
	if err == nil && contest.Against != InitiativeDie {
		return errors.New("the d12 for initiative is shared, and nobody can bump it")
	}
	a.Ready = bid
	g.Say(scene.Neutral, "%s will roll %v for initiative.", a.Name, contest)
	return err
}

// StartFight rolls the d12, and sorts everyone into their phases (rules 8 and 9).
func (g *Game) StartFight() error {
	if g.Fight.On() || len(g.NPCs) == 0 {
		return errors.New("set out some NPCs first, when no fight is on")
	}
	g.Fight = Fight{Round: 1, Phase: Before, Initiative: g.Roll(int(InitiativeDie))}
	g.Say(scene.Neutral, "A fight! The Game Master rolls %d for initiative.", g.Fight.Initiative)
	for _, npc := range g.NPCs {
		npc.Waiting = false
	}
	for _, a := range g.Adventurers.Where(func(a *Adventurer) bool { return !a.Fallen() }) {
		if err := g.Join(a, 0); err != nil {
			return err
		}
	}
	g.announce()
	return nil
}

// Join rolls an Adventurer's initiative, against the same number however late they come.
func (g *Game) Join(a *Adventurer, modifier int) error {
	if !g.Fight.On() || a.Phase != "" {
		return fmt.Errorf("there is no fight for %s to join", a.Name)
	}
	c, bid := *initiative, a.Ready
	c.Modifier = modifier
	contest, err := g.commit(a, &c, bid)
	if a.Ready = (Bid{}); err != nil { // what was declared has been spent since
		bid = Bid{}
		if contest, err = g.commit(a, &c, bid); err != nil {
			return err
		}
	}
	total, phase := contest.Initiative(g.Scene, g.Fight.Initiative)
	a.Phase = phase
	g.Say(scene.GoodIf(a.Phase == Before), "%s acts in the %s phase: %s on Agility %v, against %d.", a.Name, a.Phase, sum(contest, total, &c, bid), contest.Trait, g.Fight.Initiative)
	return nil
}

// Initiative rolls the Adventurer's die against the Game Master's one result.
func (c Contest) Initiative(sc *scene.Scene, against int) (total int, phase Phase) {
	if total = sc.Roll(int(c.Trait)) + c.Bonus; c.Ties.Beats(total, against) {
		return total, Before
	}
	return total, After
}

func (g *Game) announce() {
	g.Say(scene.Neutral, "Round %d: the %s phase.", g.Fight.Round, g.Fight.Phase)
}

// NextPhase moves on. After the last, a new Round begins (rule 11).
func (g *Game) NextPhase() {
	if g.Fight.Phase = Phases[(slices.Index(Phases, g.Fight.Phase)+1)%len(Phases)]; g.Fight.Phase == Before {
		g.Fight.Round++
		for _, a := range g.Adventurers {
			a.Acted = false
		}
		for _, npc := range g.NPCs {
			npc.Acted = false
		}
	}
	g.announce()
}

// Settle moves a fight past every phase in which nobody is left to act. It follows every step.
func (g *Game) Settle() {
	for range Phases {
		switch {
		case !g.Fight.On() || slices.ContainsFunc(g.Challenges, func(c *Challenge) bool { return c.Target != 0 || c.Damage.Any() }):
			return
		case !slices.ContainsFunc(g.NPCs, (*NPC).Fighting):
			g.EndFight()
		case slices.ContainsFunc(g.Adventurers, g.Due), g.Fight.Phase == NPCPhase && slices.ContainsFunc(g.NPCs, (*NPC).Due):
			return
		default:
			g.NextPhase()
		}
	}
}

// EndFight clears the NPCs away.
func (g *Game) EndFight() {
	g.Fight, g.NPCs, g.Challenges = Fight{}, nil, g.Challenges.Where(func(c *Challenge) bool { return c.Target == 0 })
	for _, a := range g.Adventurers {
		a.Phase, a.Acted = "", false
	}
	if g.Say(scene.Good, "The fight is over."); g.Rules().Refresh == AfterEachFight {
		g.Refresh()
	}
}

// TakeTurn uses an Adventurer's Turn. Within a phase they go in any order (rule 10).
func (g *Game) TakeTurn(a *Adventurer) error {
	switch {
	case !g.Fight.On():
		return errors.New("there is no fight")
	case g.Due(a):
	case g.Overrule:
		g.Say(scene.Neutral, "The Game Master lets %s act out of phase.", a.Name)
	case a.Fallen():
		return fmt.Errorf("%s has fallen", a.Name)
	case a.Phase == "":
		return fmt.Errorf("%s must roll to join the fight first", a.Name)
	case a.Acted:
		return fmt.Errorf("%s has had a Turn in this Round", a.Name)
	default:
		return fmt.Errorf("%s acts in the %s phase, and this is the %s phase", a.Name, a.Phase, g.Fight.Phase)
	}
	a.Acted = true
	return nil
}

// Attack spends a Turn on a Challenge against an NPC's defence.
func (g *Game) Attack(a *Adventurer, trait string, target *NPC) error {
	if err := g.TakeTurn(a); err != nil {
		return err
	}
	return g.Call(a, Challenge{Trait: trait, Die: target.Defence, Target: target.ID, Why: "An attack on " + target.Name + "."})
}

// Menace spends an NPC's Turn on a Challenge for its target to avoid. With no target it draws one.
func (g *Game) Menace(npc *NPC, target *Adventurer) error {
	if target == nil {
		target = scene.Draw(g.Scene, g.Adventurers.Where(func(a *Adventurer) bool { return !a.Fallen() }))
	}
	if npc.Acted = true; target == nil || !npc.Fighting() {
		return fmt.Errorf("%s cannot attack anyone", npc.Name)
	}
	trait := npc.Against
	if target.Traits.Index(trait) < 0 {
		trait = Agility // the house rules have dropped that Trait
	}
	return g.Call(target, Challenge{Trait: trait, Die: npc.Attack, Damage: npc.Damage, Why: npc.Name + " attacks."})
}

// Harm damages an NPC.
func (g *Game) Harm(npc *NPC, damage int) {
	if npc.Health = max(0, npc.Health-max(0, damage)); npc.Health > 0 {
		g.Say(scene.Neutral, "%s takes %d damage.", npc.Name, damage)
		return
	}
	g.Say(scene.Good, "%s takes %d damage, and falls.", npc.Name, damage)
}

// InOrder lists the NPCs as they act (rule 10).
func (s *State) InOrder() (npcs []*NPC) {
	for _, id := range s.Fight.Order {
		if npc := s.NPCs.Get(id); npc != nil {
			npcs = append(npcs, npc)
		}
	}
	return append(npcs, s.NPCs.Where(func(npc *NPC) bool { return !slices.Contains(s.Fight.Order, npc.ID) })...)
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
