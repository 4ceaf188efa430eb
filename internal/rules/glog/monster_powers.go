package glog

// What sets some monsters apart: hit dice, immunities, attacks that drain a stat, and attacks that must recharge.

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// HitDice gives the HP of a monster with so many hit dice, each a d6. One with none has its bonus, or else 1 HP.
func HitDice(count, bonus int) scene.Dice {
	if count == 0 {
		return scene.Dice{Plus: max(1, bonus)}
	}
	return scene.Dice{Count: count, Sides: 6, Plus: bonus}
}

func (m *Monster) isImmune(condition string) bool {
	return slices.ContainsFunc(m.Immune, scene.Named{Name: condition}.Is)
}

// A Drain lowers a stat, until the referee puts it back.
type Drain struct {
	Stat   Stat       `json:"stat"`
	Amount scene.Dice `json:"amount"`
}

// Any reports if a stat is drained.
func (d Drain) Any() bool { return d.Stat != "" }

func (d Drain) String() string { return fmt.Sprintf("%v %s", d.Amount, d.Stat) }

func (g *Game) drain(c *Character, d Drain) {
	if !d.Any() || !c.InPlay() {
		return
	}
	stat := c.Stat(d.Stat)
	lost := min(*stat, max(0, g.HouseThrow(d.Amount)))
	*stat -= lost
	g.Say(scene.Bad, "%s loses %d %s, and has %d.", c.Name, lost, d.Stat, *stat)
	if lost > 0 && *stat == 0 { // rule 4
		g.Say(scene.Bad, "%s is paralysed.", c.Name)
	}
}

// OnHit says what follows the attack's hit besides damage, or gives "".
func (a Attack) OnHit() string {
	switch {
	case !a.Drain.Any():
		return a.Threat.String()
	case a.Threat.Inflicts != "":
		return fmt.Sprintf("%v and loses %v", a.Threat, a.Drain)
	case a.Threat.Any():
		return fmt.Sprintf("%v, or loses %v", a.Threat, a.Drain)
	}
	return fmt.Sprintf("loses %v", a.Drain)
}

// Ready reports if one of the monster's attacks is not waiting to recharge.
func (m *Monster) Ready(a Attack) bool { return a.Recharge == 0 || !slices.Contains(m.Spent, a.Name) }

// FirstReady gives the index of the attack that the monster makes unless the referee picks another, or -1.
func (m *Monster) FirstReady() int { return slices.IndexFunc(m.Attacks, m.Ready) }

// isRecharging reports if the monster has attacks, and all of them are spent.
func (m *Monster) isRecharging() bool { return len(m.Attacks) > 0 && m.FirstReady() < 0 }

// spend notes that an attack was made. Spent is replaced and never changed, since a forecast shares it.
func (m *Monster) spend(a Attack) {
	if a.Recharge > 0 && m.Ready(a) {
		m.Spent = append(slices.Clip(m.Spent), a.Name)
	}
}

// recharge rolls for each attack that the monster has spent.
func (g *Game) recharge(m *Monster) {
	var spent []string
	for _, a := range m.Attacks {
		switch {
		case m.Ready(a):
		case g.HouseThrow(scene.D(6)) <= a.Recharge:
			g.Whisper("%s has %s again.", m.Name, a.Name)
		default:
			spent = append(spent, a.Name)
		}
	}
	m.Spent = spent
}
