package play

import (
	"fmt"
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Move is one decision of the reader's.
type Move struct {
	Verb  hero.Verb // one of a fight's, or one of those below
	Index int       // of the link, foe, ware or item
	Who   int       // the companion who is given the item, or whose it was
	Magic bool
}

// The verbs outside a fight, and the one that plays a fight out.
const (
	Follow  hero.Verb = "follow"
	Roll    hero.Verb = "roll"
	Equip   hero.Verb = "equip"
	Use     hero.Verb = "use"
	Drop    hero.Verb = "drop"
	Give    hero.Verb = "give"
	Inherit hero.Verb = "inherit"
	Buy     hero.Verb = "buy"
	Sell    hero.Verb = "sell"
	Resolve hero.Verb = "resolve"
)

// String names the move in a form.
func (m Move) String() string { return fmt.Sprintf("%s-%d-%d-%t", m.Verb, m.Index, m.Who, m.Magic) }

// Moves lists everything that the rules let the reader do now: the [Game.Ways], then the [Game.Chores].
func (g *Game) Moves() []Move { return append(g.Ways(), g.Chores()...) }

// Ways lists the moves that carry the story on, the plainest first.
func (g *Game) Ways() []Move { return g.appendWays(nil) }

func (g *Game) appendWays(moves []Move) []Move {
	if g.Outcome() != "" || g.Hero.Overloaded() && !g.Fight.Begun() {
		return moves
	}
	if _, waiting := g.Check(); waiting {
		if moves = append(moves, Move{Verb: Roll}); g.Hero.HasMagic() {
			moves = append(moves, Move{Verb: Roll, Magic: true})
		}
		return moves
	}
	if g.Fighting() {
		for _, a := range g.Fight.Actions(&g.Hero) {
			moves = append(moves, Move{Verb: a.Verb, Index: a.Target, Magic: a.Magic})
		}
		return moves
	}
	if g.Test() != nil {
		return append(moves, Move{Verb: Roll})
	}
	for link := range g.Links() {
		if g.Open(link) {
			moves = append(moves, Move{Verb: Follow, Index: link.Index})
		}
	}
	return moves
}

// Chores lists the moves that deal with belongings.
func (g *Game) Chores() (moves []Move) {
	if g.Outcome() != "" {
		return nil
	}
	s := &g.Hero
	for i, c := range s.Pack.All() {
		if s.CanEquip(i) && g.Fight.AllowsChanging(c.Item) {
			moves = append(moves, Move{Verb: Equip, Index: i})
		}
		if g.Fight.Begun() {
			continue
		}
		if c.Use != "" {
			moves = append(moves, Move{Verb: Use, Index: i})
		}
		for j, companion := range s.Party.All() {
			if companion.Accepts(c.Item) {
				moves = append(moves, Move{Verb: Give, Index: i, Who: j})
			}
		}
		moves = append(moves, Move{Verb: Drop, Index: i})
	}
	if g.Fight.Begun() {
		return moves
	}
	for j, companion := range s.Party.All() {
		for i := range companion.Estate() {
			moves = append(moves, Move{Verb: Inherit, Index: i, Who: j})
		}
	}
	return g.tradeMoves(moves)
}

// Do makes a move, and then lets the others in a fight act until the reader has something to decide.
func (g *Game) Do(sc *scene.Scene, m Move) {
	g.Step(sc, m)
	for g.Fight.Begun() && g.Outcome() == "" {
		actions := g.Fight.Actions(&g.Hero)
		if len(actions) != 1 || actions[0].Verb != hero.Wait {
			return
		}
		g.act(sc, actions[0])
	}
}

// Step makes one of the [Game.Moves] or [Game.Shortcuts], and no more.
func (g *Game) Step(sc *scene.Scene, m Move) {
	s := &g.Hero
	switch m.Verb {
	case Follow:
		g.follow(sc, g.Here().Links[m.Index])
	case Roll:
		g.roll(sc, m.Magic)
	case Equip:
		s.Equip(sc, m.Index)
	case Use:
		g.use(sc, m.Index)
	case Drop:
		s.Remove(sc, m.Index, "leave behind")
	case Give:
		s.Give(sc, m.Index, m.Who)
	case Inherit:
		s.Inherit(sc, m.Index, m.Who)
	case Buy:
		g.buy(sc, m.Index)
	case Sell:
		s.Sell(sc, m.Index)
	case Resolve:
		g.resolve(sc, m.Magic)
	default:
		g.act(sc, hero.Action{Verb: m.Verb, Target: m.Index, Magic: m.Magic})
	}
}

func (g *Game) roll(sc *scene.Scene, magic bool) {
	check, isCheck := g.Check()
	switch {
	case g.OwnCheck != hero.Check{}:
		check.Roll(sc, &g.Hero, magic)
		g.OwnCheck = hero.Check{}
	case isCheck:
		g.Settle(sc, book.Result(check.Roll(sc, &g.Hero, magic)))
	default:
		roll, _ := g.Test().Effect.(book.Roll)
		g.Settle(sc, book.Result(strconv.Itoa(throw(sc, roll))))
	}
}

func throw(sc *scene.Scene, roll book.Roll) int {
	sum := sc.ThrowSum(*roll.Dice, "the roll")
	if !sc.Quiet {
		sc.Say(scene.Neutral, "You roll %d.", sum.Total())
		sc.Show(roll.Dice.Spaced(), sum, nil)
	}
	return sum.Total()
}

func (g *Game) use(sc *scene.Scene, i int) {
	item := g.Hero.Pack.At(i)
	effect, err := g.Book.Use(item.Use)
	if err != nil {
		sc.Say(scene.Neutral, "The %s cannot be used in this edition of the book: %v.", item.Name, err)
		return
	}
	g.Hero.Remove(sc, i, "use up")
	if e, leaves := effect.(book.Go); leaves {
		g.goOn(sc, g.target(e.Target))
	} else if !g.Hero.Dead() {
		g.apply(sc, effect)
		g.Fight.Regroup(sc, &g.Hero)
	}
}
