package web

import (
	"context"
	"errors"
	"time"
)

// lanes keep heavy sums from holding anyone else up. Work gets a moment in the quick lane, and if that is not enough it
// starts again in the slow lane, which takes one job at a time.
type lanes struct{ quick, slow chan struct{} }

func newLanes() lanes { return lanes{make(chan struct{}, 4), make(chan struct{}, 1)} }

const (
	quickTime = 50 * time.Millisecond
	slowTime  = 4 * time.Second // for the queue, and again for the work
)

var errBusy = errors.New("the server has no time for this just now; try again, or use the command line")

func (l lanes) run(ctx context.Context, work func(context.Context) error) error {
	if err := inLane(ctx, l.quick, quickTime, work); !errors.Is(err, errBusy) {
		return err
	}
	return l.slowly(ctx, work)
}

func (l lanes) slowly(ctx context.Context, work func(context.Context) error) error {
	return inLane(ctx, l.slow, slowTime, work)
}

func inLane(ctx context.Context, lane chan struct{}, limit time.Duration, work func(context.Context) error) error {
	select {
	case lane <- struct{}{}:
		defer func() { <-lane }()
	case <-time.After(slowTime):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := work(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return errBusy
}
