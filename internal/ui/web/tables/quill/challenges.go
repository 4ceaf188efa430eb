package quill

import (
	"net/url"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// A challenge is one that waits, with the bid that its player is trying out.
type challenge struct {
	*rules.Challenge
	Adventurer *rules.Adventurer
	Bid        rules.Bid
	Up, Down   []rung         // where points could move the Adventurer's die, and the Game Master's
	Odds       float64        // of the bid
	Fault      string         // why the bid cannot be made, if it cannot
	Advice     []rules.Advice // the best way to spend each number of points, from 1
}

// A rung is a die on the ladder, with the points that would move a die there.
type rung struct {
	Die    rules.Die
	Points int
	Open   bool // it is the right way, and the Adventurer has the points
	Chosen bool
}

// Challenges lists those that this seat can roll.
func (v *view) Challenges() []challenge {
	tried := v.triedBids()
	var list []challenge
	for _, waiting := range v.State.Challenges {
		a := v.State.Adventurers.Get(waiting.Who)
		if !v.RollsFor(a.ID, a.Seat) {
			continue
		}
		c := challenge{Challenge: waiting, Adventurer: a, Bid: tried[waiting.ID]}
		c.addOdds(v.House.Ties)
		c.addWaysToSpend(v.House.Ties)
		list = append(list, c)
	}
	return list
}

// triedBids gives what is ticked in each Challenge's form. The page's address holds each form under "preview".
func (v *view) triedBids() map[scene.ID]rules.Bid {
	bids := map[scene.ID]rules.Bid{}
	for _, form := range v.Query["preview"] {
		fields, _ := url.ParseQuery(form) // what cannot be read is not bid
		answer, _ := table.ReadForm[game.Answer](fields)
		bids[answer.Challenge] = answer.Bid
	}
	return bids
}

// addOdds works out the odds of the bid, or what is wrong with it.
func (c *challenge) addOdds(ties rules.Ties) {
	contest, _, err := c.Adventurer.Contest(c.Challenge, c.Bid, ties)
	if err != nil {
		// An ability may have taken the step that a point was to buy, so try again with no points.
		c.Bid.Up = 0
		c.Bid.Down = 0
		contest, _, err = c.Adventurer.Contest(c.Challenge, c.Bid, ties)
	}
	if err != nil {
		c.Fault = err.Error()
		return
	}
	c.Odds = contest.Chance()
}

// addWaysToSpend works out what points could buy, starting from what the Skill and the abilities give for free.
func (c *challenge) addWaysToSpend(ties rules.Ties) {
	withoutPoints := rules.Bid{Skill: c.Bid.Skill, Abilities: c.Bid.Abilities}
	free, _, err := c.Adventurer.Contest(c.Challenge, withoutPoints, ties)
	if err != nil {
		return
	}
	points := c.Adventurer.Points
	c.Up = rungs(free.Trait, up, c.Bid.Up, points)
	c.Down = rungs(free.Against, down, c.Bid.Down, points)
	c.Advice = free.Advise(points)[1:]
}

// The directions in which points move a die on the ladder.
const (
	up   = +1
	down = -1
)

func rungs(from rules.Die, direction, pointsBid, pointsHeld int) []rung {
	start := slices.Index(rules.Ladder, from)
	var list []rung
	for i, die := range rules.Ladder {
		points := direction * (i - start)
		list = append(list, rung{
			Die:    die,
			Points: points,
			Open:   points >= 0 && points <= pointsHeld,
			Chosen: points == pointsBid,
		})
	}
	return list
}
