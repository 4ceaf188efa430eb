package web

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
)

func TestOddsThatCannotBeWrittenAreNotOfferedAsAFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &Server{lanes: newLanes()}
		s.lanes.slow.running <- struct{}{} // someone else has the slow lane
		r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/dice/odds.csv?q=d2", nil)
		r.SetPathValue("file", "odds.csv")
		w := httptest.NewRecorder()
		if err := s.diceFile(w, r); !errors.Is(err, errBusy) {
			t.Errorf("got %v", err)
		}
		if header := w.Header().Get("Content-Disposition"); header != "" {
			t.Errorf("the error page would be saved: %s", header)
		}
	})
}

func TestEndlessWorkIsTriedInBothLanesAndThenGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLanes()
		var inSlowLane []bool
		err := l.run(t.Context(), func(ctx context.Context) error {
			inSlowLane = append(inSlowLane, len(l.slow.running) == 1)
			<-ctx.Done()
			return ctx.Err()
		})
		if !errors.Is(err, errBusy) || len(inSlowLane) != 2 || inSlowLane[0] || !inSlowLane[1] {
			t.Errorf("got %v, after tries that were in the slow lane: %v", err, inSlowLane)
		}
	})
}
