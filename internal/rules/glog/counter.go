package glog

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Counter is a number that a player keeps under a name of their own, such as arrows. No rule reads it.
type Counter struct {
	scene.Named
	Value int `json:"value"`
}

// The bounds of a sheet's counters.
const (
	maxCounters     = 20
	maxCounterValue = 9999
)

// Count gives a counter's value, which is 0 if there is no such counter.
func (c *Character) Count(name string) int {
	counter, _ := c.Counters.Find("counter", name)
	return counter.Value
}

// SetCounter sets a counter, and adds it if it is new.
func (g *Game) SetCounter(c *Character, name string, value int) error {
	if value < -maxCounterValue || value > maxCounterValue {
		return fmt.Errorf("a counter goes from %d to %d", -maxCounterValue, maxCounterValue)
	}
	if i := c.Counters.Index(name); i >= 0 {
		counter := &c.Counters[i]
		g.Say(scene.Neutral, "%s's count of %s goes from %d to %d.", c.Name, counter.Name, counter.Value, value)
		counter.Value = value
		return nil
	}
	if len(c.Counters) >= maxCounters {
		return fmt.Errorf("a sheet has room for %d counters; remove one first", maxCounters)
	}
	c.Counters = append(c.Counters, Counter{Named: scene.Named{Name: name}, Value: value})
	g.Say(scene.Neutral, "%s starts a count of %s, at %d.", c.Name, name, value)
	return nil
}

// RemoveCounter takes a counter off the sheet.
func (g *Game) RemoveCounter(c *Character, name string) error {
	i := c.Counters.Index(name)
	if i < 0 {
		return fmt.Errorf("%s has no counter named %q", c.Name, name)
	}
	g.Say(scene.Neutral, "%s stops counting %s.", c.Name, c.Counters[i].Name)
	c.Counters = slices.Delete(c.Counters, i, i+1)
	return nil
}
