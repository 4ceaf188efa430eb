package pdf

import (
	"bytes"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

// pageTexts gives the text of a PDF's pages, as Poppler reads it.
func pageTexts(t *testing.T, data []byte) []string {
	t.Helper()
	read := exec.CommandContext(t.Context(), "pdftotext", "-layout", "-", "-")
	read.Stdin = bytes.NewReader(data)
	text, err := read.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(text), "\f"), "\f")
}

func countLinks(passages []*publish.Passage) int {
	links := 0
	for _, passage := range passages {
		for _, b := range passage.Blocks {
			for _, s := range b.Spans {
				if s.Target != "" {
					links++
				}
			}
		}
	}
	return links
}

var (
	betweenLines = regexp.MustCompile(`\s*\n\s*`)
	// The running heads of the sample book. Groups: the page's first section, and its last if that is another.
	leftHead  = regexp.MustCompile(`^(\d+)(?:–(\d+))? +Three Coppers Short$`)
	rightHead = regexp.MustCompile(`^Three Coppers Short +(\d+)(?:–(\d+))?$`)
)

func TestEveryPageIsHeadedAndStrandsNothing(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		browsertest.Missing(t, "pdftotext, from Poppler")
	}
	paper, err := publish.Set(content.Sample(), publish.Numbers{})
	if err != nil {
		t.Fatal(err)
	}
	passages := slices.Concat(paper.Front(), paper.Passages)
	for name, size := range Sizes {
		t.Run(name, func(t *testing.T) {
			data, err := Print(paper, size, nil)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := bytes.Count(data, []byte("/Subtype /Link")), countLinks(passages); got != want {
				t.Errorf("it has %d of %d links", got, want)
			}
			checkPages(t, pageTexts(t, data), paper)
		})
	}
}

// checkPages goes through the pages of numbered passages. Their heads must run through all the numbers, in order.
func checkPages(t *testing.T, pages []string, paper *publish.Paper) {
	t.Helper()
	var labels, headings []string
	for _, passage := range paper.Passages {
		labels = append(labels, passage.Label)
		headings = append(headings, passage.Label, passage.Title)
	}
	endsOpening := func(page string) bool { return strings.Contains(page, "If you are a Dwarf, turn to 12.") }
	start := slices.IndexFunc(pages, endsOpening) + 1
	if len(pages)-start < 40 {
		t.Fatalf("it has %d pages of sections", len(pages)-start)
	}
	reached := -1 // the index of the last passage on the page before
	for i := start; i < len(pages); i++ {
		lines := betweenLines.Split(strings.TrimSpace(pages[i]), -1)
		head := leftHead
		if i%2 == 0 {
			head = rightHead
		}
		m := head.FindStringSubmatch(lines[0])
		if m == nil {
			t.Fatalf("page %d has the head %q", i+1, lines[0])
		}
		first := slices.Index(labels, m[1])
		if first != reached && first != reached+1 {
			t.Errorf("page %d does not follow on: %q", i+1, lines[0])
		}
		reached = max(first, slices.Index(labels, m[2]))

		last := lines[len(lines)-1]
		cutsTable := strings.HasPrefix(last, "Dexterity ") || strings.HasPrefix(lines[1], "Dexterity  ")
		if slices.Contains(headings, last) || cutsTable {
			t.Errorf("page %d strands a heading or a table:\n%s", i+1, pages[i])
		}
	}
	if reached != len(labels)-1 {
		t.Errorf("the heads stop at %s", labels[reached])
	}
}

// printText prints a book whose one section, cave, has a text.
func printText(t *testing.T, text string, fonts ...[]byte) error {
	t.Helper()
	e, err := systems.All.Load("t.md", []byte("---\ntitle: T\n---\n## cave\n"+text+"\n@ending victory"), nil)
	if err != nil {
		t.Fatal(err)
	}
	paper, err := publish.Set(e, publish.Numbers{})
	if err != nil {
		t.Fatal(err)
	}
	_, err = Print(paper, Sizes["a5"], fonts)
	return err
}

func TestAMissingGlyphIsNamedAndAnotherFontIsTaken(t *testing.T) {
	for want, err := range map[string]error{
		"龍 (U+9F8D), first met in section cave": printText(t, "A 龍."),
		"U+1F409":     printText(t, "🐉"),
		"a .ttf file": printText(t, "A.", []byte("no font")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := printText(t, "Привет, **κόσμε**.", goregular.TTF); err != nil {
		t.Error(err)
	}
}

func TestAFaceWithNoFileUsesTheNearest(t *testing.T) {
	for given, want := range map[int][]face{
		1: {regular, regular, regular, regular},
		2: {regular, bold, regular, bold},
		3: {regular, bold, italic, bold},
		4: {regular, bold, italic, boldItalic},
	} {
		for f := range faceCount {
			if got := nearestFace(f, given); got != want[f] {
				t.Errorf("with %d files, face %d uses %d, not %d", given, f, got, want[f])
			}
		}
	}
}

func TestLinesBreakOnlyWhereTheyMay(t *testing.T) {
	// Every letter and space is 1 wide. A word in capitals stays with the one before it.
	for _, c := range []struct {
		text         string
		room, indent float64
		want         string
	}{
		{"aa bb cc", 5, 0, "aa bb|cc"},
		{"aa bb cc", 5, 1, "aa|bb cc"},
		{"aa bb CC", 5, 0, "aa|bb CC"},
		{"aa BB CC", 5, 0, "aa BB|CC"},
		{"aa \n bb", 9, 0, "aa \n|bb"},
		{"aaaaaaa b", 5, 0, "aaaaaaa|b"},
	} {
		var words []word
		for text := range strings.SplitSeq(c.text, " ") {
			mayBreak := text == strings.ToLower(text)
			words = append(words, word{text: text, width: float64(len(text)), spaceBefore: true, breakBefore: mayBreak})
		}
		var lines []string
		for _, line := range breakLines(words, 1, c.room, c.indent) {
			var texts []string
			for _, w := range line {
				texts = append(texts, w.text)
			}
			lines = append(lines, strings.Join(texts, " "))
		}
		if got := strings.Join(lines, "|"); got != c.want {
			t.Errorf("%q gives %q, not %q", c.text, got, c.want)
		}
	}
}

func TestAPageBreaksAfterAKeptRowOnlyIfItMust(t *testing.T) {
	free := row{gap: 1, height: 2}
	kept := row{gap: 1, height: 2, keepWithNext: true}
	const room = 8 // for three rows, since the first has no gap
	for name, c := range map[string]struct {
		rows []row
		want int
	}{
		"as many as fit":     {[]row{free, free, free, free}, 3},
		"kept rows move on":  {[]row{free, kept, kept, free}, 1},
		"no place to break":  {[]row{kept, kept, kept, free}, 3},
		"the last is kept":   {[]row{free, kept}, 2},
		"higher than a page": {[]row{{height: 20}, free}, 1},
	} {
		if got := rowsOnPage(c.rows, room); got != c.want {
			t.Errorf("%s: got %d rows, want %d", name, got, c.want)
		}
	}
}
