package importer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// imported imports a file whose book has one picture beside it, here.png.
func imported(t *testing.T, name, text string) (*Result, *book.Book) {
	t.Helper()
	return importedAs(t, name, text, "")
}

func importedAs(t *testing.T, name, text, rules string) (*Result, *book.Book) {
	t.Helper()
	options := &Options{Rules: rules, HasPicture: func(path string) bool { return path == "here.png" }}
	r, err := Import(name, []byte(text), options)
	if err != nil {
		t.Fatal(err)
	}
	b, err := systems.All.Parse("book.md", r.Book)
	if err != nil {
		t.Fatalf("%v\n%s", err, r.Book)
	}
	return r, b
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func targets(s *book.Section) string {
	var names []string
	for _, link := range s.Links {
		names = append(names, link.Target)
	}
	return strings.Join(names, ",")
}

// graph gives each section with its links' targets, as in "1>2,3 2>3 3>".
func graph(b *book.Book) string {
	var sections []string
	for _, s := range b.Sections() {
		sections = append(sections, s.Name+">"+targets(s))
	}
	return strings.Join(sections, " ")
}

// shown gives all that a reader could see.
func shown(b *book.Book) string {
	text := prose.Text(b.Preface, prose.Style{})
	for _, s := range b.Sections() {
		text += " " + s.Title
		for node := range book.Nodes(s.Body) {
			switch node := node.(type) {
			case *book.Prose:
				text += " " + prose.Text(node.Text, prose.Style{})
			case *book.Link:
				text += " " + node.Text
			}
		}
	}
	return text
}

// notes gives the notes that are not of endings, each after its line in the source.
func notes(r *Result) []string {
	var texts []string
	for _, note := range r.Notes {
		if note.Ending == "" {
			texts = append(texts, fmt.Sprintf("%d: %s", note.Source, note.Message))
		}
	}
	return texts
}

// writtenRules gives the rules in the book, without their @, and without titles and endings.
func writtenRules(r *Result) []string {
	var rules []string
	for line := range strings.Lines(string(r.Book)) {
		_, rule, ok := strings.Cut(line, "@")
		if ok && !strings.HasPrefix(rule, "title") && !strings.HasPrefix(rule, "ending") {
			rules = append(rules, strings.TrimSpace(rule))
		}
	}
	return rules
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

func docxOf(paragraphs ...string) string {
	return docx(map[string]string{"document": strings.Join(paragraphs, "")})
}

func para(parts ...string) string { return "<w:p>" + strings.Join(parts, "") + "</w:p>" }

func runs(texts ...string) string {
	return "<w:r><w:t>" + strings.Join(texts, "</w:t></w:r><w:r><w:t>") + "</w:t></w:r>"
}

const numbered = `<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="4"/></w:numPr></w:pPr>`

// forms holds one story in every format, by file name.
var forms = map[string]string{
	"lone.txt": "The Well\n\n1\nA rope hangs down. To climb, turn to\n2\nor else go to 3.\n\n" +
		"§ 2\nIt holds. Turn to 3.\n\n(3)\nDaylight.",
	"leading.txt": "The Well\r\n\r\n1. A rope hangs down. Turn to 2, or see 3.\r\n\r\n" +
		"2. It holds. Go to 3.\r\n\r\n1. A list.\r\n\r\n3) Daylight.",
	"well.md": "# The Well\n\n## 1\nA rope hangs down. [Climb](#two) or turn to **3**.\n" +
		"<a id=\"two\"></a>\n## 2. The rope\nIt holds. Turn to 3.\n## 3\nDaylight.",
	"a.magebook": "# The Well\nauthor: Me\n\n### 1\nA rope hangs down. [2] or [leave](#3)\n" +
		"### The rope {#2}\nIt holds. [](#3)\n### 3\n![][flag-final]\nDaylight.",
	"well.twee": ":: StoryTitle\nThe Well\n\n" +
		":: 1 [a] {\"position\":\"1,1\"}\nA rope hangs down. [[Climb->2]] [[3<-Leave]]\n" +
		":: 2\nIt holds. [[On|3]]\n:: 3\nDaylight.",
	"well.html": `<html><script>x = "<tw-storydata>"</script><tw-storydata name="The Well" startnode="1">` +
		`<tw-passagedata pid="1" name="1">A rope hangs down. [[Climb-&gt;2]] [[3]]</tw-passagedata>` +
		`<tw-passagedata pid="2" name="2">It holds. [[3]]</tw-passagedata>` +
		`<tw-passagedata pid="3" name="3">Daylight.</tw-passagedata></tw-storydata>`,
	"well.xlgc": `<?xml version="1.0" encoding="ISO-8859-1"?><entities>` +
		`<entity name="game" type="entity"><attribute name="title">The Well</attribute></entity>` +
		`<entity name="1" type="chapter"><attribute name="description">` +
		`<![CDATA[<p>A <b>rope </b>hangs down. {link 2:@T} {link 3:Leave}</p>]]></attribute></entity>` +
		`<entity name="2" type="chapter"><attribute name="description">It holds. {link 3}</attribute></entity>` +
		`<entity name="3" type="chapter"><attribute name="description">Daylight.</attribute></entity></entities>`,
	"typed.docx": docxOf(
		para(runs("The Well")),
		para(`<w:r><w:rPr><w:b/></w:rPr><w:t>1</w:t></w:r>`),
		para(
			runs("A rope ha", "ngs down. "),
			`<w:hyperlink w:anchor="two">`+runs("Climb")+`</w:hyperlink>`,
			runs(" or tu", "rn to ", "3."),
			`<w:del>`+runs("Turn to 1.")+`</w:del>`,
		),
		para(`<w:bookmarkStart w:name="two"/>`, runs("2")),
		para(runs("It holds. Turn to 3.")),
		`<w:tbl><w:tr><w:tc>`+para(runs("Skill"))+`</w:tc><w:tc>`+para(runs("7"))+`</w:tc></w:tr></w:tbl>`,
		para(runs("3")),
		para(runs("Daylight.")),
	),
	"automatic.docx": docxOf(
		para(runs("The Well")),
		para(numbered, runs("A rope hangs down. Turn to 2 or go to 3.")),
		para(numbered, runs("It holds. Turn to 3.")),
		para(numbered, runs("Daylight.")),
	),
}

func TestEveryFormOfAStoryGivesTheSameBook(t *testing.T) {
	allProse := regexp.MustCompile(`(?s)A rope hangs down\..*It holds\..*Daylight\.`)
	for name, text := range forms {
		r, b := imported(t, name, text)
		expect(t, name+": links", graph(b), "1>2,3 2>3 3>")
		expect(t, name+": title", b.Title, "The Well")
		expect(t, name+": rules", r.Rules, "none")
		expect(t, name+": counts", []int{r.Sections, r.Links}, []int{3, 3})
		if !allProse.MatchString(shown(b)) || endings(r)["3"] == "" {
			t.Errorf("%s lacks prose or its ending:\n%s", name, r.Book)
		}
	}
}

func TestAWholeBookIsWritten(t *testing.T) {
	r, _ := imported(t, "a.txt", "The Ford\nauthor: Me\n\n1\nNote the codeword WET. Turn to 2 or go to 3.\n"+
		"2\nYou have won.\n3\nYou rest.")
	expect(t, "the book", string(r.Book), `---
title: "The Ford"
author: "Me"
rules: none
codes:
  "WET": "WET"
---

## 1

Note the codeword WET. Turn to [2](#2) or go to [3](#3).

@note WET

## 2

You have won.

@ending victory

## 3

You rest.

@ending neutral
`)
	expect(t, "the notes", r.Notes, []Note{
		{
			Line: 19, Source: 6, Section: "2", Ending: "victory",
			Message: `section 2 has no way on, and is a victory, since it says "You have won"`,
		},
		{
			Line: 25, Source: 8, Section: "3", Ending: "neutral",
			Message: "section 3 has no way on, and is a neutral ending; if it is won or lost, write victory or defeat",
		},
	})
}

func TestWhatCannotBeCarriedOverStaysVisibleAndIsListed(t *testing.T) {
	r, b := imported(t, "a.twee", ":: Start\n(set: $gold to 3)\n<<if $a>>Look![[Door]]<</if>>\n@home\n## Big\n"+
		"- Left: [[door]]\n<!-- aside -->\n```\n[[Gone]]\n"+
		":: Door\nShut.\n:: door\nSmall.\n:: memorized\nOdd.\n:: Code [script]\nwindow.a = 1")
	expect(t, "links", graph(b), "Start>Door,door-2, Door> door-2> memorized-2>")
	for _, text := range []string{
		"(set: $gold to 3)", "<<if $a>>Look!Door<</if>>", "@home", "Big", "Left: door", "aside", "```", "window.a = 1",
	} {
		if !strings.Contains(shown(b), text) {
			t.Errorf("%q is lost:\n%s", text, shown(b))
		}
	}
	expect(t, "notes", notes(r), []string{
		"17: Code is code, which a book cannot run; delete it when you have carried it over",
		`2: "(set: $gold to 3)" stays as text; write it as a rule, or delete it`,
		`3: "<<if $a>>" stays as text; write it as a rule, or delete it`,
		`9: the link to "Gone" leads to no section, and is closed; write the section, or correct the link`,
	})
	lines := strings.Split(string(r.Book), "\n")
	if noted := lines[r.Notes[1].Line-1]; !strings.Contains(noted, "(set:") {
		t.Errorf("the macro's note is on %q", noted)
	}
	if len(b.Unwritten) != 1 || !strings.Contains(b.Unwritten[0].Message, "Gone") {
		t.Errorf("the broken links are %v", b.Unwritten)
	}
}

func TestALinkAfterAnExclamationMarkIsNoPicture(t *testing.T) {
	_, b := imported(t, "a.twee", ":: Start\nRun![[Door]]Run!\n:: Door\nShut.")
	expect(t, "links", graph(b), "Start>Door Door>")
}

func TestOnlyAPictureBesideTheBookIsKept(t *testing.T) {
	r, _ := imported(t, "a.md", "## 1\n![a](here.png)\n![b](../secret.png)\n![c](gone.png)\n## 2\nEnd.")
	expect(t, "pictures", regexp.MustCompile(`!\[.*`).FindAllString(string(r.Book), -1), []string{"![a](here.png)"})
	expect(t, "notes", notes(r), []string{"3: " + pictureNote, "4: " + pictureNote})

	r, err := Import("a.md", []byte("## 1\n![a](here.png)\n## 2\nEnd."), nil)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "notes with no options", notes(r), []string{"2: " + pictureNote})
}

func TestADOCXKeepsItsTitleNumberingStylesAndFootnotes(t *testing.T) {
	r, b := imported(t, "a.docx", docx(map[string]string{
		"document": para(`<w:pPr><w:pStyle w:val="Title"/></w:pPr>`, runs("Down: A Tale")) +
			para(numbered, `<w:r><w:rPr><w:i/><w:b w:val="0"/></w:rPr><w:t>Mind </w:t></w:r>`, runs("it. Go to 8.")) +
			para(numbered, runs("Look."), "<w:r><w:blip/></w:r>"),
		"numbering": `<w:abstractNum w:abstractNumId="2"><w:lvl w:ilvl="0"><w:start w:val="7"/></w:lvl>` +
			`</w:abstractNum><w:num w:numId="4"><w:abstractNumId w:val="2"/></w:num>`,
		"footnotes": para(runs("An aside.")),
	}))
	expect(t, "title", b.Title, "Down: A Tale")
	expect(t, "links", graph(b), "7>8 8>")
	expect(t, "notes", notes(r), []string{
		"4: a footnote stands in the preface; move it to its place",
		"3: " + pictureNote,
	})
	if !bytes.Contains(r.Book, []byte("*Mind* it.")) || !strings.Contains(b.Preface, "An aside.") {
		t.Errorf("got\n%s", r.Book)
	}
}

func TestOurOwnTweeComesBackWhole(t *testing.T) {
	sample := content.Sample()
	twee, err := publish.Twee(sample)
	if err != nil {
		t.Fatal(err)
	}
	r, b := imported(t, "sample.twee", string(twee))
	for _, s := range sample.Sections() {
		if b.Section(s.Name) == nil {
			t.Errorf("section %s is lost", s.Name)
		}
	}
	if b.Unwritten != nil {
		t.Errorf("links are broken: %v", b.Unwritten)
	}
	expect(t, "title", b.Title, sample.Title)
	expect(t, "links", r.Links, bytes.Count(twee, []byte("[[")))
	expect(t, "rules", r.Rules, "hero")
	got := endingsIn(r.Book)
	for name, want := range endingsIn(sample.Source) {
		expect(t, "the ending of "+name, got[name], want)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.docx", "", "it is empty"},
		{"a.txt", "1\n\x00\x00\x01\x02", "not a text file"},
		{"a.txt", "Only prose.", "has no sections"},
		{"a.txt", "%PDF-1.7", "PDF and RTF cannot be read"},
		{"a.docx", forms["typed.docx"][:90], "is no DOCX file"},
		{"a.docx", docxOf("<w:p>"), "document.xml is damage"},
		{"a.docx", docxOf(strings.Repeat(" ", MaxSize)), "limit of 64 MB"},
		{"a.html", forms["well.html"][:250], "cut off at line 1"},
		{"a.html", forms["well.html"] + "\n" + forms["well.html"], "a second story starts on line 2"},
		{"a.html", "<p>1</p>", "no Twine 2 story"},
		{"a.xlgc", forms["well.xlgc"][:300], "it is damaged"},
		{"a.twee", "Hello", "no passages"},
		{"a.txt", strings.Repeat("1\n", 5<<20), "limit of 8 MB"},
	} {
		_, err := Import(c.name, []byte(c.data), nil)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// Whatever is read must give a book that loads, and in which every section leads on or is an ending.
func FuzzImport(f *testing.F) {
	for name, text := range forms {
		f.Add(filepath.Ext(name), []byte(text))
	}
	f.Fuzz(func(t *testing.T, extension string, data []byte) {
		r, err := Import("a"+extension, data, nil)
		if err != nil {
			if strings.Contains(err.Error(), "no book that loads") {
				t.Fatal(err)
			}
			return
		}
		b, err := systems.All.Parse("book.md", r.Book)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range b.Sections() {
			leadsOn := slices.ContainsFunc(s.Links, func(l *book.Link) bool { return l.Target != "" })
			if !leadsOn && endings(r)[s.Name] == "" {
				t.Fatalf("section %s is a dead end:\n%s", s.Name, r.Book)
			}
		}
	})
}
