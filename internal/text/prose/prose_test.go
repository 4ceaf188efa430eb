package prose

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTextIsOneLineToAParagraph(t *testing.T) {
	for md, want := range map[string]string{
		"One\nline.\n\nTwo.":             "One line.\n\nTwo.",
		"Roses\\\nare red":               "Roses\nare red",
		`"It's late" -- or --- so...`:    "“It’s late” – or — so…",
		"- rope\n- lamp":                 "• rope\n• lamp",
		"3. rope\n3. lamp":               "3. rope\n4. lamp",
		"> Beware\n>\n> the bat":         "  Beware\n  \n  the bat",
		"a\n\n---\n\n```\n*as  is*\n```": "a\n\n* * *\n\n*as  is*",
		"[Run](#hall) ![A map](map.png)": "Run [Picture: A map]",
		"<b>x</b> <https://example.org>": "<b>x</b> https://example.org",
		"&eacute; \\&amp; \\* `&amp;`":   "é &amp; * &amp;",
		"a\x1b[2Jb &#27;c":               "a[2Jb c",
	} {
		if got := Text(md, Style{}); got != want {
			t.Errorf("%q: got %q, want %q", md, got, want)
		}
	}
}

func TestAStyleMarksHeadingsAndEmphasis(t *testing.T) {
	style := Style{
		Bold:   func(text ...string) string { return "B(" + text[0] + ")" },
		Italic: func(text ...string) string { return "I(" + text[0] + ")" },
	}
	got := Text("# The *Hall*\n\n*Soft*, **loud** and **very *loud***", style)
	if want := "B(The Hall)\n\nI(Soft), B(loud) and B(very loud)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPhraseIsNeverReadAsAListOrAHeading(t *testing.T) {
	for md, want := range map[string]string{"1. *Run*": "1. Run", "# 4": "# 4", "- hide": "- hide"} {
		if got := Inline(md); got != want {
			t.Errorf("%q: got %q, want %q", md, got, want)
		}
	}
}

func TestEscapedTextReadsAsItself(t *testing.T) {
	for _, text := range []string{"2*3*4", "_a_ `b`", "[x](y)", "<http://a.b>", "&amp; & R&D", `C:\*`} {
		if got := Inline(Escape(text)); got != text {
			t.Errorf("%q is escaped as %q, which reads as %q", text, Escape(text), got)
		}
	}
}

func TestHTMLHoldsNothingThatAnAuthorCouldRun(t *testing.T) {
	for md, want := range map[string]string{
		"<script>alert(1)</script>":   "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"[x](javascript:alert(1))":    `<p><a href="" rel="noreferrer">x</a></p>`,
		"[x](https://example.org)":    `<p><a href="https://example.org" rel="noreferrer">x</a></p>`,
		"[x](#hall)":                  `<p><a href="#hall">x</a></p>`,
		"![A map](art/old%20map.png)": `<p><img src="/picture?path=art%2Fold+map.png" alt="A map"></p>`,
		"![x](https://example.org/a)": `<p><img src="/picture?path=https%3A%2F%2Fexample.org%2Fa" alt="x"></p>`,
		"# Hall\n#### Door":           "<h3>Hall</h3>\n<h4>Door</h4>",
	} {
		if got := strings.TrimSpace(string(HTML(md, "/picture?path="))); got != want {
			t.Errorf("%q: got %s, want %s", md, got, want)
		}
	}
}

func TestReferencesAreSectionsAndPicturesWithTheirLines(t *testing.T) {
	md := "Go [*in*](#caf%C3%A9) or [away](https://example.org).\n\n`[no](#code)`\n![A map](100%.png)"
	want := []Reference{
		{Target: "café", Text: "in", Line: 0},
		{Picture: true, Target: "100%.png", Text: "A map", Line: 3},
	}
	if diff := cmp.Diff(want, References(md)); diff != "" {
		t.Error(diff)
	}
}

func TestBlocksAreFlatAndKeepTheirStyles(t *testing.T) {
	text := func(s string) []Span { return []Span{{Text: s}} }
	for md, want := range map[string][]Block{
		"# Hall\n\n> It's\n> dark\n\n---\n\n    x  y": {
			{Kind: Heading, Spans: text("Hall")},
			{Kind: Quote, Spans: text("It’s dark")},
			{Kind: Break},
			{Kind: Code, Spans: text("x  y")},
		},
		"2. rope\n\n   long\n2.\n2. bag\n   - coin": {
			{Kind: Item, Marker: "2.", Spans: text("rope")},
			{Kind: Item, Spans: text("long")},
			{Kind: Item, Marker: "3."},
			{Kind: Item, Marker: "4.", Spans: text("bag")},
			{Kind: Item, Marker: "•", Spans: text("coin")},
		},
		"See ![A map](./art/../map.png) here": {
			{Kind: Paragraph, Spans: text("See ")},
			{Kind: Picture, Path: "map.png", Spans: text("A map")},
			{Kind: Paragraph, Spans: text(" here")},
		},
		"![](map.png)": {{Kind: Picture, Path: "map.png", Spans: text("")}},
		"*a **b***": {{Kind: Paragraph, Spans: []Span{
			{Text: "a ", Italic: true},
			{Text: "b", Italic: true, Bold: true},
		}}},
		"[go *in*](#hall)[again](#hall)[](#yard)[web](https://example.org)": {{Kind: Paragraph, Spans: []Span{
			{Text: "go ", Target: "hall"},
			{Text: "in", Target: "hall", Italic: true, Last: true},
			{Text: "again", Target: "hall", Last: true},
			{Target: "yard", Last: true},
			{Text: "web", URL: "https://example.org", Last: true},
		}}},
		"[x](javascript:alert(1))": {{Kind: Paragraph, Spans: []Span{{Text: "x", Last: true}}}},
	} {
		if diff := cmp.Diff(want, Blocks(md)); diff != "" {
			t.Errorf("%q: %s", md, diff)
		}
	}
}

func TestWordsForSentences(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{List(nil, "and"), ""},
		{List([]string{"a"}, "and"), "a"},
		{List([]string{"a", "b"}, "or"), "a or b"},
		{List([]string{"a", "b", "c"}, "and"), "a, b and c"},
		{Count(0, "step"), "0 steps"},
		{Count(1, "step"), "1 step"},
		{Span{Bold: true, Italic: true}.Mark(), "***"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
