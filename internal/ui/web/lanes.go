package web

import (
	"context"
	"errors"
	"time"
)

// lanes keep one visitor's heavy computation from holding up the others. Work first gets a short time in the quick
// lane, which runs several jobs at once. If that is not enough, it starts again in the slow lane, which runs one.
type lanes struct{ quick, slow lane }

// A lane runs a limited number of jobs at once, each for a limited time.
type lane struct {
	running   chan struct{} // holds one value for each job that runs
	timeLimit time.Duration
}

func newLanes() lanes {
	return lanes{
		quick: lane{running: make(chan struct{}, 4), timeLimit: 50 * time.Millisecond},
		slow:  lane{running: make(chan struct{}, 1), timeLimit: 4 * time.Second},
	}
}

// maxLaneWait is how long a job waits for its turn in a lane.
const maxLaneWait = 4 * time.Second

var errBusy = errors.New("the server has no time for this just now; try again, or use the command line")

// run runs work, perhaps twice. The work must stop when its context ends.
func (l lanes) run(ctx context.Context, work func(context.Context) error) error {
	err := l.quick.run(ctx, work)
	if errors.Is(err, errBusy) {
		return l.runSlow(ctx, work)
	}
	return err
}

// runSlow is for work that cannot be stopped early, and so must stay out of the quick lane.
func (l lanes) runSlow(ctx context.Context, work func(context.Context) error) error {
	return l.slow.run(ctx, work)
}

// run gives errBusy if the wait for a turn, or the work, takes too long.
func (l lane) run(ctx context.Context, work func(context.Context) error) error {
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
	case <-time.After(maxLaneWait):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, l.timeLimit)
	defer cancel()
	err := work(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return errBusy
	}
	return err
}
