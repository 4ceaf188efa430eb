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

// CutShort reports if there were so many that the rest of the file was not read.
func (ps Problems) CutShort() bool { return len(ps) > maxProblems }

// maxProblems keeps a file of the wrong kind from burying its first errors.
const maxProblems = 500

// A Report collects the problems of one file.
type Report struct {
	File     string
	problems Problems
	compared int     // how many names have been looked through for suggestions
	main     *Report // that this one stands aside from, or nil
}

// Aside gives an empty report on the same file, for problems that are to be kept apart.
func (r *Report) Aside() *Report { return &Report{File: r.File, main: r} }

// Add notes a problem.
func (r *Report) Add(line int, format string, args ...any) { r.AddKind("", line, format, args...) }

// AddKind notes a problem of a kind.
func (r *Report) AddKind(kind string, line int, format string, args ...any) {
	if r.Full() {
		return
	}
	message := shortened(fmt.Sprintf(format, args...))
	r.problems = append(r.problems, Problem{File: r.File, Line: line, Message: message, Kind: kind})
}

// shortened cuts the middle out of a message that quotes a vast name, as each of hundreds may.
func shortened(message string) string {
	const kept = 1000 // bytes at each end
	if len(message) <= 2*kept {
		return message
	}
	return strings.ToValidUTF8(message[:kept]+"…"+message[len(message)-kept:], "")
}

// maxCompared bounds the search for suggestions in one file, which is its faults times its names.
const maxCompared = 300_000

// Suggest is [Suggest] among a file's own names. After very many, it gives only the remedy.
func (r *Report) Suggest(seen string, known []string, remedy string) string {
	if r.main != nil {
		return r.main.Suggest(seen, known, remedy)
	}
	if r.compared > maxCompared {
		return remedy
	}
	r.compared += len(known)
	return Suggest(seen, known, remedy)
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
