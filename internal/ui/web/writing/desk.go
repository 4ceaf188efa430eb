// Package writing serves an author's page, which follows one book's file as it is saved.
package writing

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/check"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/ui/web/reading"
)

// A Desk watches a book's file. Editors save in many ways, and looking a few times a second catches them all.
type Desk struct {
	path  string
	shelf reading.Single

	mu      sync.Mutex
	now     proof
	changed chan struct{} // closed when now changes
}

// A proof is what is known of one reading of the file.
type proof struct {
	Version, Reading int // count every change to the proof, and every reading of the file
	Report           *check.Report
	Unreadable       string
	Playable         *book.Edition // the last that had no errors of form
	Crowd            solve.Crowd
	Crowded          int // the reading that the crowd played
	Heroes           map[string]solve.Result
	Working          bool
}

// Open reads a book, and follows it until ctx ends.
func Open(ctx context.Context, path string) (*Desk, error) {
	d := &Desk{path: path, changed: make(chan struct{})}
	d.shelf = reading.Single{Notebook: &reader.Notebook{Leaves: &reader.LooseLeaves{}}, Edition: d.edition}
	stop := d.read(ctx)
	stamp := d.stamp()
	if p, _ := d.proof(); p.Unreadable != "" {
		return nil, fmt.Errorf("%s; rollbook new starts a book", p.Unreadable)
	}
	go func() {
		for tick := time.Tick(200 * time.Millisecond); ctx.Err() == nil; <-tick {
			if now := d.stamp(); now != stamp {
				stop()
				stamp, stop = now, d.read(ctx)
			}
		}
	}()
	return d, nil
}

func (d *Desk) stamp() string {
	if p, _ := d.proof(); p.Report != nil {
		return book.Stamp(d.path, p.Report.Draft.Pictures)
	}
	return book.Stamp(d.path, nil)
}

func (d *Desk) proof() (proof, <-chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.now, d.changed
}

// amend changes the proof, unless ctx has ended because the file was saved again.
func (d *Desk) amend(ctx context.Context, change func(*proof)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if ctx.Err() == nil {
		change(&d.now)
		d.now.Version++
		close(d.changed)
		d.changed = make(chan struct{})
	}
}

// read makes the quick checks, and starts the slow ones. It gives a function that stops those.
func (d *Desk) read(ctx context.Context) context.CancelFunc {
	ctx, stop := context.WithCancel(ctx)
	r, err := check.Read(d.path)
	d.amend(ctx, func(p *proof) {
		if p.Reading, p.Working, p.Unreadable = p.Reading+1, false, ""; err != nil {
			p.Unreadable = err.Error()
		} else if p.Report, p.Heroes = r, map[string]solve.Result{}; r.Edition != nil {
			p.Playable, p.Working = r.Edition, true
			go d.study(ctx, r)
		}
	})
	return stop
}

func (d *Desk) study(ctx context.Context, r *check.Report) {
	crowd := solve.SendCrowd(ctx, r.Draft)
	d.amend(ctx, func(p *proof) { p.Crowd, p.Crowded = crowd, p.Reading })
	learn := func(p *proof, results ...solve.Result) {
		p.Heroes = maps.Clone(p.Heroes) // a page may be reading the old one
		for _, result := range results {
			p.Heroes[result.Hero] = result
		}
	}
	deep, results, _ := r.Play(ctx, solve.New(r.Draft), func(s *solve.Solution) { d.amend(ctx, func(p *proof) { learn(p, s.Result) }) })
	d.amend(ctx, func(p *proof) {
		learn(p, results...)
		p.Report, p.Working = deep, false
	})
}

func (d *Desk) edition() (*book.Edition, string) {
	switch p, _ := d.proof(); {
	case p.Playable == nil:
		return nil, "the book can be played once its errors are mended"
	case p.Report.Edition == nil:
		return p.Playable, "See the findings."
	default:
		return p.Playable, ""
	}
}
