package solver

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/testing/solvetest"
)

// TestGeneratedBooksAreSolvedAsThePlainSearchSolvesThem takes its number of books from GENERATED_BOOKS.
func TestGeneratedBooksAreSolvedAsThePlainSearchSolvesThem(t *testing.T) {
	t.Parallel()
	seeds, _ := strconv.ParseUint(cmp.Or(os.Getenv("GENERATED_BOOKS"), "120"), 10, 64)
	compared := uint64(0)
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			text, recipe := generateBook(seed)
			if matchesThePlainSearch(t, text, recipe, 5) {
				compared++
			}
		})
	}
	t.Log(compared, "books were compared")
	if compared < seeds/2 {
		t.Error("too few were small enough")
	}
}

func TestEachBookThatNeedsCareIsSolvedAsThePlainSearchSolvesIt(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/careful.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			first, sections, _ := strings.Cut(string(file.Data), "\n")
			who, wand, _ := strings.Cut(first, ": ")
			recipe, _ := rules.ParseRecipe(who)
			front := fmt.Sprintf(generatedFront, cmp.Or(wand, "rest"))
			if !matchesThePlainSearch(t, front+sections, recipe, 100) {
				t.Error("it is too large to compare")
			}
		})
	}
}

// matchesThePlainSearch compares the two for a frail hero, and reports if the book was small enough.
func matchesThePlainSearch(t *testing.T, text string, recipe rules.Recipe, hints int) bool {
	t.Helper()
	t.Cleanup(func() {
		if t.Failed() {
			_, ownPart, _ := strings.Cut(text, "  Wand:")
			t.Logf("%v:\n  Wand:%s", recipe, ownPart)
		}
	})
	b, err := shelf.Parse("generated.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	sheet := sheetOf(hero.RulesOf(b).RecipeOf(recipe).Typical())
	sheet.Max.Endurance = 4
	sheet.Max.Magic = min(1, sheet.Max.Magic)
	sheet.Now = sheet.Max
	return solvetest.MatchesPlainSearch(t, b, &hero.State{Hero: sheet}, hints)
}
