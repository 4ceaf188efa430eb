package hero

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file runs checks and fights in a game. It is the state's [play.Tests].

// MaxBlows bounds a fight that is resolved in one tap. One that lasts longer is handed back to the reader.
const MaxBlows = 2000

// Fighting reports if a fight is set up or under way.
func (s *State) Fighting() bool { return s.Fight.Stage != "" }

// Check gives the check that waits to be rolled, with the bonuses that apply now, and reports if there is one.
func (s *State) Check(g *play.Game) (rules.Check, bool) {
	if s.OwnCheck != (rules.Check{}) {
		return s.OwnCheck, true
	}
	if s.Fighting() {
		return rules.Check{}, false
	}
	test := g.Test()
	if test == nil {
		return rules.Check{}, false
	}
	e, isCheck := test.Effect.(Check)
	return e.in(g), isCheck
}

// Prepare is part of [play.Tests].
func (s *State) Prepare(test *book.Rule) {
	if e, isFight := test.Effect.(Fight); isFight {
		s.Fight = rules.NewFight(e.Encounter)
	}
}

// Withdraw is part of [play.Tests].
func (s *State) Withdraw() {
	if !s.Fight.Begun() && !s.OwnFight {
		s.Fight = rules.Fight{}
	}
}

// Stage is part of [play.Tests].
func (s *State) Stage() play.Stage {
	switch {
	case s.Fight.Begun():
		return play.Begun
	case s.Fighting():
		return play.Prepared
	}
	return play.Idle
}

// Improvised is part of [play.Tests].
func (s *State) Improvised() bool { return s.OwnFight || s.OwnCheck != rules.Check{} }

// burdened reports if the hero must lose something before going on.
func (s *State) burdened() bool { return !s.Fight.Begun() && s.Hero.Overloaded() }

// AppendWays is part of [play.Tests].
func (s *State) AppendWays(g *play.Game, moves []play.Move) ([]play.Move, bool) {
	if s.burdened() {
		return moves, true
	}
	if _, waiting := s.Check(g); waiting {
		return s.appendWithMagic(moves, play.Roll), true
	}
	if !s.Fighting() {
		return moves, false
	}
	for _, action := range s.Fight.Actions(&s.Hero) {
		moves = append(moves, MoveOf(action))
	}
	return moves, true
}

// appendWithMagic adds a move, and the same with Magic if the hero has any.
func (s *State) appendWithMagic(moves []play.Move, verb play.Verb) []play.Move {
	moves = append(moves, play.Move{Verb: verb})
	if s.Hero.HasMagic() {
		moves = append(moves, play.Move{Verb: verb, Boost: true})
	}
	return moves
}

// MoveOf gives the move that takes an action in a fight.
func MoveOf(a rules.Action) play.Move {
	return play.Move{Verb: play.Verb(a.Verb), Index: a.Target, Boost: a.Magic}
}

// Forced is part of [play.Tests].
func (s *State) Forced() (play.Move, bool) {
	if !s.Fight.Begun() {
		return play.Move{}, false
	}
	actions := s.Fight.Actions(&s.Hero)
	if len(actions) != 1 || actions[0].Verb != rules.Wait {
		return play.Move{}, false
	}
	return MoveOf(actions[0]), true
}

// Shortcuts is part of [play.Tests].
func (s *State) Shortcuts(g *play.Game) []play.Move {
	if _, checking := s.Check(g); checking || !s.Fighting() {
		return nil
	}
	return s.appendWithMagic(nil, Resolve)
}

func (s *State) rollCheck(sc *scene.Scene, g *play.Game, magic bool) {
	check, _ := s.Check(g)
	grade := check.Roll(sc, &s.Hero, magic)
	if s.OwnCheck == (rules.Check{}) {
		g.Settle(sc, book.Result(grade))
	} else {
		s.OwnCheck = rules.Check{}
	}
}

func (s *State) resolve(sc *scene.Scene, g *play.Game, magic bool) {
	for i := 0; i < MaxBlows && s.Fighting(); i++ {
		s.act(sc, g, s.Fight.Plain(&s.Hero, magic))
	}
}

func (s *State) act(sc *scene.Scene, g *play.Game, a rules.Action) {
	s.Fight.Act(sc, &s.Hero, a)
	if s.Fight.Over() {
		s.EndFight(sc, g, s.Fight.Stage)
	}
}

// EndFight closes the fight as won, fled or lost.
func (s *State) EndFight(sc *scene.Scene, g *play.Game, how rules.Stage) {
	own := s.OwnFight || g.Test() == nil
	s.Fight = rules.Fight{}
	s.OwnFight = false
	switch {
	case own:
		g.PrepareTest(sc)
	case how == rules.Won:
		g.Settle(sc, book.Win)
	case how == rules.Fled:
		g.Settle(sc, book.Flee)
	case s.Spared(g):
		s.Hero.Spare(sc)
		g.Settle(sc, book.Lose)
	case s.Dead():
		g.Result = book.Lose
	default: // a fight that can never end is lost (rule 36)
		g.Result = book.Lose
		g.Ending = book.Defeat
	}
}

// IsLoseLink reports if a link is one that makes losing a fight no death.
func IsLoseLink(link *book.Link) bool { return link.Label.Text == string(book.Lose) }

// Spared reports if losing the section's fight would leave the hero alive, with a "lose" link to follow.
func (s *State) Spared(g *play.Game) bool {
	if s.OwnFight || g.Test() == nil || !slices.ContainsFunc(g.Here().Links, IsLoseLink) {
		return false
	}
	after := g.Clone()
	quiet := &scene.Scene{Quiet: true}
	StateOf(after).Hero.Spare(quiet)
	after.Settle(quiet, book.Lose)
	for link := range after.Links() {
		if IsLoseLink(link) && after.Open(link) {
			return true
		}
	}
	return false
}
