package source

import (
	"fmt"
	"slices"
	"strings"
)

// A Problem is one fault in a file. Its message says what was seen and what to type.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Kind    string `json:"kind,omitempty"` // set where a checker must tell it from a plain fault of syntax
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message) }

// Problems is every fault in a file, in order of line.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// maxProblems keeps a file of the wrong kind from burying its first errors, and bounds the search for suggestions.
const maxProblems = 500

// A Report collects the problems of one file.
type Report struct {
	File     string
	problems Problems
}

// Add notes a problem.
func (r *Report) Add(line int, format string, args ...any) { r.AddKind("", line, format, args...) }

// AddKind notes a problem of a kind.
func (r *Report) AddKind(kind string, line int, format string, args ...any) {
	if r.Full() {
		return
	}
	message := fmt.Sprintf(format, args...)
	r.problems = append(r.problems, Problem{File: r.File, Line: line, Message: message, Kind: kind})
}

// Full reports if there is no point in looking for more.
func (r *Report) Full() bool { return len(r.problems) >= maxProblems }

// Err gives the [Problems], or nil if there are none.
func (r *Report) Err() error {
	if len(r.problems) == 0 {
		return nil
	}
	sorted := slices.Clone(r.problems)
	slices.SortStableFunc(sorted, func(a, b Problem) int { return a.Line - b.Line })
	if r.Full() {
		sorted = append(sorted, Problem{
			File:    r.File,
			Line:    sorted[len(sorted)-1].Line,
			Message: fmt.Sprintf("stopped after %d problems; mend these first", maxProblems),
		})
	}
	return sorted
}
