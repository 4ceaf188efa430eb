package glog

import (
	"crypto/sha256"
	"encoding/json"
	"sync"

	"github.com/rollbook/rollbook/dice"
	rules "github.com/rollbook/rollbook/internal/rules/glog"
)

// forecasts keeps the last odds, since the referee's page is drawn again at every step.
var forecasts = struct {
	sync.Mutex
	known map[[sha256.Size]byte][2]rules.Forecast
}{known: map[[sha256.Size]byte][2]rules.Forecast{}}

// Foresee gives the odds of the fight that is set out, if the party is ready for it and if it is surprised.
func Foresee(s *rules.State) (ready, surprised rules.Forecast) {
	sides, _ := json.Marshal([]any{s.Characters, s.Monsters})
	key := sha256.Sum256(sides)
	forecasts.Lock()
	f, known := forecasts.known[key]
	forecasts.Unlock()
	if !known {
		var both sync.WaitGroup
		for i := range f {
			both.Go(func() { f[i] = s.Foresee(i == 1, dice.Seeded(1)) })
		}
		both.Wait()
		forecasts.Lock()
		defer forecasts.Unlock()
		if len(forecasts.known) >= 1000 {
			clear(forecasts.known)
		}
		forecasts.known[key] = f
	}
	return f[0], f[1]
}
