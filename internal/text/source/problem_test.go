package source

import (
	"errors"
	"strings"
	"testing"
)

func TestProblemsComeInOrderOfLine(t *testing.T) {
	r := Report{File: "keep.md"}
	if err := r.Err(); err != nil {
		t.Fatalf("an empty report gives %v", err)
	}
	r.Add(9, "no section %q", "cellar")
	r.AddKind("link", 2, "first")
	r.Add(2, "second")
	want := "keep.md:2: first\nkeep.md:2: second\nkeep.md:9: no section \"cellar\""
	problems, _ := errors.AsType[Problems](r.Err())
	if problems.Error() != want || problems[0].Kind != "link" {
		t.Errorf("got %#v", problems)
	}
}

func TestAFullReportSaysThatItStopped(t *testing.T) {
	r := Report{File: "photo.jpg"}
	for line := 1; line <= 600; line++ {
		r.Add(line, "bad")
	}
	problems, _ := errors.AsType[Problems](r.Err())
	last := problems[len(problems)-1].String()
	if !r.Full() || len(problems) != 501 || last != "photo.jpg:500: stopped after 500 problems; mend these first" {
		t.Errorf("got %d problems, ending in %q", len(problems), last)
	}
}

func TestAMessageThatQuotesAVastNameKeepsOnlyItsEnds(t *testing.T) {
	r := Report{File: "pack"}
	r.Add(1, "no item named %s; add it", strings.Repeat("é", 50_000))
	got := r.Err().Error()
	if len(got) > 2100 || !strings.HasPrefix(got, "pack:1: no item named é") || !strings.HasSuffix(got, "é; add it") {
		t.Errorf("got %d bytes: %.100s", len(got), got)
	}
}

func TestTheSearchForSuggestionsInOneFileIsBounded(t *testing.T) {
	r := Report{File: "book"}
	known := append(make([]string, maxCompared), "cellar")
	if got := r.Aside().Suggest("celar", known, "add it"); got != "did you mean cellar?" {
		t.Errorf("the first is %q", got)
	}
	if got := r.Aside().Suggest("celar", known, "add it"); got != "add it" {
		t.Errorf("the second is %q", got)
	}
}
