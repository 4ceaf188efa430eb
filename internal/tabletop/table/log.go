package table

import (
	"context"
	"iter"
)

// Log gives the first entries that the seat may see after a number, and reports if there are more.
func (p Place) Log(ctx context.Context, after int) (entries []Entry, more bool, err error) {
	seat, err := p.Table.current.Load().seat(p.No)
	if err != nil {
		return nil, false, err
	}
	entries = []Entry{} // JSON has a list even if it is empty
	for entry, err := range p.Table.entries(ctx, after) {
		if err != nil {
			return nil, false, err
		}
		seen, visible := entry.seenBy(seat)
		if !visible {
			continue
		}
		if len(entries) == logPage {
			return entries, true, nil
		}
		entries = append(entries, seen)
	}
	return entries, false, nil
}

// earlierPage is how many entries [Place.Earlier] looks at.
const earlierPage = 100

// Earlier gives what the seat may see of a page of entries before a number, and the number of the first on that page.
func (p Place) Earlier(ctx context.Context, before int) ([]Entry, int, error) {
	seat, err := p.Table.current.Load().seat(p.No)
	if err != nil {
		return nil, 0, err
	}
	page, err := p.Table.keeper.Entries(ctx, p.Table.ID, 0, before, earlierPage, true)
	if err != nil || len(page) == 0 {
		return nil, 0, err
	}
	return allSeenBy(seat, page), page[0].Seq, nil
}

// Follow yields the entries that the seat may see after a number, and then each new one, until ctx ends or the place is
// [Place.Removed]. A follower that is slow only falls behind, and holds nobody up.
func (p Place) Follow(ctx context.Context, after int) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for {
			snap := p.Table.current.Load()
			seat, err := snap.seat(p.No)
			if err != nil || p.Removed() {
				return
			}
			if after >= snap.record.Seq {
				select {
				case <-snap.replaced:
					continue
				case <-ctx.Done():
					return
				}
			}
			entries, err := p.Table.nextEntries(ctx, snap, after)
			if err != nil || len(entries) == 0 {
				return
			}
			for _, entry := range entries {
				seen, visible := entry.seenBy(seat)
				if visible && !yield(seen) {
					return
				}
				after = entry.Seq
			}
		}
	}
}

// nextEntries gives some of a snapshot's entries after a number: from memory if they are there, or else from the store.
func (t *Table) nextEntries(ctx context.Context, snap *snapshot, after int) ([]Entry, error) {
	for i, entry := range snap.recent {
		if entry.Seq == after+1 {
			return snap.recent[i:], nil
		}
	}
	return t.keeper.Entries(ctx, t.ID, after, snap.record.Seq+1, logPage, false)
}
