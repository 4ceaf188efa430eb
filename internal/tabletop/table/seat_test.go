package table_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/tabletop/tabletest"
)

const noSeat = "is no longer, a seat"

func TestNewcomersAreSeatedInOrderAndTheirTokensFindTheirSeats(t *testing.T) {
	referee, ann, _ := newTable(t)
	cy := referee.Invite("  Cy\n\x07the  Third ")
	want := []table.Seat{{No: 1, Name: "Umpire"}, {No: 2, Name: "Ann"}, {No: 3, Name: "Bob"}}
	want = append(want, table.Seat{No: 4, Name: "Cy the Third"})
	equal(t, "the seats", ann.View().Seats, want)
	ann.Sees(4, "Cy the Third joins the table.")
	for _, p := range []person{referee, ann, cy} {
		place, err := referee.Hall.Sit(t.Context(), p.Token)
		if err != nil || place != p.Place {
			t.Errorf("seat %d's token gave seat %d, %v", p.Place.No, place.No, err)
		}
	}
	_, err := referee.Hall.Sit(t.Context(), "made up")
	refused(t, err, refusal.Unauthorized, noSeat)
}

func TestJoiningNeedsTheNewestInvitationAndAName(t *testing.T) {
	referee, ann, _ := newTable(t)
	old, err := referee.Place.Invitation()
	must(t, err)
	for _, name := range []string{" ", strings.Repeat("a", 81)} {
		_, _, err = referee.Place.Table.Join(t.Context(), old, name)
		refused(t, err, refusal.Invalid, "from 1 to 80 characters")
	}
	referee.Do(`{"type":"renew-invitation"}`)
	_, _, err = referee.Place.Table.Join(t.Context(), old, "Late")
	refused(t, err, refusal.Forbidden, "ask the Umpire for the new one")
	equal(t, "the next seat", referee.Invite("Cy").Place.No, 4)
	_, err = ann.Place.Invitation()
	refused(t, err, refusal.Forbidden, "only the Umpire")
}

func TestALinkWorksOnceAndOnlyForRejoining(t *testing.T) {
	referee, ann, _ := newTable(t)
	ctx := t.Context()
	_, err := ann.Place.Link(ctx, 1)
	refused(t, err, refusal.Forbidden, "only the Umpire")
	_, err = referee.Place.Link(ctx, 4)
	refused(t, err, refusal.Invalid, "there is no seat 4")

	link, err := referee.Place.Link(ctx, 2)
	must(t, err)
	_, err = referee.Hall.Sit(ctx, link)
	refused(t, err, refusal.Unauthorized, noSeat)
	_, lasting, err := referee.Hall.Rejoin(ctx, link)
	must(t, err)
	place, err := referee.Hall.Sit(ctx, lasting)
	must(t, err)
	equal(t, "the seat", place.Seat(), table.Seat{No: 2, Name: "Ann"})
	for _, notALink := range []string{link, lasting} {
		_, _, err = referee.Hall.Rejoin(ctx, notALink)
		refused(t, err, refusal.Unauthorized, noSeat)
	}
}

func TestARemovedSeatCanDoNothingAndItsNumberIsNotUsedAgain(t *testing.T) {
	referee, ann, bob := newTable(t)
	_, err := referee.Hall.Sit(t.Context(), ann.Token) // so that the hall remembers it
	must(t, err)
	referee.Refused("the referee's seat cannot be removed", `{"type":"remove-seat","seat":1}`)
	bob.Sees(referee.Do(`{"type":"remove-seat","seat":2}`), "Ann leaves the table.")
	referee.Refused("there is no seat 2", `{"type":"remove-seat","seat":2}`)
	referee.Refused("there is no seat 2", `{"type":"make","seat":2}`)

	ann.Refused(noSeat, `{"type":"say","text":"Hello"}`)
	_, err = referee.Hall.Sit(t.Context(), ann.Token)
	refused(t, err, refusal.Unauthorized, noSeat)
	_, err = ann.Place.AnyView()
	refused(t, err, refusal.Unauthorized, noSeat)
	_, _, err = ann.Place.Log(t.Context(), 0)
	refused(t, err, refusal.Unauthorized, noSeat)

	equal(t, "the seats", bob.View().Seats, []table.Seat{{No: 1, Name: "Umpire"}, {No: 3, Name: "Bob"}})
	equal(t, "the name of seat 2", bob.View().SeatName(2), "no player")
	equal(t, "the next seat", referee.Invite("Cy").Place.No, 4)
}

func TestOnlyTheRefereeActsForAnotherSeat(t *testing.T) {
	referee, ann, bob := newTable(t)
	ann.Refused("only the referee can act for another seat", `{"type":"make","seat":3}`)
	id := referee.Make(`{"type":"make","seat":3}`)
	ann.Refused("that counter is not yours to play", `{"type":"add","who":%d,"amount":1}`, id)
	bob.Do(`{"type":"add","who":%d,"amount":2}`, id)
	referee.Do(`{"type":"add","who":%d,"amount":4}`, id)
	equal(t, "the counter", *referee.State().Counters[id], counter{Seat: 3, Value: 6})
}

func TestADeletedTableSeatsNobody(t *testing.T) {
	referee, ann, _ := newTable(t)
	id := referee.Place.Table.ID
	must(t, referee.Hall.Delete(t.Context(), id))
	equal(t, "removed", ann.Place.Removed(), true)
	_, err := referee.Hall.Sit(t.Context(), referee.Token)
	refused(t, err, refusal.Unauthorized, noSeat)
	_, err = referee.Hall.Open(t.Context(), id)
	if !errors.Is(err, table.ErrNotFound) {
		t.Errorf("opening it gave %v", err)
	}
}

func TestSigningOutEndsASeatsTokensAndLinksForGood(t *testing.T) {
	db := newStore(t)
	ctx := t.Context()
	referee := tabletest.NewTable(t, db, counting)
	ann, bob := referee.Invite("Ann"), referee.Invite("Bob")
	_, err := referee.Hall.Sit(ctx, ann.Token) // so that the hall remembers it
	must(t, err)
	link, err := referee.Place.Link(ctx, 2)
	must(t, err)
	refused(t, bob.Place.SignOut(ctx, 2, false), refusal.Forbidden, "only the Umpire")
	refused(t, referee.Place.SignOut(ctx, 9, false), refusal.Invalid, "there is no seat 9")

	must(t, referee.Place.SignOut(ctx, 2, false))
	ann.Refused(noSeat, `{"type":"say","text":"This was on its way."}`)
	for _, hall := range []*table.Hall{referee.Hall, reopen(t, db, referee).Hall} {
		_, err = hall.Sit(ctx, ann.Token)
		refused(t, err, refusal.Unauthorized, noSeat)
		_, _, err = hall.Rejoin(ctx, link)
		refused(t, err, refusal.Unauthorized, noSeat)
	}
	bob.Do(`{"type":"say","text":"Still here."}`)
	equal(t, "the name of seat 2", bob.View().SeatName(2), "Ann")
}

func TestSigningOutCanKeepTheNewestLinkBeforeOrAfterItIsUsed(t *testing.T) {
	for _, usedFirst := range []bool{true, false} {
		referee, lost, _ := newTable(t)
		link, err := referee.Place.Link(t.Context(), 2)
		must(t, err)
		if !usedFirst {
			must(t, referee.Place.SignOut(t.Context(), 2, true))
		}
		place, token, err := referee.Hall.Rejoin(t.Context(), link)
		must(t, err)
		if usedFirst {
			must(t, referee.Place.SignOut(t.Context(), 2, true))
		}
		lost.Refused(noSeat, `{"type":"say","text":"Finders keepers."}`)
		lost.At(place, token).Do(`{"type":"say","text":"I am back."}`)
	}
}

func TestARefereeWhoSignsTheirOwnSeatOutStaysIn(t *testing.T) {
	referee, _, _ := newTable(t)
	lost, _, err := referee.Place.Table.SitAsReferee(t.Context())
	must(t, err)
	must(t, referee.Place.SignOut(t.Context(), table.RefereeSeat, false))
	referee.Do(`{"type":"say","text":"Still here."}`)
	refused(t, lost.SignOut(t.Context(), table.RefereeSeat, false), refusal.Unauthorized, noSeat)
}

// A slowKeeper waits, once it has read a table, until it is told to go on.
type slowKeeper struct {
	table.Keeper
	slowID        string
	hasRead, goOn chan struct{}
}

func (k slowKeeper) Table(ctx context.Context, id string) (table.Record, table.Stack, error) {
	record, pack, err := k.Keeper.Table(ctx, id)
	if id == k.slowID {
		close(k.hasRead)
		<-k.goOn
	}
	return record, pack, err
}

func TestATableThatIsSlowToOpenHoldsUpNoOtherAndStaysDeleted(t *testing.T) {
	db := newStore(t)
	slow := tabletest.NewTable(t, db, counting).Place.Table.ID
	other := tabletest.NewTable(t, db, counting).Place.Table.ID
	keeper := slowKeeper{Keeper: db, slowID: slow, hasRead: make(chan struct{}), goOn: make(chan struct{})}
	hall := table.NewHall(keeper, counting.Game())
	opened := make(chan error)
	go func() {
		_, err := hall.Open(t.Context(), slow)
		opened <- err
	}()
	<-keeper.hasRead
	_, err := hall.Open(t.Context(), other)
	must(t, err)
	must(t, hall.Delete(t.Context(), slow))
	close(keeper.goOn)
	if err := <-opened; !errors.Is(err, table.ErrNotFound) {
		t.Errorf("opening the deleted table gave %v", err)
	}
}
