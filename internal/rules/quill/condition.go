package quill

// Conditions and saves, which are house rules. "Better" and "worse" move a creature's die one step. An Adventurer's
// save is a Challenge. An NPC's is rolled at once, with its defence die. Conditions run their course as a Round ends.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// saveDice are what a save is rolled against.
var saveDice = map[string]Die{"easy": 6, "normal": 8, "hard": 12}

func saveDie(save scene.Save) Die { return cmp.Or(saveDice[save.Level()], saveDice["normal"]) }

// shifted moves the die a step, unless it would leave the ladder.
func (d Die) shifted(step int) Die {
	if moved, err := d.Bump(step); err == nil {
		return moved
	}
	return d
}

// DefenceNow gives the Challenge to hurt the NPC, as its conditions leave it.
func (n *NPC) DefenceNow() Die { return n.Defence.shifted(n.Conditions.On(scene.ToDefend)) }

// purpose says what the roll is for, as far as conditions care.
func (c *Challenge) purpose() scene.Purpose {
	switch {
	case c.Target != 0:
		return scene.ToAttack
	case c.Attacker != 0:
		return scene.ToDefend
	}
	return scene.AnyRoll
}

// holdsFight reports if a fight waits for the roll: an attack, or a save.
func (c *Challenge) holdsFight() bool { return c.isAttack() || c.Threat.Any() || c.Ends != "" }

// phaseIsPast reports if a phase has been played in this Round.
func (s *State) phaseIsPast(phase Phase) bool {
	return phase != "" && slices.Index(Phases, phase) < slices.Index(Phases, s.Fight.Phase)
}

func (g *Game) adventurerBearer(a *Adventurer) scene.Bearer {
	return scene.Bearer{
		Name:       a.Name,
		Conditions: &a.Conditions,
		HadTurn:    a.Acted || g.phaseIsPast(a.Phase),
		Lives:      func() bool { return !a.Fallen() },
		Hurt:       func(damage int, _ string) { _ = g.ChangeHealth(a, -damage) }, // only the fallen are refused
		SaveToEnd: func(condition scene.Condition) bool {
			waits := func(c *Challenge) bool { return c.Who == a.ID && condition.Is(c.Ends) }
			if !slices.ContainsFunc(g.Challenges, waits) {
				why := "Save to end " + condition.Name + "."
				g.callSave(a, condition.Save, Challenge{Why: why, Ends: condition.Name})
			}
			return false
		},
	}
}

func (g *Game) npcBearer(npc *NPC) scene.Bearer {
	return scene.Bearer{
		Name:       npc.Name,
		Conditions: &npc.Conditions,
		Hidden:     npc.Waiting,
		HadTurn:    npc.Acted || g.phaseIsPast(NPCPhase),
		Lives:      npc.standing,
		Hurt:       func(damage int, _ string) { g.Harm(npc, damage) },
		SaveToEnd:  func(condition scene.Condition) bool { return g.npcSaves(npc, condition.Save, condition.Name) },
	}
}

func (g *Game) bearers(adventurers []*Adventurer, npcs []*NPC) (bearers []scene.Bearer) {
	for _, a := range adventurers {
		bearers = append(bearers, g.adventurerBearer(a))
	}
	for _, npc := range npcs {
		bearers = append(bearers, g.npcBearer(npc))
	}
	return bearers
}

// callSave makes a Challenge of a save. An Adventurer who lacks its Trait rolls Agility.
func (g *Game) callSave(a *Adventurer, save scene.Save, c Challenge) {
	c.Die = saveDie(save)
	c.Trait = save.With
	if a.Traits.Index(c.Trait) < 0 {
		c.Trait = Agility
	}
	_ = g.Call(a, c) // every sheet has Agility
}

// npcSaves rolls an NPC's save, and reports if it succeeds. Ties go as the house rules say.
func (g *Game) npcSaves(npc *NPC, save scene.Save, against string) bool {
	die := npc.Defence.shifted(npc.Conditions.On(scene.AnyRoll))
	own := g.HouseThrow(scene.D(int(die)))
	threat := g.HouseThrow(scene.D(int(saveDie(save))))
	if g.Rules().Ties.Beats(threat, own) {
		g.Say(scene.Good, "%s fails to save against %s: %d against %d.", npc.Name, against, own, threat)
		return false
	}
	g.Say(scene.Bad, "%s saves against %s: %d against %d.", npc.Name, against, own, threat)
	return true
}

// threatenNPC follows a hit on an NPC.
func (g *Game) threatenNPC(npc *NPC, threat scene.Threat, source string) {
	if !threat.Any() || !npc.standing() {
		return
	}
	saved := threat.Save.Any() && g.npcSaves(npc, threat.Save, source)
	if !saved && threat.Inflicts != "" {
		g.Inflict(g.npcBearer(npc), threat.Condition(g.Pack.Conditions))
	}
}

// followFailure brings on what a failed Challenge threatened: a save if it was an attack, or else the condition.
func (g *Game) followFailure(a *Adventurer, c *Challenge) {
	switch {
	case a.Fallen():
	case c.Attacker != 0 && c.Threat.Save.Any():
		why := "Save against " + cmp.Or(c.Threat.Inflicts, "the attack") + "."
		g.callSave(a, c.Threat.Save, Challenge{Why: why, Threat: c.Threat})
	case c.Threat.Inflicts != "":
		g.Inflict(g.adventurerBearer(a), c.Threat.Condition(g.Pack.Conditions))
	}
}

// Tag gives some creatures a condition, on the Game Master's word.
func (g *Game) Tag(adventurers []*Adventurer, npcs []*NPC, tagging scene.Tagging) error {
	if tagging.Save != "" && !slices.ContainsFunc(g.Rules().Traits, scene.Named{Name: tagging.Save}.Is) {
		return fmt.Errorf("there is no Trait named %q to save with", tagging.Save)
	}
	for _, b := range g.bearers(adventurers, npcs) {
		g.Inflict(b, tagging.Condition(g.Pack.Conditions))
	}
	return nil
}

// Untag lifts a condition from some creatures.
func (g *Game) Untag(adventurers []*Adventurer, npcs []*NPC, name string) error {
	for _, b := range g.bearers(adventurers, npcs) {
		if !b.Conditions.Has(name) {
			return fmt.Errorf("%s is not %s", b.Name, name)
		}
		g.Lift(b, name)
	}
	return nil
}

// afterRound lets every condition run its course. Mending has no dice, and so leaves them as they are.
func (g *Game) afterRound() {
	if g.Dice == nil {
		return
	}
	for _, b := range g.bearers(g.Adventurers, g.NPCs) {
		g.AfterTurn(b)
	}
}

// PassTime counts minutes off the timers and the conditions. Out of a fight it is one Turn for the Adventurers too.
func (g *Game) PassTime(minutes int) {
	g.Say(scene.Neutral, "Time passes: %d min.", minutes)
	g.RunTimers(&g.Timers, minutes)
	for _, b := range g.bearers(g.Adventurers, g.NPCs) {
		g.PassMinutes(b, minutes)
	}
	if g.Fight.On() {
		return
	}
	for _, b := range g.bearers(g.Adventurers, nil) {
		g.EndRounds(b)
		g.AfterTurn(b)
	}
}

// SetTimer starts a timer.
func (g *Game) SetTimer(setting scene.TimerSetting) error {
	return g.StartTimer(&g.Timers, g.newID(), setting)
}

// everyoneIsHeld reports if the NPCs have all lost their Turns, and no Adventurer has one either. Such a fight waits
// for the Game Master.
func (s *State) everyoneIsHeld() bool {
	npcActs := func(npc *NPC) bool { return npc.Fighting() && !npc.Conditions.TakeTurn() }
	adventurerActs := func(a *Adventurer) bool { return a.Phase != "" && !a.Fallen() && !a.Conditions.TakeTurn() }
	return !slices.ContainsFunc(s.NPCs, npcActs) && !slices.ContainsFunc(s.Adventurers, adventurerActs)
}
