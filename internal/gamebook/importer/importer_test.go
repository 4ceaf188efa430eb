package importer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/prose"
)

func imported(t *testing.T, name, text string) (*Result, *book.Book) {
	t.Helper()
	r, err := Import(name, []byte(text), func(path string) bool { return path == "here.png" })
	if err != nil {
		t.Fatal(err)
	}
	b, err := systems.All.Parse("book.md", r.Book)
	if err != nil {
		t.Fatalf("%v\n%s", err, r.Book)
	}
	return r, b
}

func graph(b *book.Book) (text string) {
	for _, s := range b.Sections() {
		text += " " + s.Name + ">"
		for _, l := range s.Links {
			text += l.Target + ","
		}
	}
	return strings.TrimSpace(text)
}

// shown gives all that a reader could see.
func shown(b *book.Book) string {
	text := prose.Text(b.Preface, prose.Style{})
	for _, s := range b.Sections() {
		text += " " + s.Title
		for n := range book.Nodes(s.Body) {
			if p, ok := n.(*book.Prose); ok {
				text += " " + prose.Text(p.Text, prose.Style{})
			} else if l, ok := n.(*book.Link); ok {
				text += " " + l.Text
			}
		}
	}
	return text
}

func docx(parts map[string]string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range parts {
		file, _ := archive.Create("word/" + name + ".xml")
		_, _ = fmt.Fprintf(file, `<w:%s xmlns:w="w">%s</w:%[1]s>`, name, text)
	}
	_ = archive.Close()
	return data.String()
}

func runs(texts ...string) string {
	return "<w:r><w:t>" + strings.Join(texts, "</w:t></w:r><w:r><w:t>") + "</w:t></w:r>"
}

const numbered = `<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="4"/></w:numPr></w:pPr>`

var forms = map[string]string{
	"lone.txt":    "The Well\n\n1\nA rope hangs down. To climb, turn to\n2\nor else go to 3.\n\n§ 2\nIt holds. Turn to 3.\n\n(3)\nDaylight.",
	"leading.txt": "The Well\r\n\r\n1. A rope hangs down. Turn to 2, or see 3.\r\n\r\n2. It holds. Go to 3.\r\n\r\n1. A list.\r\n\r\n3) Daylight.",
	"well.md":     "# The Well\n\n## 1\nA rope hangs down. [Climb](#two) or turn to **3**.\n<a id=\"two\"></a>\n## 2. The rope\nIt holds. Turn to 3.\n## 3\nDaylight.",
	"a.magebook":  "# The Well\nauthor: Me\n\n### 1\nA rope hangs down. [2] or [leave](#3)\n### The rope {#2}\nIt holds. [](#3)\n### 3\n![][flag-final]\nDaylight.",
	"well.twee":   ":: StoryTitle\nThe Well\n\n:: 1 [a] {\"position\":\"1,1\"}\nA rope hangs down. [[Climb->2]] [[3<-Leave]]\n:: 2\nIt holds. [[On|3]]\n:: 3\nDaylight.",
	"well.html": `<html><script>x = "<tw-storydata>"</script><tw-storydata name="The Well" startnode="1"><tw-passagedata pid="1" name="1">A rope hangs down. [[Climb-&gt;2]] [[3]]</tw-passagedata>` +
		`<tw-passagedata pid="2" name="2">It holds. [[3]]</tw-passagedata><tw-passagedata pid="3" name="3">Daylight.</tw-passagedata></tw-storydata>`,
	"well.xlgc": `<?xml version="1.0" encoding="ISO-8859-1"?><entities><entity name="game" type="entity"><attribute name="title">The Well</attribute></entity>` +
		`<entity name="1" type="chapter"><attribute name="description"><![CDATA[<p>A <b>rope </b>hangs down. {link 2:@T} {link 3:Leave}</p>]]></attribute></entity>` +
		`<entity name="2" type="chapter"><attribute name="description">It holds. {link 3}</attribute></entity><entity name="3" type="chapter"><attribute name="description">Daylight.</attribute></entity></entities>`,
	"typed.docx": docx(map[string]string{"document": `<w:p>` + runs("The Well") + `</w:p><w:p><w:r><w:rPr><w:b/></w:rPr><w:t>1</w:t></w:r></w:p><w:p>` + runs("A rope ha", "ngs down. ") +
		`<w:hyperlink w:anchor="two">` + runs("Climb") + `</w:hyperlink>` + runs(" or tu", "rn to ", "3.") + `<w:del>` + runs("Turn to 1.") + `</w:del></w:p><w:p><w:bookmarkStart w:name="two"/>` + runs("2") + `</w:p><w:p>` + runs("It holds. Turn to 3.") +
		`</w:p><w:tbl><w:tr><w:tc><w:p>` + runs("Skill") + `</w:p></w:tc><w:tc><w:p>` + runs("7") + `</w:p></w:tc></w:tr></w:tbl><w:p>` + runs("3") + `</w:p><w:p>` + runs("Daylight.") + `</w:p>`}),
	"automatic.docx": docx(map[string]string{"document": `<w:p>` + runs("The Well") + `</w:p><w:p>` + numbered + runs("A rope hangs down. Turn to 2 or go to 3.") + `</w:p><w:p>` + numbered + runs("It holds. Turn to 3.") + `</w:p><w:p>` + numbered + runs("Daylight.") + `</w:p>`}),
}

func TestEveryFormOfAStoryGivesTheSameBook(t *testing.T) {
	for name, text := range forms {
		r, b := imported(t, name, text)
		if graph(b) != "1>2,3, 2>3, 3>" || b.Title != "The Well" || !regexp.MustCompile(`(?s)A rope hangs down\..*It holds\..*Daylight\.`).MatchString(shown(b)) {
			t.Errorf("%s gives %s:\n%s", name, graph(b), r.Book)
		}
	}
}

func TestLinksAreToldFromAmounts(t *testing.T) {
	for text, want := range map[string]int{
		"Turn to 12.": 1, "TURN TO 12": 1, "go to location 12": 1, "If so, see 12.": 1, "(see 12)": 1, "Rendez-vous au 12.": 1, "vai al 12": 1, "Weiter bei 12.": 1,
		"Pasa al 12.": 1, "Turn back to paragraph 12 at once.": 1, "Run for it (→ 12).": 1, "Go west to 12, or east to 1.": 2, "Turn to 12 if you dare.": 1,
		"Turn to 99.": 1, "Turn to 1 or 12.": 2, "On 1-3 turn to 1; on 4-6, to 12.": 2, "Pay 5 Coins and turn to 12.": 1, "Turn to 12 immediately.": 1, "turn to **12**": 1,
		"You find 12 Coins.": 0, "The price goes up to 12 Coins.": 0, "You see 12 goblins.": 0, "You can see 1 or 2 lights.": 0, "Go to 12 houses.": 0, "Return your Endurance to 12.": 0,
		"Count to 12.": 0, "The hands turn to 12 o'clock.": 0, "Go to 12th Street.": 0, "It will run to 12,000.": 0, "Go at 12.": 0, "From 1 to 12.": 0, "Roll 1d6.": 0,
	} {
		if r, _ := imported(t, "a.txt", "1\n"+text+"\n\n12\nEnd."); r.Links != want {
			t.Errorf("%q has %d links, not %d", text, r.Links, want)
		}
	}
}

func TestPlainRuleSentencesBecomeRules(t *testing.T) {
	r, b := imported(t, "a.txt", `1
You slip. Lose 2 Endurance. Note the code K4. Write down the codeword RAVEN.

The door is shut. If you have code K4, turn to 2. If you do not have the codeword RAVEN, go to 3. Otherwise turn to 3.

2
If you drink, lose 3 Endurance. Lose 1 Endurance. Turn to 3.

3
You lose 1d6 Endurance points and turn to 2.`)
	var rules []string
	for line := range strings.Lines(string(r.Book)) {
		if _, rule, ok := strings.Cut(line, "@"); ok {
			rules = append(rules, strings.TrimSpace(rule))
		}
	}
	if got, want := strings.Join(rules, "; "), "lose 2 endurance; note K4; note RAVEN; if K4; if not RAVEN; if not (K4 or not RAVEN); lose 1d6 endurance"; got != want {
		t.Errorf("got %s\n%s", got, r.Book)
	}
	if len(r.Notes) != 2 || r.Notes[0].Source != 7 || !strings.Contains(shown(b), "The door is shut. If you have code K4, turn to 2.") {
		t.Errorf("got %+v\n%s", r.Notes, shown(b))
	}
}

func TestWhatCannotBeCarriedOverStaysVisibleAndIsListed(t *testing.T) {
	r, b := imported(t, "a.twee", ":: Start\n(set: $gold to 3)\n<<if $a>>Look![[Door]]<</if>>\n@home\n## Big\n- Left: [[door]]\n<!-- aside -->\n```\n[[Gone]]\n"+
		":: Door\nShut.\n:: door\nSmall.\n:: memorized\nOdd.\n:: Code [script]\nwindow.a = 1")
	if graph(b) != "Start>Door,door-2,, Door> door-2> memorized-2>" {
		t.Errorf("got %s\n%s", graph(b), r.Book)
	}
	for _, text := range []string{"(set: $gold to 3)", "<<if $a>>Look!Door<</if>>", "@home", "Big", "Left: door", "aside", "```", "window.a = 1"} {
		if !strings.Contains(shown(b), text) {
			t.Errorf("%q is lost:\n%s", text, shown(b))
		}
	}
	lines := strings.Split(string(r.Book), "\n")
	if len(r.Notes) != 4 || !strings.Contains(lines[r.Notes[1].Line-1], "(set:") || r.Notes[1].Source != 2 || len(b.Unwritten) != 1 {
		t.Errorf("got %+v", r.Notes)
	}
	if r, b = imported(t, "a.md", "## 1\n![a](here.png) ![b](../secret.png) ![c](gone.png)\n## 2\nEnd."); len(b.Pictures) != 1 || len(r.Notes) != 2 {
		t.Errorf("got %+v and %+v", b.Pictures, r.Notes)
	}
}

func TestOurOwnTweeComesBackWhole(t *testing.T) {
	twee, err := publish.Twee(content.Sample())
	if err != nil {
		t.Fatal(err)
	}
	r, b := imported(t, "sample.twee", string(twee))
	for _, s := range content.Sample().Sections() {
		if b.Section(s.Name) == nil {
			t.Errorf("section %s is lost", s.Name)
		}
	}
	if b.Unwritten != nil || b.Title != content.Sample().Title || r.Links != bytes.Count(twee, []byte("[[")) {
		t.Errorf("%q has %d links, and %v", b.Title, r.Links, b.Unwritten)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	for want, file := range map[string][2]string{
		"it is empty":            {"a.docx", ""},
		"not a text file":        {"a.txt", "1\n\x00\x00\x01\x02"},
		"has no sections":        {"a.txt", "Only prose."},
		"is no DOCX file":        {"a.docx", forms["typed.docx"][:90]},
		"document.xml is damage": {"a.docx", docx(map[string]string{"document": "<w:p>"})},
		"limit of 64 MB":         {"a.docx", docx(map[string]string{"document": strings.Repeat(" ", MaxSize)})},
		"cut off at line 1":      {"a.html", forms["well.html"][:250]},
		"no Twine 2 story":       {"a.html", "<p>1</p>"},
		"it is damaged":          {"a.xlgc", forms["well.xlgc"][:300]},
		"no passages":            {"a.twee", "Hello"},
		"limit of 8 MB":          {"a.txt", strings.Repeat("1\n", 5<<20)},
	} {
		if _, err := Import(file[0], []byte(file[1]), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Whatever is read must give a book that loads.
func FuzzImport(f *testing.F) {
	for name, text := range forms {
		f.Add(name[strings.LastIndex(name, "."):], []byte(text))
	}
	f.Fuzz(func(t *testing.T, extension string, data []byte) {
		if _, err := Import("a"+extension, data, func(string) bool { return false }); err != nil && strings.Contains(err.Error(), "no book that loads") {
			t.Fatal(err)
		}
	})
}

func TestAManuscriptIsNotReadTooEagerly(t *testing.T) {
	r, b := imported(t, "a.txt", "1\nA sign says: \"Keep off. Lose 2 Endurance.\" It was dug in\n1842\nby miners. Gain 1 Honor if you stay. Go left (2).\n\n2\nEnd.")
	if graph(b) != "1> 2>" || b.AllRules() != nil || len(r.Notes) != 3 {
		t.Errorf("got %+v\n%s", r.Notes, r.Book)
	}
	if r, b = imported(t, "a.txt", "Section 1: The Platform\nYou wait.\n\nSection 2: Home at last, you sleep."); b.Sections()[0].Title != "The Platform" || b.Sections()[1].Title != "" {
		t.Errorf("got\n%s", r.Book)
	}
	r, b = imported(t, "a.md", "## 1\n### A note\n* [a](#2) or [b](#2) @home\n\n| Roll | Then |\n|---|---|\n| 6 | turn to 2 |\n## 2\nEnd.")
	if !strings.HasPrefix(shown(b), "  A note\n\n• a or b @home\n\nRoll | Then\n\n6 | turn to 2") || r.Links != 3 || len(r.Notes) != 2 {
		t.Errorf("got %q\n%s", shown(b), r.Book)
	}
}
