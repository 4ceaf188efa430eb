package quill

import (
	"fmt"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
)

// A challenge is one that waits, with the bid that its player is trying out.
type challenge struct {
	*rules.Challenge
	Key        string // tells its form from every other
	Command    string // that rolls it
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

// Challenges lists those that this seat can roll, with initiative first.
func (v *view) Challenges() []*challenge {
	var list []*challenge
	add := func(c challenge, ticked ticks) {
		c.Adventurer = v.State.Adventurers.Get(c.Who)
		if !v.RollsFor(c.Who, c.Adventurer.Seat) {
			return
		}
		c.Bid = ticked.Bid
		c.addOdds(v.House.Ties)
		c.addWaysToSpend(v.House.Ties)
		list = append(list, &c)
	}
	for _, a := range v.Unrolled() {
		c := challenge{Challenge: v.State.InitiativeChallenge(a), Key: fmt.Sprint("join-", a.ID), Command: "join-fight"}
		add(c, v.findTicks(func(t ticks) bool { return t.Who == a.ID && t.Fight == v.FightID() && t.Turn == 0 }))
	}
	for _, waiting := range v.State.Challenges {
		c := challenge{Challenge: waiting, Key: fmt.Sprint(waiting.ID), Command: "answer"}
		add(c, v.findTicks(func(t ticks) bool { return t.Challenge == waiting.ID }))
	}
	return list
}

// Abilities lists those that can bump the roll.
func (c *challenge) Abilities() []rules.Ability {
	useless := func(ability rules.Ability) bool { return !c.CanBump(ability) }
	return slices.DeleteFunc(slices.Clone(c.Adventurer.Abilities), useless)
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
