package glog

import (
	"crypto/sha256"
	"encoding/json"
	"sync"

	"github.com/rollbook/rollbook/dice"
	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Forecasts are the odds of one fight, for each way that it can start.
type Forecasts struct{ Ready, Surprised rules.Forecast }

// Foresee gives the odds of the fight that is set out. It remembers them, since the referee's page is drawn again at
// every step. known are the conditions that attacks can name.
func Foresee(s *rules.State, known ...scene.Condition) Forecasts {
	sides, _ := json.Marshal([]any{s.Characters, s.Present(), s.Settings, known}) // states are plain data
	key := fightKey(sha256.Sum256(sides))
	if known, ok := knownForecasts.get(key); ok {
		return known
	}
	var forecasts Forecasts
	var both sync.WaitGroup
	both.Go(func() { forecasts.Ready = s.Foresee(false, dice.Seeded(1), known...) })
	both.Go(func() { forecasts.Surprised = s.Foresee(true, dice.Seeded(1), known...) })
	both.Wait()
	knownForecasts.put(key, forecasts)
	return forecasts
}

// A fightKey is a hash of both sides of a fight, and of the house rules.
type fightKey [sha256.Size]byte

// A forecastCache holds up to maxForecasts, and is emptied when it is full.
type forecastCache struct {
	mu      sync.Mutex
	byFight map[fightKey]Forecasts
}

const maxForecasts = 1000

var knownForecasts = forecastCache{byFight: map[fightKey]Forecasts{}}

func (c *forecastCache) get(key fightKey) (Forecasts, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	forecasts, ok := c.byFight[key]
	return forecasts, ok
}

func (c *forecastCache) put(key fightKey, forecasts Forecasts) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.byFight) >= maxForecasts {
		clear(c.byFight)
	}
	c.byFight[key] = forecasts
}
