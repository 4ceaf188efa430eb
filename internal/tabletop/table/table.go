package table

import (
	"context"
	"iter"
	"math"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/rollbook/rollbook/internal/refusal"
)

// A Table is safe for concurrent use. Steps take turns, and readers never wait for them.
type Table struct {
	ID     string
	keeper Keeper
	game   *Game

	mu           sync.Mutex // held for a whole step
	current      atomic.Pointer[snapshot]
	playerWrites *rate.Limiter // of the bytes that players add to the log
	signedOut    sync.Map      // the hashes of the tokens that have been revoked since the table was opened
}

// recentEntries is how much of the log is kept in memory.
const recentEntries = 60

// A snapshot is a table between two steps. It never changes once it is published.
type snapshot struct {
	record   Record
	stack    *openStack
	contents contents      // record.State and the stack, as the game reads them
	recent   []Entry       // the end of the log
	replaced chan struct{} // closed when the next snapshot is published, which wakes those who follow the log
}

// reload reads the table again, after another program has changed it.
func (t *Table) reload(ctx context.Context) error {
	record, stack, err := t.keeper.Table(ctx, t.ID)
	if err != nil {
		return err
	}
	return t.load(ctx, record, stack)
}

// load publishes the table as it is stored.
func (t *Table) load(ctx context.Context, record Record, stack Stack) error {
	started, err := t.game.start(stack)
	if err != nil {
		return refusal.NewFault("the table's pack cannot be read: %w", err)
	}
	recent, err := t.keeper.Entries(ctx, t.ID, 0, math.MaxInt32, recentEntries, true)
	if err != nil {
		return err
	}
	stored := started.withState(record.State)
	t.publish(snapshot{record: record, stack: t.game.open(stack), contents: stored, recent: recent})
	return nil
}

// publish makes a snapshot the one that readers see.
func (t *Table) publish(next snapshot) {
	next.replaced = make(chan struct{})
	previous := t.current.Swap(&next)
	if previous != nil {
		close(previous.replaced)
	}
}

// wakeFollowers has those who follow the log look at their place again. The caller holds t.mu.
func (t *Table) wakeFollowers() { t.publish(*t.current.Load()) }

// Game gives the game that is played at the table.
func (t *Table) Game() *Game { return t.game }

// Seq gives the number of the last entry.
func (t *Table) Seq() int { return t.current.Load().record.Seq }

// Name gives the table's name.
func (t *Table) Name() string { return t.current.Load().record.Name }

// logPage is the most entries that are read at once, and the most in one answer.
const logPage = 500

// entries yields the whole log after a number, secrets included. An error is the last thing that it yields.
func (t *Table) entries(ctx context.Context, after int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for {
			page, err := t.keeper.Entries(ctx, t.ID, after, math.MaxInt32, logPage, false)
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, entry := range page {
				if !yield(entry, nil) {
					return
				}
				after = entry.Seq
			}
			if len(page) < logPage {
				return
			}
		}
	}
}
