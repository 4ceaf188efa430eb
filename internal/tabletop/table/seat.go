package table

import (
	"context"
	"crypto/subtle"
	"errors"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/token"
)

// A Seat is one person at a table. A removed seat stays in the table's list, so that no number is used twice.
type Seat struct {
	No      int    `json:"no"` // from 1, which is the referee's
	Name    string `json:"name"`
	Removed bool   `json:"removed,omitempty"`
}

// RefereeSeat is the number of the referee's seat.
const RefereeSeat = 1

// Referee reports if the seat is the referee's.
func (s Seat) Referee() bool { return s.No == RefereeSeat }

// findSeat finds a seat that is not removed, in a table's whole list.
func findSeat(seats []Seat, no int) (Seat, bool) {
	if no < 1 || no > len(seats) || seats[no-1].Removed {
		return Seat{}, false
	}
	return seats[no-1], true
}

// countSeats counts the seats that are not removed.
func countSeats(seats []Seat) int {
	count := 0
	for _, seat := range seats {
		if !seat.Removed {
			count++
		}
	}
	return count
}

// checkSeat refuses a number that the referee gave, if no seat has it.
func (t *Table) checkSeat(no int) error {
	if _, ok := findSeat(t.current.Load().record.Seats, no); !ok {
		return refusal.New(refusal.Invalid, "there is no seat %d", no)
	}
	return nil
}

var errNoSeat = refusal.New(refusal.Unauthorized,
	"that is not, or is no longer, a seat at this table; ask the referee for a link")

// seat gives the seat of someone who holds its token, or refuses them if it is gone.
func (snap *snapshot) seat(no int) (Seat, error) {
	seat, ok := findSeat(snap.record.Seats, no)
	if !ok {
		return Seat{}, errNoSeat
	}
	return seat, nil
}

// CheckInvitation refuses anything but the table's invitation.
func (t *Table) CheckInvitation(invite string) error {
	if subtle.ConstantTimeCompare([]byte(invite), []byte(t.current.Load().record.Invite)) != 1 {
		return forbidden("that invitation is not, or is no longer, good; ask the %s for the new one", t.game.Referee)
	}
	return nil
}

// Join seats a newcomer, and gives their place and token.
func (t *Table) Join(ctx context.Context, invite, typedName string) (Place, string, error) {
	secret := token.New()
	var seat Seat
	_, err := t.takeStep(ctx, newcomer, Request{Type: "join"}, func(s *step) error {
		if err := t.CheckInvitation(invite); err != nil {
			return err
		}
		name, err := cleanName(typedName)
		if err != nil {
			return err
		}
		if countSeats(s.record.Seats) >= maxSeats {
			return refusal.New(refusal.TooMany, "a table has at most %d seats; ask the %s to remove one",
				maxSeats, t.game.Referee)
		}
		seat = Seat{No: len(s.record.Seats) + 1, Name: name}
		s.record.Seats = append(s.record.Seats, seat)
		s.entry.Seat = seat.No
		s.entry.Name = seat.Name
		s.grant = &Grant{Hash: token.Hash(secret), Table: t.ID, Seat: seat.No}
		s.scene.Say(scene.Neutral, "%s joins the table.", seat.Name)
		return nil
	})
	if err != nil {
		return Place{}, "", err
	}
	return Place{Table: t, No: seat.No, tokenHash: token.Hash(secret)}, secret, nil
}

// SitAsReferee gives the referee's place, with a new token. The caller must have checked that the visitor is the host.
func (t *Table) SitAsReferee(ctx context.Context) (Place, string, error) {
	secret, err := t.issueToken(ctx, Grant{Seat: RefereeSeat})
	if err != nil {
		return Place{}, "", err
	}
	return Place{Table: t, No: RefereeSeat, tokenHash: token.Hash(secret)}, secret, nil
}

// issueToken makes a token for a grant's seat, and stores the grant under its hash.
func (t *Table) issueToken(ctx context.Context, grant Grant) (string, error) {
	secret := token.New()
	grant.Hash = token.Hash(secret)
	grant.Table = t.ID
	if err := t.keeper.AddGrant(ctx, grant); err != nil {
		return "", err
	}
	return secret, nil
}

// Sit finds the place that a lasting token is for.
func (h *Hall) Sit(ctx context.Context, secret string) (Place, error) {
	hash := token.Hash(secret)
	if known, ok := h.grants.Load(hash); ok {
		return h.placeOf(ctx, known.(Grant))
	}
	grant, err := h.keeper.Grant(ctx, hash)
	if err != nil {
		return Place{}, noSeatIfMissing(err)
	}
	h.grants.Store(hash, grant)
	return h.placeOf(ctx, grant)
}

// Rejoin trades a one-time token for a place, and a token that lasts.
func (h *Hall) Rejoin(ctx context.Context, once string) (Place, string, error) {
	secret := token.New()
	if err := h.keeper.RedeemGrant(ctx, token.Hash(once), token.Hash(secret)); err != nil {
		return Place{}, "", noSeatIfMissing(err)
	}
	place, err := h.Sit(ctx, secret)
	if err != nil {
		return Place{}, "", err
	}
	return place, secret, nil
}

// placeOf gives the place that a grant is for, if it is still there.
func (h *Hall) placeOf(ctx context.Context, grant Grant) (Place, error) {
	t, err := h.Open(ctx, grant.Table)
	if err != nil {
		return Place{}, noSeatIfMissing(err)
	}
	place := Place{Table: t, No: grant.Seat, tokenHash: grant.Hash}
	if place.Removed() {
		return Place{}, errNoSeat
	}
	return place, nil
}

// IsDead reports if a token that [Hall.Sit] refused with that error will never be good again. Of a table that was
// never here, that cannot be known.
func (h *Hall) IsDead(ctx context.Context, tableID string, refused error) bool {
	if !errors.Is(refused, errNoSeat) {
		return false
	}
	known, err := h.keeper.Knows(ctx, tableID)
	return known && err == nil
}

// noSeatIfMissing gives one answer to an unknown token and to the token of a deleted table.
func noSeatIfMissing(err error) error {
	if errors.Is(err, ErrNotFound) {
		return errNoSeat
	}
	return err
}
