package tables

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

const (
	heartbeat    = 25 * time.Second // keeps proxies from closing a quiet stream
	writeTimeout = 10 * time.Second // a client that takes nothing for so long is dropped, and catches up later
	maxStreams   = 100              // for one seat
)

// stream sends each entry that the seat may see as a server-sent event, until the client goes or the seat is removed.
func (p *Pages) stream(w http.ResponseWriter, r *http.Request, place table.Place) error {
	seat := table.Place{Table: place.Table, No: place.No} // whichever of its tokens was used
	if !p.streams.add(seat) {
		return refusal.New(refusal.TooMany, "this seat is open on more than %d screens; close some", maxStreams)
	}
	defer p.streams.remove(seat)

	events := eventStream{w: w, control: http.NewResponseController(w), lastSent: resumePoint(r, place)}
	err := events.start()
	for err == nil && r.Context().Err() == nil && !place.Removed() {
		err = events.sendForOneHeartbeat(r.Context(), place)
	}
	return nil // a write fails when the client has gone, and then there is nobody to tell
}

// latestStep gives the number of the table's last step, for a window that asks now and then in place of a stream.
func latestStep(w http.ResponseWriter, _ *http.Request, place table.Place) error {
	w.Header().Set("Cache-Control", "no-store")
	return writeJSON(w, http.StatusOK, place.Table.Seq())
}

// resumePoint gives the last entry that the client has. If it names none that there is, it gets only what is new.
func resumePoint(r *http.Request, place table.Place) int {
	newest := place.Table.Seq()
	after := numberOr(cmp.Or(r.Header.Get("Last-Event-ID"), r.FormValue("after")), newest)
	if after < 0 || after > newest {
		return newest
	}
	return after
}

// An eventStream writes server-sent events to one client.
type eventStream struct {
	w        http.ResponseWriter
	control  *http.ResponseController
	lastSent int // the number of the last entry that the client has
}

func (s *eventStream) start() error {
	s.w.Header().Set("Content-Type", "text/event-stream")
	s.w.Header().Set("Cache-Control", "no-store")
	s.w.Header().Set("X-Accel-Buffering", "no")
	_ = s.control.SetReadDeadline(time.Time{}) // the server's own would end the stream
	return s.send("retry: 1000\n\n")
}

// sendForOneHeartbeat sends entries as they come, and at the end of the heartbeat a comment.
func (s *eventStream) sendForOneHeartbeat(ctx context.Context, place table.Place) error {
	ctx, cancel := context.WithTimeout(ctx, heartbeat)
	defer cancel()
	for entry := range place.Follow(ctx, s.lastSent) {
		data, _ := json.Marshal(entry) // entries are plain data
		if err := s.send("id: %d\ndata: %s\n\n", entry.Seq, data); err != nil {
			return err
		}
		s.lastSent = entry.Seq
	}
	return s.send(": still here\n\n")
}

func (s *eventStream) send(format string, args ...any) error {
	_ = s.control.SetWriteDeadline(time.Now().Add(writeTimeout)) // not every writer has deadlines
	if _, err := fmt.Fprintf(s.w, format, args...); err != nil {
		return err
	}
	return s.control.Flush()
}

// streamCounts counts the streams that are open for each seat. The zero value is ready to use.
type streamCounts struct {
	mu   sync.Mutex
	open map[table.Place]int
}

// add counts one more, and reports if there was room for it.
func (c *streamCounts) add(place table.Place) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[place] >= maxStreams {
		return false
	}
	if c.open == nil {
		c.open = map[table.Place]int{}
	}
	c.open[place]++
	return true
}

func (c *streamCounts) remove(place table.Place) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.open[place]--
	if c.open[place] == 0 {
		delete(c.open, place)
	}
}
