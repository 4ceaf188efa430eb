// Package quill draws a Quill & Codex table.
package quill

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

//go:embed templates
var files embed.FS

// Screen is the game's pages.
var Screen = tables.NewScreen(game.Game, files, func(p tables.Page) any {
	s, pack := p.State.(*rules.State), p.Pack.(*rules.Pack)
	return &view{p, s, pack, s.House.Over(pack.House), rules.Ladder, rules.Phases}
})

type view struct {
	tables.Page
	S       *rules.State
	Content *rules.Pack
	House   rules.House
	Ladder  []rules.Die
	Phases  []rules.Phase
}

// Mine lists the Adventurers that this seat plays.
func (v *view) Mine() scene.Roster[rules.Adventurer] {
	return v.S.Adventurers.Where(func(a *rules.Adventurer) bool { return a.Seat == v.Me.No })
}

// Sheet gives the Adventurer whose sheet is on show, or nil.
func (v *view) Sheet() *rules.Adventurer {
	a := v.S.Adventurers.Get(v.As)
	if !v.Me.Referee() && (a == nil || a.Seat != v.Me.No) {
		return append(v.Mine(), nil)[0]
	}
	return a
}

// Listed writes a list with commas.
func (*view) Listed(dice []rules.Die) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(dice), "[]"), " ", ", ")
}

// A challenge is one that waits, with the bid that its player is trying out.
type challenge struct {
	*rules.Challenge
	A        *rules.Adventurer
	Bid      rules.Bid
	Up, Down []rung
	Odds     float64
	Fault    string
	Advice   []rules.Advice
}

// A rung is a die on the ladder, with the points that would move a die there.
type rung struct {
	Die          rules.Die
	Points       int
	Open, Chosen bool
}

// Challenges lists those that this seat can roll.
func (v *view) Challenges() (list []challenge) {
	tried, _ := table.ReadForm[game.Answer](v.Query) // without one, nothing is bid yet
	for _, waiting := range v.S.Challenges {
		c := challenge{Challenge: waiting, A: v.S.Adventurers.Get(waiting.Who)}
		if c.A.Seat != v.Me.No && (!v.Me.Referee() || v.As != 0 && v.As != c.A.ID) {
			continue
		}
		if tried.Challenge == c.ID {
			c.Bid = tried.Bid
		}
		if _, _, err := c.A.Contest(waiting, c.Bid, v.House.Ties); err != nil { // an ability has taken the step that a point was to buy
			c.Bid.Up, c.Bid.Down = 0, 0
		}
		if contest, _, err := c.A.Contest(waiting, c.Bid, v.House.Ties); err != nil {
			c.Fault = err.Error()
		} else {
			c.Odds = contest.Chance()
		}
		if free, _, err := c.A.Contest(waiting, rules.Bid{Skill: c.Bid.Skill, Abilities: c.Bid.Abilities}, v.House.Ties); err == nil {
			c.Up, c.Down = rungs(free.Trait, +1, c.Bid.Up, c.A.Points), rungs(free.Against, -1, c.Bid.Down, c.A.Points)
			c.Advice = free.Advise(c.A.Points)[1:]
		}
		list = append(list, c)
	}
	return list
}

func rungs(from rules.Die, way, chosen, most int) (list []rung) {
	for i, die := range rules.Ladder {
		points := way * (i - slices.Index(rules.Ladder, from))
		list = append(list, rung{die, points, points >= 0 && points <= most, points == chosen})
	}
	return list
}
