package glog

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// MaxSpellDice bounds one cast, so that its odds can be counted.
const MaxSpellDice = 6

// Magic is what a caster has, and what it has cost them.
type Magic struct {
	Dice         int      `json:"dice"`
	FullDice     int      `json:"fullDice"`
	Doom         int      `json:"doom"`
	Catastrophes int      `json:"catastrophes"`
	Doomed       bool     `json:"doomed,omitempty"` // the last Catastrophe has ended their career
	Sigils       []string `json:"sigils,omitempty"` // the oldest first
}

// A Spell is one in a pack.
type Spell struct {
	scene.Named
	Effect
}

// An Effect is what a spell does that the table can apply.
type Effect struct {
	Damage  Formula `json:"damage,omitempty"`
	Heals   Formula `json:"heals,omitempty"`
	Targets Formula `json:"targets,omitempty"`
	Sigil   bool    `json:"sigil,omitempty"`
}

// Thought gives the spell as Psyche holds it.
func (s Spell) Thought() Thought { return Thought{Named: s.Named, Kind: SpellKind, Effect: s.Effect} }

// A Formula is arithmetic on [dice] and [sum] (rule 31).
type Formula string

var (
	arithmetic = regexp.MustCompile(`^[\d\s()+*/-]+$`)
	bracketed  = regexp.MustCompile(`(?i)\[[^\[\]]*\b(dice|sum)\b[^\[\]]*\]`)
)

// Value works the formula out for a cast. The empty formula is 0.
func (f Formula) Value(cast Cast) (int, error) {
	text := strings.NewReplacer("dice", strconv.Itoa(cast.Dice), "sum", strconv.Itoa(cast.Sum), "[", "(", "]", ")").Replace(strings.ToLower(string(f)))
	expr, err := dice.Parse(cmp.Or(text, "0"))
	if err != nil || text != "" && !arithmetic.MatchString(text) {
		return 0, fmt.Errorf("%q is not arithmetic such as [sum] + [dice] * 2", f)
	}
	total, err := expr.Total(nil) // it has no dice
	return int(max(0, min(total, 1_000_000))), err
}

// Fill puts a cast's numbers into a spell's text.
func (cast Cast) Fill(text string) (filled string, err error) {
	return bracketed.ReplaceAllStringFunc(text, func(formula string) string {
		n, fault := Formula(formula).Value(cast)
		err = cmp.Or(err, fault)
		return strconv.Itoa(n)
	}), err
}

// A Cast is how some Spell Dice fell.
type Cast struct {
	Dice, Sum, Kept, Doom int
}

// RollCast rolls Spell Dice (rules 31 to 33).
func RollCast(sc *scene.Scene, n int) Cast {
	cast, seen := Cast{Dice: n}, [7]int{}
	for range n {
		face := sc.Roll(6)
		cast.Sum, cast.Doom = cast.Sum+face, cast.Doom+seen[face]
		if seen[face]++; face <= 3 {
			cast.Kept++
		}
	}
	return cast
}

// Catastrophe rolls for one, when the caster had this much Doom before the cast (rule 34).
func (cast Cast) Catastrophe(sc *scene.Scene, doom int) bool {
	return cast.Doom > 0 && sc.Roll(20) <= doom+cast.Doom
}

// CatastropheChance gives the chance that casting with n dice brings one.
func CatastropheChance(n, doom int) (chance float64) {
	var o scene.Odometer
	var cast Cast
	sc, byDoom := &scene.Scene{Dice: &o, Quiet: true}, map[int]float64{}
	o.Run(func() { cast = RollCast(sc, n) }, func(p float64) { byDoom[cast.Doom] += p })
	for gained := range n*n + 1 {
		chance += byDoom[gained] * scene.ChanceOf(func(sc *scene.Scene) bool { return Cast{Doom: gained}.Catastrophe(sc, doom) })
	}
	return chance
}

// Cast casts a spell at some creatures.
func (g *Game) Cast(c *Character, name string, n int, targets []scene.ID, sigil bool) error {
	i := c.thought(SpellKind, name)
	switch {
	case i < 0:
		return fmt.Errorf("%s knows no spell named %q", c.Name, name)
	case c.Magic.Dice == 0:
		return fmt.Errorf("%s has no Spell Dice until after a night's sleep", c.Name)
	case n < 1 || n > min(c.Magic.Dice, MaxSpellDice):
		return fmt.Errorf("invest from 1 to %d Spell Dice", min(c.Magic.Dice, MaxSpellDice))
	case sigil && !c.Psyche[i].Effect.Sigil:
		return fmt.Errorf("%s cannot bear a Sigil", name)
	case sigil && g.Fight.On():
		return errors.New("a Sigil takes 10 minutes, which a fight does not leave")
	}
	spell := c.Psyche[i]
	return g.spending(c, func() error {
		cast := RollCast(g.Scene, n)
		text, _ := cast.Fill(spell.Text) // the pack's formulas were tried when it was read
		c.Magic.Dice -= n - cast.Kept
		g.Say(scene.Good, "%s casts %s, and keeps %d of %d dice. %s", c.Name, spell.Name, cast.Kept, n, text)
		if err := g.affect(spell.Effect, cast, slices.Compact(slices.Sorted(slices.Values(targets)))); err != nil {
			return err
		}
		if g.doom(c, cast); sigil {
			g.inscribe(c, spell.Name+": "+text)
		}
		return nil
	})
}

func (g *Game) affect(e Effect, cast Cast, targets []scene.ID) error {
	most, _ := cmp.Or(e.Targets, "1").Value(cast)
	damage, _ := e.Damage.Value(cast)
	healing, _ := e.Heals.Value(cast)
	if limit, _ := cmp.Or(e.Targets, "1").Value(Cast{Dice: cast.Dice, Sum: 6 * cast.Dice}); len(targets) > limit {
		return fmt.Errorf("with %d dice that spell has at most %d targets", cast.Dice, limit)
	}
	for _, id := range targets[:min(most, len(targets))] {
		m, c := g.Monsters.Get(id), g.Characters.Get(id)
		switch {
		case c == nil && (m == nil || !m.Fighting()):
			return errors.New("that target is not there")
		case c == nil && e.Damage != "":
			g.Harm(m, damage)
		case c != nil && e.Heals != "":
			g.Heal(c, healing)
		case c != nil && e.Damage != "":
			if !g.Overrule {
				return errors.New("only the referee can turn a spell's damage on a character")
			}
			g.Hurt(c, damage, "magic")
		}
	}
	return nil
}

func (g *Game) doom(c *Character, cast Cast) {
	if cast.Doom == 0 {
		return
	}
	struck, m := cast.Catastrophe(g.Scene, c.Magic.Doom), &c.Magic
	if m.Doom += cast.Doom; !struck {
		g.Say(scene.Neutral, "%s's Doom rises to %d, but no Catastrophe comes.", c.Name, m.Doom)
		return
	}
	stages := g.Pack.Catastrophes
	m.Catastrophes++
	g.Say(scene.Bad, "%s's Doom rises to %d: a Catastrophe! %s", c.Name, m.Doom, scene.Draw(g.Scene, stages[min(m.Catastrophes, len(stages))-1]))
	if m.Doomed = m.Catastrophes >= len(stages); m.Doomed {
		g.Say(scene.Bad, "It ends %s's career, unless a quest averts it.", c.Name)
	}
}

// inscribe makes a spell permanent (rule 35).
func (g *Game) inscribe(c *Character, sigil string) {
	m := &c.Magic
	if m.Sigils = append(m.Sigils, sigil); len(m.Sigils) > m.FullDice {
		name, _, _ := strings.Cut(m.Sigils[0], ":")
		g.Say(scene.Neutral, "The Sigil of %s fades.", name)
		m.Sigils = m.Sigils[1:]
	}
	g.Say(scene.Good, "A Sigil makes it permanent.")
	g.Pass(1)
}
