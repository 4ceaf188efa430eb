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

func checked(t *testing.T, text string, budget solve.Budget) *Report {
	t.Helper()
	path := filepath.Join(t.TempDir(), "book.md")
	_ = os.WriteFile(path, []byte(text), 0o600)
	r, err := Read(path)
	if err == nil && r.Edition != nil {
		s := solve.New(r.Draft)
		s.Budget = budget
		r, _, err = r.Play(t.Context(), s, func(*solve.Solution) {})
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var expected = regexp.MustCompile(`(?m) +### (.*)$`)

// In each book, a line that ends in "### kind" must have that finding, and no other line any.
func TestFindingsStandOnTheirLines(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/books.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			var want, got []string
			for i, line := range strings.Split(string(file.Data), "\n") {
				if m := expected.FindStringSubmatch(line); m != nil {
					for kind := range strings.FieldsSeq(m[1]) {
						want = append(want, fmt.Sprint(i+1, " ", kind))
					}
				}
			}
			r := checked(t, expected.ReplaceAllString(string(file.Data), ""), solve.DefaultBudget)
			for _, f := range r.Findings {
				if got = append(got, fmt.Sprint(f.Line, " ", f.Kind)); !strings.Contains(f.Message, "; ") {
					t.Errorf("%q gives no remedy", f.Message)
				}
				if f.Game != nil && !slices.Contains(f.Route, f.Section) {
					t.Errorf("the route %v does not come to %s", f.Route, f.Section)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s\n%+v", diff, r.Findings)
			}
		})
	}
}

func TestAnUnwinnableBookNamesItsHeroes(t *testing.T) {
	r := checked(t, "---\ntitle: T\n---\n## 1\n- [In](#2) @if not Knight or Dwarf\n- [Out](#3)\n## 2\n@ending victory\n## 3\n@ending defeat\n", solve.DefaultBudget)
	if len(r.Findings) != 1 || !strings.Contains(r.Findings[0].Message, "the human knight and elf knight cannot") {
		t.Errorf("got %+v", r.Findings)
	}
}

func TestABudgetThatRunsOutIsSaidAndRaisesNoAlarm(t *testing.T) {
	r := checked(t, strings.Replace(string(content.Sample().Source), "![", "[", 1), solve.Budget{Time: time.Minute, Memory: 1 << 16})
	if r.Deep || len(r.Unchecked) != 2 || len(r.Findings) > 0 {
		t.Errorf("got %+v", r)
	}
}

func TestTheSampleBookHasNoFindingsAndEveryHeroAFairChance(t *testing.T) {
	solver := solve.New(content.Sample().Book)
	solver.Budget.Time = time.Hour // so that a busy machine cannot fail it
	r, results, err := Of(content.Sample()).Play(t.Context(), solver, func(*solve.Solution) {})
	if err != nil || !r.Deep || len(r.Findings) > 0 {
		t.Fatalf("%v: %+v", err, r)
	}
	readme, _ := os.ReadFile("../../../README.md")
	for _, result := range results {
		if !result.Exact || result.Victory < 0.40 || result.Victory > 0.95 || !strings.Contains(string(readme), result.Figure()) {
			t.Errorf("the %s wins %s, which is unfair or is not in the README", result.Hero, result.Figure())
		}
	}
}
