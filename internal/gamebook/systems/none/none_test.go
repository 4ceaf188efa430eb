package none_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func parse(text string) (*book.Book, error) {
	return systems.All.Parse("story.md", []byte("---\ntitle: T\nrules: none\n"+text))
}

func begin(t *testing.T, text string) *play.Game {
	t.Helper()
	b, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	g := play.New(b, solve.Starts(b)[0])
	g.Begin(&scene.Scene{})
	return g
}

const plainStory = "---\n## 1\nA road.\n- [Walk](#2)\n## 2\nHome.\n@ending neutral\n"

// sheetText writes each part of the sheet on a line.
func sheetText(g *play.Game) string {
	var lines []string
	for _, part := range g.State.Sheet(g, nil).Parts {
		words := slices.Concat([]string{part.Title + ":"}, part.Codes, strings.Fields(part.Notes))
		for _, item := range part.Items {
			words = append(words, item.Name)
		}
		for _, r := range part.Records {
			words = append(words, r.Label+"="+r.Value)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

func TestTheSheetHasOnlyWhatTheBookUses(t *testing.T) {
	for text, want := range map[string]string{
		plainStory:                                            "",
		"---\n## 1\n@roll 1d6\n- [On](#1)\n":                  "",
		"---\n## 1\n- [On](#1) @if not visited\n":             "",
		"---\n## 1\n- [On](#1) @note K1\n":                    "Codes:",
		"items: {Key: {}}\n---\n## 1\n@take Key\n":            "Items: Key",
		"counters: {Tide: [0, 3]}\n---\n## 1\n@gain 5 Tide\n": "Numbers: Tide=3",
		"---\n## 1\n@memorize 1\n":                            "Numbers: Memorized=1",
	} {
		if got := sheetText(begin(t, text)); got != want {
			t.Errorf("%s: the sheet is %q, want %q", text, got, want)
		}
	}
}

func byHand(g *play.Game, tool, query string) (string, error) {
	values, _ := url.ParseQuery(query)
	sc := &scene.Scene{Dice: &play.SeededDice{Seed: 1}}
	_, err := g.ByHand(sc, tool, values)
	var said []string
	for _, e := range sc.Account {
		said = append(said, e.Text)
	}
	return strings.Join(said, " "), err
}

func TestTheReaderKeepsASheetOfTheirOwnByHand(t *testing.T) {
	g := begin(t, plainStory)
	for _, step := range []struct{ tool, query, says, sheet string }{
		{"roll", "dice=3d1%2B2", "You roll 5.", ""},
		{"numbers", "new-number=Stamp&it-starts-at=18", "Stamp: was none, now 18.", "Numbers: Stamp=18"},
		{
			"numbers", "number-0=-2&new-number=Luck",
			"Stamp: was 18, now -2. Luck: was none, now 0.", "Numbers: Stamp=-2 Luck=0",
		},
		{"numbers", "", "Nothing changed.", "Numbers: Stamp=-2 Luck=0"},
		{
			"item", "name=Luck",
			"You take the Luck. Luck carried: was 0, now 1.", "Items: Luck\nNumbers: Stamp=-2 Luck=0",
		},
		{
			"cross-off", "what=Luck+(the+number)",
			"You cross off Luck. Luck: was 0, now none.", "Items: Luck\nNumbers: Stamp=-2",
		},
		{"cross-off", "what=luck", "You part with the Luck. Luck carried: was 1, now 0.", "Numbers: Stamp=-2"},
		{"codes", "codes=anvil", "You note ANVIL.", "Numbers: Stamp=-2\nCodes: ANVIL"},
		{"notes", "notes=Dry+well", "Notes: added “Dry well”.", "Numbers: Stamp=-2\nCodes: ANVIL\nNotes: Dry well"},
		{"turn", "section=2", "2 Home.", "Numbers: Stamp=-2\nCodes: ANVIL\nNotes: Dry well"},
	} {
		said, err := byHand(g, step.tool, step.query)
		data, _ := g.Save()
		loaded, _ := play.Load(g.Book, data)
		if err != nil || said != step.says || sheetText(loaded) != step.sheet {
			t.Fatalf("%+v: said %q (%v), with the sheet %q", step, said, err, sheetText(loaded))
		}
	}
}

func TestTheJournalHasTheOldAndNewValueOfACounterAndASection(t *testing.T) {
	g := begin(t, "counters: {Tide: [0, 3]}\n"+plainStory)
	for _, step := range []struct{ tool, query, says string }{
		{"numbers", "counter-0=2", "Tide: was 0, now 2."},
		{"codes", "memorized-section=40", "Memorized section: was none, now 40."},
	} {
		if said, err := byHand(g, step.tool, step.query); err != nil || said != step.says {
			t.Errorf("%+v: said %q (%v)", step, said, err)
		}
	}
}

func TestANumberThatCannotBeKeptIsRefused(t *testing.T) {
	for query, want := range map[string]string{
		"it-starts-at=3":  "give the new number a name",
		"new-number=tide": "tide is on your sheet already; change it in its own box",
		"counter-0=4":     `Tide: type a whole number from 0 to 3, not "4"`,
	} {
		_, err := byHand(begin(t, "counters: {Tide: [0, 3]}\n"+plainStory), "numbers", query)
		if err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", query, err, want)
		}
	}
}

func TestAWordOfTheHeroRulesSaysWhoseItIs(t *testing.T) {
	const remedy = " belongs to the hero rules, and this book has rules: none; remove it, or write rules: hero"
	for text, want := range map[string]string{
		"---\n## 1\n@fight Wolf\n":                "@fight" + remedy,
		"---\n## 1\n- [On](#1) @special\n":        "@special" + remedy,
		"---\n## 1\n@roll 1d6\n- win: [On](#1)\n": "the label win" + remedy,
		"foes: {}\n---\n## 1\n":                   "the key foes" + remedy,
		"---\n## 1\n@lose 1 endurance\n":          "with rules: none the only numbers are counters",
		"---\n## 1\n- [On](#1) @if Dwarf\n":       "Dwarf is not a condition",
		"start: {Elf: 1}\n---\n## 1\n":            "everyone starts in the same place",
		"items: {Axe: {power: 1}}\n---\n## 1\n":   `"power"`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func frontText(t *testing.T, text string) (front string) {
	t.Helper()
	paper, err := publish.Set(&book.Edition{Book: begin(t, text).Book}, publish.Numbers{})
	if err != nil {
		t.Fatal(err)
	}
	for _, passage := range paper.Front() {
		front += "# " + passage.Title + "\n"
		for _, block := range passage.Blocks {
			front += block.Text()
			if block.Rows != nil {
				front += fmt.Sprint(block.Rows[0])
			}
			front += "\n"
		}
	}
	return front
}

const howToRead = "Do not read the numbered sections in order. " +
	"Read the one that you are sent to, and do what it says from the top. Then pick one of its choices."

func TestAPlainStoryPrintsWithNoSheetAndNoRules(t *testing.T) {
	want := "# How to play\n" + howToRead + "\n# The beginning\nTurn to 1.\n"
	if got := frontText(t, plainStory); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestPrintExplainsWhatTheBookUses(t *testing.T) {
	const text = "counters: {Tide: [0, 3]}\nitems: {Key: {}}\n---\n" +
		"## 1\n@take Key\n@roll 2d6\n- [On](#2) @if K1\n## 2\n"
	want := "# How to play\nYou need a pencil, an eraser and ordinary dice. " +
		"1d6 means one die, and 2d6+1 two dice and 1 more. " + howToRead +
		" A choice is open only if you meet what it asks.\n" +
		"Records\n" +
		"Codes, such as K1, are how the book remembers what you have done.\n" +
		"Items go on your sheet when you take them. You can carry any number.\n" +
		"Tide starts at 0, and stays between 0 and 3.\n" +
		"# Adventure sheet\n[Tide]\n[Items Items]\n[Codes]\n" +
		"# The beginning\nTurn to 1.\n"
	if got := frontText(t, text); got != want {
		t.Errorf("got:\n%s", got)
	}
}
