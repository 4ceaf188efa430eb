package table_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"github.com/rollbook/rollbook/internal/refusal"
)

func TestPlayersCanWriteABurstOf32MBAndThen600BytesASecond(t *testing.T) {
	referee, _, _ := newTable(t)
	limiter := referee.Place.Table.PlayerWrites()
	start := time.Now().Add(time.Hour) // by when the players' joining is paid for
	for _, test := range []struct {
		after   time.Duration
		bytes   int
		allowed bool
	}{
		{0, 32 << 20, true},
		{0, 1, false},
		{time.Second, 601, false},
		{time.Second, 600, true}, // what was refused has cost nothing
		{1000 * time.Hour, 32 << 20, true},
		{1000 * time.Hour, 1, false}, // a long wait saves up no more than one burst
	} {
		if limiter.AllowN(start.Add(test.after), test.bytes) != test.allowed {
			t.Errorf("%d bytes after %v: want allowed to be %v", test.bytes, test.after, test.allowed)
		}
	}
}

func TestPlayersShareOneAllowanceAndTheRefereeNeedsNone(t *testing.T) {
	referee, ann, bob := newTable(t)
	referee.Place.Table.SetPlayerWrites(rate.NewLimiter(0, 5000)) // which never fills again
	long := fmt.Sprintf(`{"type":"say","text":%q}`, strings.Repeat("a", 2000))
	ann.Do("%s", long)
	referee.Do("%s", long)
	bob.Do("%s", long)
	_, err := ann.Try("%s", long)
	refused(t, err, refusal.TooMany, "too much too quickly")
	referee.Do("%s", long)
	equal(t, "the next step", ann.Do(`{"type":"say","text":"Short."}`), 8)
}

func TestAStateThatIsTooLargeCanOnlyShrink(t *testing.T) {
	referee, _, _ := newTable(t)
	megabyte := strings.Repeat("a", 1<<20)
	referee.Refused("this table is full", `{"type":"plot","text":%q}`, megabyte)

	file := export(t, referee)
	file.State = json.RawMessage(fmt.Sprintf(`{"game":{"plot":%q}}`, megabyte+"aa"))
	full := importTable(t, referee, file)
	full.Refused("this table is full", `{"type":"make"}`)
	full.Do(`{"type":"say","text":"This changes no state."}`)
	full.Do(`{"type":"plot","text":%q}`, megabyte)
	equal(t, "the plot's length", len(full.State().Plot), 1<<20)
}

func TestATableHasAtMost200Seats(t *testing.T) {
	referee, _, _ := newTable(t)
	for range 197 {
		referee.Invite("Another")
	}
	_, _, err := referee.Place.Table.Join(t.Context(), referee.View().Invite, "One too many")
	refused(t, err, refusal.TooMany, "at most 200 seats")

	referee.Do(`{"type":"remove-seat","seat":2}`)
	equal(t, "the seat that takes a removed one's room", referee.Invite("Another").Place.No, 201)
	_, _, err = referee.Place.Table.Join(t.Context(), referee.View().Invite, "One too many")
	refused(t, err, refusal.TooMany, "at most 200 seats")
}
