package table

import (
	"context"
	"iter"
	"slices"
)

// A View is what one seat may see of a table.
type View struct {
	ID    string  `json:"id"`
	Rules string  `json:"rules"`
	Name  string  `json:"name"`
	Seq   int     `json:"seq"`
	Me    Seat    `json:"me"`
	Seats []Seat  `json:"seats"`
	State any     `json:"state"`
	Pack  any     `json:"-"`
	Log   []Entry `json:"-"` // the last entries

	// The referee's alone.
	Invite   string `json:"invite,omitempty"`
	Notes    string `json:"notes,omitempty"`
	PackFile string `json:"packFile,omitempty"`
}

// View gives the table as the seat may see it now.
func (p Place) View() (View, error) {
	m := p.now.Load()
	me, err := m.seat(p.No)
	if err != nil {
		return View{}, err
	}
	d, err := m.decoded()
	if err != nil {
		return View{}, err
	}
	v := View{ID: p.ID, Rules: m.Rules, Name: m.Name, Seq: m.Seq, Me: me, State: clone(d.Game), Pack: m.pack, Log: allSeenBy(me, m.recent)}
	if v.Seats = slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return s.Removed }); me.Referee() {
		v.Invite, v.Notes, v.PackFile = m.Invite, d.Notes, m.source.File
	} else {
		v.Pack = p.game.Hide(v.State, m.pack, me)
	}
	return v, nil
}

// SeatName gives a seat's name, even if it is gone.
func (v View) SeatName(no int) string {
	if i := slices.IndexFunc(v.Seats, func(s Seat) bool { return s.No == no }); i >= 0 {
		return v.Seats[i].Name
	}
	return "no player"
}

// logPage is the most entries in one answer.
const logPage = 500

// Log gives the first entries that the seat may see after a number, and reports if there are more.
func (p Place) Log(ctx context.Context, after int) (entries []Entry, more bool, err error) {
	me, err := p.now.Load().seat(p.No)
	if err != nil {
		return nil, false, err
	}
	entries = []Entry{}
	for e, err := range p.entries(ctx, after) {
		if err != nil {
			return nil, false, err
		}
		if e, seen := e.seenBy(me); seen && len(entries) == logPage {
			return entries, true, nil
		} else if seen {
			entries = append(entries, e)
		}
	}
	return entries, false, nil
}

// Earlier gives what the seat may see of a page of entries before a number, and the number of the first on that page.
func (p Place) Earlier(ctx context.Context, before int) ([]Entry, int, error) {
	me, err := p.now.Load().seat(p.No)
	if err != nil {
		return nil, 0, err
	}
	page, err := p.hall.keeper.Entries(ctx, p.ID, 0, before, 100, true)
	if len(page) == 0 {
		return nil, 0, err
	}
	return allSeenBy(me, page), page[0].Seq, nil
}

// Follow yields the entries that the seat may see after a number, and then each new one, until ctx ends or the seat is
// removed. A follower that is slow only falls behind, and holds nobody up.
func (p Place) Follow(ctx context.Context, after int) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for {
			m := p.now.Load()
			me, err := m.seat(p.No)
			if err != nil {
				return
			}
			entries := m.recent
			if after < entries[0].Seq-1 {
				if entries, err = p.hall.keeper.Entries(ctx, p.ID, after, m.Seq+1, logPage, false); err != nil || len(entries) == 0 {
					return
				}
			}
			for _, e := range entries {
				if seen, ok := e.seenBy(me); e.Seq > after && ok && !yield(seen) {
					return
				}
				after = max(after, e.Seq)
			}
			if after >= m.Seq {
				select {
				case <-m.passed:
				case <-ctx.Done():
					return
				}
			}
		}
	}
}
