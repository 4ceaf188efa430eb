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
	"github.com/rollbook/rollbook/internal/token"
	"github.com/rollbook/rollbook/internal/ui/web/reading"
)

// A Desk watches a book's file. Editors save in many ways, and looking a few times a second catches them all.
type Desk struct {
	path  string
	shelf reading.Single

	mu  sync.Mutex
	now status
}

// A status is what is known of the file as it was last read.
type status struct {
	Run     string // is new each time the command starts, as the counts then begin again
	Version int    // counts every change to the status
	Reading int    // counts every reading of the file

	Unreadable string // why the file cannot be read, or ""
	Report     *check.Report
	Playable   *book.Edition // the last that had no errors of form

	Working bool // the slow checks are under way
	Crowd   solve.Crowd
	Crowded int                     // the reading that the crowd played
	Results map[string]solve.Result // by hero
}

// Stamp differs from that of any other status.
func (s status) Stamp() string { return fmt.Sprint(s.Run, "-", s.Version) }

const lookInterval = 200 * time.Millisecond

// Open reads a book, and follows it until ctx ends.
func Open(ctx context.Context, path string) (*Desk, error) {
	d := &Desk{path: path, now: status{Run: token.ID()}}
	d.shelf = reading.Single{Notebook: &reader.Notebook{Texts: &reader.Memory{}}, Edition: d.edition}
	stop := d.read(ctx)
	stamp := d.stamp()
	if s := d.status(); s.Unreadable != "" {
		return nil, fmt.Errorf("%s; rollbook new starts a book", s.Unreadable)
	}
	go func() {
		for tick := time.Tick(lookInterval); ctx.Err() == nil; <-tick {
			if now := d.stamp(); now != stamp {
				stop()
				stamp = now
				stop = d.read(ctx)
			}
		}
	}()
	return d, nil
}

func (d *Desk) stamp() string {
	if s := d.status(); s.Report != nil {
		return book.Stamp(d.path, s.Report.Draft.Pictures)
	}
	return book.Stamp(d.path, nil)
}

func (d *Desk) status() status {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.now
}

// update changes the status, unless ctx has ended because the file was saved again.
func (d *Desk) update(ctx context.Context, change func(*status)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	change(&d.now)
	d.now.Version++
}

// read makes the quick checks, and starts the slow ones. It gives a function that stops those.
func (d *Desk) read(ctx context.Context) context.CancelFunc {
	ctx, stop := context.WithCancel(ctx)
	report, err := check.Read(d.path)
	d.update(ctx, func(s *status) {
		s.Reading++
		s.Working = false
		if err != nil {
			s.Unreadable = err.Error()
			return
		}
		s.Unreadable = ""
		s.Report = report
		s.Results = map[string]solve.Result{}
		if report.Edition != nil {
			s.Playable = report.Edition
			s.Working = true
			go d.study(ctx, report)
		}
	})
	return stop
}

// study makes the slow checks, and shows each hero's result as it comes.
func (d *Desk) study(ctx context.Context, report *check.Report) {
	crowd := solve.SendCrowd(ctx, report.Draft)
	d.update(ctx, func(s *status) {
		s.Crowd = crowd
		s.Crowded = s.Reading
	})
	deep, results, _ := report.Play(ctx, solve.New(report.Draft), func(solution *solve.Solution) {
		d.update(ctx, func(s *status) { s.learn(solution.Result) })
	})
	d.update(ctx, func(s *status) {
		s.learn(results...)
		s.Report = deep
		s.Working = false
	})
}

func (s *status) learn(results ...solve.Result) {
	s.Results = maps.Clone(s.Results) // a page may be reading the old one
	for _, result := range results {
		s.Results[result.Hero] = result
	}
}

func (d *Desk) edition() (*book.Edition, string) {
	s := d.status()
	switch {
	case s.Playable == nil:
		return nil, "the book can be played once its errors are mended"
	case s.Report.Edition == nil:
		return s.Playable, "See the findings."
	}
	return s.Playable, ""
}
