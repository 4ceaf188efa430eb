package tables

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

const (
	heartbeat    = 25 * time.Second // keeps proxies from closing a quiet stream
	writeTimeout = 10 * time.Second // a client that takes nothing for so long is dropped, and catches up later
	maxStreams   = 100              // for one seat
)

// stream sends each entry that the seat may see as a server-sent event.
func (p *Pages) stream(w http.ResponseWriter, r *http.Request, place table.Place) error {
	count, _ := p.streams.LoadOrStore(place, new(atomic.Int32))
	defer count.(*atomic.Int32).Add(-1)
	if count.(*atomic.Int32).Add(1) > maxStreams {
		return refusal.New(refusal.TooMany, "this seat is open on more than %d screens; close some", maxStreams)
	}
	after, err := strconv.Atoi(cmp.Or(r.Header.Get("Last-Event-ID"), r.FormValue("after")))
	if err != nil || after < 0 || after > place.Seq() {
		after = place.Seq()
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Time{}) // the server's own would end the stream
	send := func(format string, args ...any) bool {
		_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
		_, err := fmt.Fprintf(w, format, args...)
		return err == nil && control.Flush() == nil
	}
	for open := send("retry: 1000\n\n"); open && r.Context().Err() == nil && place.Seat().No != 0; open = open && send(": still here\n\n") {
		ctx, cancel := context.WithTimeout(r.Context(), heartbeat)
		for e := range place.Follow(ctx, after) {
			data, _ := json.Marshal(e) // entries are plain data
			if after, open = e.Seq, send("id: %d\ndata: %s\n\n", e.Seq, data); !open {
				break
			}
		}
		cancel()
	}
	return nil
}
