// Package check tells an author where a book breaks. [Read] needs only the text. [Report.Play] searches every game.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Finding is one fault. Its message ends with the remedy.
type Finding struct {
	Kind     string   `json:"kind"`
	Severity string   `json:"severity"`
	Line     int      `json:"line"`
	Section  string   `json:"section"`
	Message  string   `json:"message"`
	Heroes   []string `json:"heroes,omitempty"` // who meets it; the route is the first's
	Route    []string `json:"route,omitempty"`

	Game *play.Game `json:"-"` // as the route leaves it
}

// The kinds that neither the parser nor the solver names.
const (
	syntax         = "syntax"
	unreachable    = "unreachable"
	missingOutcome = "missing-outcome"
	neverSet       = "never-set"
	neverOpen      = "never-open"
	unwinnable     = "unwinnable"
)

// warnings are the kinds that spoil no reader's game.
var warnings = []string{unreachable, neverSet, neverOpen, string(solve.Farming), string(solve.EndlessFight)}

// A Report is what is known of a book.
type Report struct {
	Sections int       `json:"sections"`
	Findings []Finding `json:"findings"`
	// Deep reports if every game was searched. Unchecked says what was not, and why.
	Deep      bool     `json:"deep"`
	Unchecked []string `json:"unchecked,omitempty"`

	Edition *book.Edition `json:"-"` // nil if the book cannot be played
	Draft   *book.Book    `json:"-"` // as much as could be read
}

// Read reads a book's file and makes the checks that need no play. It fails only if the file cannot be read.
func Read(path string) (*Report, error) {
	e, draft, err := systems.All.LoadDraft(path)
	if err == nil {
		return Of(e), nil
	}
	problems, faulty := errors.AsType[source.Problems](err)
	if !faulty {
		return nil, err
	}
	r := &Report{Unchecked: []string{"The checks that depend on play wait until the book has no errors of form."}}
	r.Draft = draft
	for _, p := range problems {
		r.add(cmp.Or(p.Kind, syntax), r.Draft.SectionAt(p.Line), p.Line, "%s", p.Message)
	}
	if problems.CutShort() { // the sections that were not read would all seem to lead nowhere
		r.Sections = len(draft.Sections())
		return r, nil
	}
	r.structure()
	return r, nil
}

// Of makes the checks that need no play, on a book that has loaded.
func Of(e *book.Edition) *Report {
	r := &Report{Edition: e, Draft: e.Book, Findings: []Finding{}}
	r.structure()
	return r
}

// add adds a finding, and gives it so that more can be filled in. s is nil for a line outside any section.
func (r *Report) add(kind string, s *book.Section, line int, format string, args ...any) *Finding {
	f := Finding{Kind: kind, Severity: "error", Line: line, Message: fmt.Sprintf(format, args...)}
	if s != nil {
		f.Section = s.Name
	}
	if slices.Contains(warnings, kind) {
		f.Severity = "warning"
	}
	r.Findings = append(r.Findings, f)
	return &r.Findings[len(r.Findings)-1]
}

// Summary counts the sections and the findings.
func (r *Report) Summary() string {
	return prose.Count(r.Sections, "section") + ", " + prose.Count(len(r.Findings), "finding") + "."
}

func (r *Report) sort() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return a.Line - b.Line })
}

// list joins some words for a message, and cuts a long list short.
func list(words []string) string {
	const most = 18
	if len(words) > most {
		words = append(slices.Clone(words[:most]), fmt.Sprint(len(words)-most, " more"))
	}
	return prose.List(words, "and")
}
