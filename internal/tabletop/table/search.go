package table

// A search reads the log backwards, and looks only at what its seat may see. So neither what it finds nor where it
// stops says anything of a secret.

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A LogSearcher reads the log for a search.
type LogSearcher interface {
	// Accounts gives up to limit of the entries before a number, the newest first and without their changes.
	Accounts(ctx context.Context, table string, before, limit int) ([]Entry, error)
}

// The bounds of one search. The next can go on where it stopped.
const (
	maxSearched    = 10_000 // entries
	maxFound       = 100
	maxSearchBytes = 200
)

// Found is what a search gives.
type Found struct {
	Entries []Entry `json:"entries"`          // the newest first
	Before  int     `json:"before,omitempty"` // where to search on, if some of the log is left
}

// Day gives the entry's date.
func (e Entry) Day() string { return day(e.At) }

// Search finds the entries before a number that have all of some words, in any letter case. A word can also be the name
// of whoever took the step, or its date as in 2031-05-17.
func (p Place) Search(ctx context.Context, text string, before int) (Found, error) {
	snap := p.Table.current.Load()
	seat, err := snap.seat(p.No)
	if err != nil {
		return Found{}, err
	}
	if len(text) > maxSearchBytes {
		return Found{}, refusal.New(refusal.Invalid, "that is too long to search for; type a few words")
	}
	words := strings.Fields(source.Fold(text))
	found := Found{Entries: []Entry{}}
	before = min(before, snap.record.Seq+1)
	for range maxSearched / logPage {
		page, err := p.Table.keeper.Accounts(ctx, p.Table.ID, before, logPage)
		if err != nil {
			return Found{}, err
		}
		for _, entry := range allSeenBy(seat, page) {
			if !entry.hasAll(words) {
				continue
			}
			if len(found.Entries) == maxFound {
				found.Before = entry.Seq + 1
				return found, nil
			}
			found.Entries = append(found.Entries, entry)
		}
		if len(page) == 0 || page[len(page)-1].Seq == 1 {
			return found, nil
		}
		before = page[len(page)-1].Seq
	}
	found.Before = before
	return found, nil
}

func (e Entry) hasAll(words []string) bool {
	parts := []string{e.Name}
	if e.Roll != nil {
		parts = append(parts, e.Roll.Label, e.Roll.Expr)
	}
	for _, line := range e.Lines {
		parts = append(parts, line.Text)
	}
	text := source.Fold(strings.Join(parts, " "))
	date := e.At.Local().Format(time.DateOnly)
	lacks := func(word string) bool { return word != date && !strings.Contains(text, word) }
	return !slices.ContainsFunc(words, lacks)
}
