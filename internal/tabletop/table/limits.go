package table

import (
	"encoding/json"
	"time"

	"golang.org/x/time/rate"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
)

// The limits on a table, far above any campaign.
const (
	maxSeats   = 200     // that are not removed
	maxState   = 1 << 20 // bytes
	maxEntries = 2_000_000
	maxPacks   = 30      // that are uploaded
	maxStack   = 8 << 20 // bytes in all its packs
)

// MaxPack is the most bytes in one pack.
const MaxPack = packfile.MaxText

// A table's players can together write a burst of 32 MB, which is some 30,000 steps, and then 50 MB a day.
const (
	burstBytes     = 32 << 20
	bytesPerSecond = 600
)

var (
	errFull    = refusal.New(refusal.TooMany, "this table is full; remove what is no longer needed, or start another")
	errTooFast = refusal.New(refusal.TooMany, "the players have written too much too quickly; wait a moment")
)

func newWriteLimiter() *rate.Limiter { return rate.NewLimiter(bytesPerSecond, burstBytes) }

// checkLimits keeps a table within its limits, and a player from filling the disk. A state that is too large can still
// be made smaller.
func (t *Table) checkLimits(before *snapshot, s *step) error {
	size := len(s.record.State)
	if size > maxState && size > len(before.record.State) {
		return errFull
	}
	if s.entry.Seq > maxEntries {
		return errFull
	}
	if s.seat.Referee() {
		return nil
	}
	written, err := json.Marshal(s.entry)
	if err != nil {
		return err
	}
	if !t.playerWrites.AllowN(time.Now(), len(written)) {
		return errTooFast
	}
	return nil
}
