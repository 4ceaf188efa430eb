package table

import (
	"fmt"
	"slices"
)

// A View is what one seat may see of a table whose state is an S and whose pack is a P.
type View[S, P any] struct {
	ID    string  `json:"id"`
	Rules string  `json:"rules"`
	Name  string  `json:"name"`
	Seq   int     `json:"seq"`
	Me    Seat    `json:"me"`
	Seats []Seat  `json:"seats"` // those that are not removed
	State *S      `json:"state"` // the viewer's own copy
	Pack  *P      `json:"-"`
	Log   []Entry `json:"-"` // the last entries

	Memory  Memory  `json:"memory,omitzero"`
	Gallery Gallery `json:"gallery,omitzero"`

	// The referee's alone.
	Invite   string `json:"invite,omitempty"`
	Notes    string `json:"notes,omitempty"`
	PackFile string `json:"packFile,omitempty"` // of the lowest pack that was uploaded
}

// SeatName gives a seat's name, or "no player" if it is gone.
func (v View[S, P]) SeatName(no int) string {
	for _, seat := range v.Seats {
		if seat.No == no {
			return seat.Name
		}
	}
	return "no player"
}

// View gives a table of this game as a seat may see it.
func (r *Rules[S, P]) View(p Place) (View[S, P], error) {
	snap := p.Table.current.Load()
	seat, err := snap.seat(p.No)
	if err != nil {
		return View[S, P]{}, err
	}
	typed, ok := snap.contents.(*gameContents[S, P])
	if !ok {
		return View[S, P]{}, fmt.Errorf("the table plays %s, not %s", snap.record.Rules, r.ID)
	}
	return typed.view(snap, seat)
}

// AnyView gives the seat's [View] whatever the game is, for a caller that only writes it as JSON.
func (p Place) AnyView() (any, error) {
	snap := p.Table.current.Load()
	seat, err := snap.seat(p.No)
	if err != nil {
		return nil, err
	}
	return snap.contents.anyView(snap, seat)
}

func (c *gameContents[S, P]) view(snap *snapshot, seat Seat) (View[S, P], error) {
	doc, err := c.shared()
	if err != nil {
		return View[S, P]{}, err
	}
	view := View[S, P]{
		ID:      snap.record.ID,
		Rules:   snap.record.Rules,
		Name:    snap.record.Name,
		Seq:     snap.record.Seq,
		Me:      seat,
		Seats:   slices.DeleteFunc(slices.Clone(snap.record.Seats), func(s Seat) bool { return s.Removed }),
		State:   clone(doc.Game),
		Log:     allSeenBy(seat, snap.recent),
		Memory:  doc.Memory.seenBy(seat),
		Gallery: doc.Gallery.seenBy(seat),
	}
	if !seat.Referee() {
		view.Pack = c.rules.Hide(view.State, c.pack, seat)
		return view, nil
	}
	view.Pack = c.pack
	view.Invite = snap.record.Invite
	view.Notes = doc.Notes
	view.PackFile = snap.stack.lowest().File
	return view, nil
}
