package check

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
)

// checkBook runs every check on a book. Those that play it run only if it has no errors of form.
func checkBook(t *testing.T, text string, budget solve.Budget) *Report {
	t.Helper()
	path := filepath.Join(t.TempDir(), "book.md")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	if r.Edition == nil {
		return r
	}
	solver := solve.New(r.Draft)
	solver.Budget = budget
	r, _, err = r.Play(t.Context(), solver, func(*solve.Solution) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var annotation = regexp.MustCompile(`(?m) +### (.*)$`)

// annotatedFindings lists the findings that a book's annotations ask for, each as "LINE KIND".
func annotatedFindings(text string) []string {
	var findings []string
	for i, line := range strings.Split(text, "\n") {
		match := annotation.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		for kind := range strings.FieldsSeq(match[1]) {
			findings = append(findings, fmt.Sprint(i+1, " ", kind))
		}
	}
	return findings
}

// In each book, a line that ends in "### kind" must have that finding, and no other line any.
func TestFindingsStandOnTheirLines(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/books.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			text := string(file.Data)
			r := checkBook(t, annotation.ReplaceAllString(text, ""), solve.DefaultBudget)
			var got []string
			for _, f := range r.Findings {
				got = append(got, fmt.Sprint(f.Line, " ", f.Kind))
				if !strings.Contains(f.Message, "; ") {
					t.Errorf("%q gives no remedy", f.Message)
				}
				if f.Game != nil && !slices.Contains(f.Route, f.Section) {
					t.Errorf("the route %v does not come to %s", f.Route, f.Section)
				}
			}
			if diff := cmp.Diff(annotatedFindings(text), got); diff != "" {
				t.Errorf("-want +got:\n%s\n%+v", diff, r.Findings)
			}
		})
	}
}

func TestAnUnwinnableBookNamesItsHeroes(t *testing.T) {
	const text = `---
title: T
---
## 1
- [In](#2) @if not Knight or Dwarf
- [Out](#3)
## 2
@ending victory
## 3
@ending defeat
`
	r := checkBook(t, text, solve.DefaultBudget)
	if len(r.Findings) != 1 {
		t.Fatalf("got %+v, want one finding", r.Findings)
	}
	finding := r.Findings[0]
	if finding.Kind != "unwinnable" {
		t.Errorf("the finding's kind is %q", finding.Kind)
	}
	if want := "the human knight and elf knight cannot"; !strings.Contains(finding.Message, want) {
		t.Errorf("got %q, want %q", finding.Message, want)
	}
}

func TestABudgetThatRunsOutIsSaidAndRaisesNoAlarm(t *testing.T) {
	withoutPicture := strings.Replace(string(content.Sample().Source), "![", "[", 1)
	r := checkBook(t, withoutPicture, solve.Budget{Time: time.Minute, Memory: 1 << 16})
	if r.Deep {
		t.Error("the report says that every game was searched")
	}
	if len(r.Findings) > 0 {
		t.Errorf("got the findings %+v, want none", r.Findings)
	}
	want := []string{
		"The budget ran out in the search for never-open and farming: ",
		"The budget ran out for 18 of the 18 heroes, ",
	}
	if !slices.EqualFunc(r.Unchecked, want, strings.HasPrefix) {
		t.Errorf("got the notes %q, want them to start with %q", r.Unchecked, want)
	}
}

func TestTheSampleBookHasNoFindingsAndEveryHeroAFairChance(t *testing.T) {
	solver := solve.New(content.Sample().Book)
	solver.Budget.Time = time.Hour // so that a busy machine cannot fail it
	r, results, err := Of(content.Sample()).Play(t.Context(), solver, func(*solve.Solution) {})
	if err != nil {
		t.Fatal(err)
	}
	if !r.Deep {
		t.Fatalf("not every game was searched: %q", r.Unchecked)
	}
	if len(r.Findings) > 0 {
		t.Errorf("got the findings %+v, want none", r.Findings)
	}
	readme, err := os.ReadFile("../../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if !result.Exact {
			t.Errorf("the %s is not solved exactly", result.Hero)
		}
		if result.Victory < 0.40 || result.Victory > 0.95 {
			t.Errorf("the %s wins %s, want 40%% to 95%%", result.Hero, result.Figure())
		}
		if !strings.Contains(string(readme), result.Figure()) {
			t.Errorf("the %s wins %s, which is not in the README", result.Hero, result.Figure())
		}
	}
}

func TestAHeroWhoseFaultsWereNotAllFoundInTimeIsUnchecked(t *testing.T) {
	r := &Report{}
	r.noteUnchecked(solve.Survey{Whole: true}, []solve.Result{{Hero: "reader", Exact: true}}, nil)
	if len(r.Unchecked) != 1 || !strings.Contains(r.Unchecked[0], "may have been missed") {
		t.Errorf("got %q", r.Unchecked)
	}
}

func TestATrapThroughManySectionsIsOneFinding(t *testing.T) {
	const rooms = 200
	text := "---\ntitle: Ring\n---\n## 0\n- [Out](#won) @if Time < 0\n- [In](#1)\n## won\n@ending victory\n"
	for n := 1; n < rooms; n++ {
		text += fmt.Sprintf("## %d\n- [On](#%d)\n", n, (n+1)%rooms)
	}
	r := checkBook(t, text, solve.DefaultBudget)
	traps := slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.Kind != "trap" })
	if len(traps) != 1 || len(traps[0].Heroes) != 18 || !r.Deep {
		t.Errorf("got %+v and %q", traps, r.Unchecked)
	}
}

func TestABookWithTooManyFaultsToReadGetsNoFindingsAboutWhatWasNotRead(t *testing.T) {
	text := "---\ntitle: T\n---\n## 1\n" + strings.Repeat("@gian 1\n", 600) + "- [On](#2)\n## 2\n@ending victory"
	for _, f := range checkBook(t, text, solve.DefaultBudget).Findings {
		if f.Kind != syntax {
			t.Errorf("got %+v", f)
		}
	}
}
