package table

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
)

// A Table is safe for concurrent use. Steps take turns, and readers never wait for them.
type Table struct {
	ID   string
	hall *Hall
	game *Game

	mu   sync.Mutex // held for a whole step
	now  atomic.Pointer[moment]
	pace pace
}

// recentEntries is how much of the log is kept at hand.
const recentEntries = 60

// A moment is a table between two steps. It is immutable.
type moment struct {
	Record
	pack    any
	source  Pack
	recent  []Entry
	decoded func() (document, error) // its state, which nobody may change
	passed  chan struct{}            // closed at the next step
}

// A document is all that undo can put back.
type document struct {
	Notes string `json:"notes,omitempty"`
	Game  any    `json:"game"`
}

func (t *Table) load(ctx context.Context) (err error) {
	m := &moment{}
	if m.Record, m.source, err = t.hall.keeper.Table(ctx, t.ID); err != nil {
		return err
	}
	if t.game == nil {
		if t.game, err = t.hall.Game(m.Rules); err != nil {
			return err
		}
	}
	if m.pack, err = t.game.readPack(m.source); err != nil {
		return fmt.Errorf("the table's pack cannot be read: %w", err)
	}
	if m.recent, err = t.hall.keeper.Entries(ctx, t.ID, 0, math.MaxInt32, recentEntries, true); err == nil {
		t.publish(m)
	}
	return err
}

func (g *Game) readPack(p Pack) (any, error) {
	if p.Text == "" {
		return g.ReadPack("", nil)
	}
	return g.ReadPack(p.File, []byte(p.Text))
}

func (t *Table) publish(m *moment) {
	m.passed, m.decoded = make(chan struct{}), sync.OnceValues(func() (document, error) { return t.decode(m.State) })
	if before := t.now.Swap(m); before != nil {
		close(before.passed)
	}
}

// Game gives the table's rules.
func (t *Table) Game() *Game { return t.game }

// Seq gives the number of the last entry.
func (t *Table) Seq() int { return t.now.Load().Seq }

// Name gives the table's name.
func (t *Table) Name() string { return t.now.Load().Name }

func (m *moment) seat(no int) (Seat, error) {
	if no < 1 || no > len(m.Seats) || m.Seats[no-1].Removed {
		return Seat{}, errNoSeat
	}
	return m.Seats[no-1], nil
}

func (t *Table) decode(state json.RawMessage) (document, error) {
	d := document{Game: t.game.NewState()}
	err := json.Unmarshal(state, &d)
	return d, err
}
