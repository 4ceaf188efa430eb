package check

import (
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/graph"
)

// faultMessages take the word for who plays, and the section.
var faultMessages = map[solve.FaultKind]string{
	solve.DeadEnd: "a %[1]s can be left in section %[2]s with no link open; add one that needs nothing",
	solve.Trap: "a %[1]s can be caught in a loop through section %[2]s with every way out closed; " +
		"add one that needs nothing",
	solve.EndlessFight: "the fight in section %[2]s can come to where nobody can be hurt " +
		"and the %[1]s cannot escape; " +
		"weaken the foe's defence, or allow an escape",
	solve.Farming: "what is gained here, in section %[2]s, can be gained again and again; " +
		"add @once, take away @recurring, or close the way back",
}

// A faultList adds the solver's faults to a report. Many heroes meet the same one, and a trap is met in each section
// of its loop, but each makes one finding.
type faultList struct {
	report   *Report
	loops    []int           // by a section's index: a number that the sections which lead to one another share
	findings map[subject]int // the index of the first finding about each subject
}

// A subject is what makes two findings the same: their kind, and their section or, for a trap, its loop.
type subject struct{ kind, place string }

func newFaultList(r *Report) *faultList {
	l := &faultList{report: r, loops: make([]int, r.Sections), findings: map[subject]int{}}
	for part := range graph.Components(r.Sections, r.Draft.Outline().Onward) {
		for _, i := range part {
			l.loops[i] = int(part[0])
		}
	}
	for i, f := range slices.Backward(r.Findings) {
		if s := r.Draft.Section(f.Section); s != nil {
			l.findings[l.subjectOf(f.Kind, s)] = i
		}
	}
	return l
}

func (l *faultList) subjectOf(kind string, s *book.Section) subject {
	if kind == string(solve.Trap) {
		return subject{kind, strconv.Itoa(l.loops[s.Index])}
	}
	return subject{kind, s.Name}
}

// add adds a finding for a fault, or else adds its hero to the finding that has it already.
func (l *faultList) add(fault solve.Fault) {
	r := l.report
	_, lacksOutcome := l.findings[l.subjectOf(missingOutcome, fault.Section)]
	if fault.Kind == solve.DeadEnd && lacksOutcome { // which is its cause
		return
	}
	about := l.subjectOf(string(fault.Kind), fault.Section)
	if i, known := l.findings[about]; known && fault.Kind != solve.Farming { // each farm has a line of its own
		f := &r.Findings[i]
		if f.Heroes != nil && !slices.Contains(f.Heroes, fault.Hero) {
			f.Heroes = slices.Concat(f.Heroes, []string{fault.Hero})
		}
		return
	}
	l.findings[about] = len(r.Findings)
	f := r.add(string(fault.Kind), fault.Section, fault.Line, faultMessages[fault.Kind], r.noun(), fault.Section.Name)
	f.Heroes = []string{fault.Hero}
	f.Route = fault.Route
	f.Game = fault.Game
}
