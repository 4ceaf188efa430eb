package reader_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
)

const gate = `---
title: Gatehouse
---
## 1
A road.
- [Go to the gate](#gate)
## gate
@if K1
@go caught
@end
The gaurd waves you through.
@note K1
- [Enter the town](#town)
## caught
The guard runs you through.
@lose 20 endurance
- [Crawl away](#1)
## town
You are in.
@ending victory
`

// A game is one save in memory, which is opened afresh for everything that is done, as a server does.
type game struct {
	*reader.Notebook
	t         *testing.T
	text      string
	stepsRead int
}

func (g *game) Step(ctx context.Context, save reader.Save, no int) (reader.Step, json.RawMessage, error) {
	g.stepsRead++
	return g.Notebook.Step(ctx, save, no)
}

func (g *game) Steps(ctx context.Context, save reader.Save) ([]reader.Step, error) {
	g.stepsRead += save.Steps
	return g.Notebook.Steps(ctx, save)
}

func newGame(t *testing.T, text string) *game {
	t.Helper()
	g := &game{Notebook: &reader.Notebook{Texts: &reader.Memory{}}, t: t, text: text}
	b := g.book()
	recipe, err := play.RulesOf(b).Recipe("")
	must(t, err)
	_, err = reader.Begin(t.Context(), g, b, reader.Save{ID: "s", Seed: 1}, recipe, reader.Typed{})
	must(t, err)
	return g
}

func (g *game) book() *book.Book {
	g.t.Helper()
	b, err := systems.All.Parse("book.md", []byte(g.text))
	must(g.t, err)
	return b
}

func (g *game) open() *reader.Reading {
	g.t.Helper()
	save, err := g.Find("s")
	must(g.t, err)
	r, err := reader.Open(g.t.Context(), g, g.book(), save)
	must(g.t, err)
	return r
}

func (g *game) edit(old, now string) *game {
	g.t.Helper()
	if !strings.Contains(g.text, old) {
		g.t.Fatalf("the book has no %q", old)
	}
	g.text = strings.Replace(g.text, old, now, 1)
	return g
}

func (g *game) choose(text string) *game {
	g.t.Helper()
	r := g.open()
	for _, c := range r.Page().Choices {
		if c.Text == text {
			must(g.t, r.Move(g.t.Context(), c.Move, reader.Typed{}))
			return g
		}
	}
	g.t.Fatalf("%q is not among %+v", text, r.Page().Choices)
	return nil
}

func (g *game) rollByHand() *game {
	g.t.Helper()
	must(g.t, g.open().ByHand(g.t.Context(), "roll", url.Values{}, reader.Typed{}))
	return g
}

// shows checks the page's headings, prose, choices and ending.
func (g *game) shows(want string) *game {
	g.t.Helper()
	page := g.open().Page()
	var parts []string
	for _, block := range page.Story {
		if block.Heading != nil {
			parts = append(parts, "#"+block.Heading.Section)
		}
		parts = append(parts, block.Prose)
	}
	for _, c := range page.Choices {
		parts = append(parts, "["+c.Text+"]")
	}
	got := strings.Join(strings.Fields(strings.Join(append(parts, page.Ending), " ")), " ")
	if got != want {
		g.t.Fatalf("the page shows %q, want %q", got, want)
	}
	return g
}

// forgetAnswers makes the save as one that was stored without them.
func (g *game) forgetAnswers() *game {
	texts, _ := g.Texts.Read("step/")
	for key, text := range texts {
		texts[key] = strings.ReplaceAll(text, `"answers"`, `"unknown"`)
	}
	must(g.t, g.Texts.Write(texts))
	return g
}

func TestAnEditDecidesNoIfAgain(t *testing.T) {
	const mended = "#gate The guard waves you through. [Enter the town]"
	atGate := func() *game { return newGame(t, gate).choose("Go to the gate").edit("gaurd", "guard") }
	atGate().shows(mended)
	atGate().forgetAnswers().shows(mended)
	atGate().edit("@if K1", "@if  k1").shows(mended)
	atGate().edit("@if K1", "@if Human\nHello.\n@end\n@if K1").shows(strings.Replace(mended, "The", "Hello. The", 1))
	atGate().rollByHand().edit("waves", "nods").edit("nods", "waves").shows(mended)
}

func TestTheSameConditionTwiceKeepsBothItsAnswers(t *testing.T) {
	const text = "---\ntitle: T\nrules: none\n---\n## 1\n@if K1\nOne.\n@end\n@note K1\n@roll 1d6\n" +
		"@if K1\nTwo.\n@end\n- [On](#1)"
	g := newGame(t, text).edit("One", "First").shows("#1 [Roll]").choose("Roll").shows("#1 Two. [On]")
	must(t, g.open().ByHand(t.Context(), "codes", url.Values{"codes": {""}}, reader.Typed{}))
	g.edit("Two", "Second").shows("#1 Second. [On]")
}

func TestAGoThatAnEditAddsWaitsForTheReader(t *testing.T) {
	g := newGame(t, gate).choose("Go to the gate")
	before := g.open().Game.State.Key()
	g.edit("@if K1", "@if Human").shows("#gate [Go on]")
	if g.open().Game.State.Key() != before {
		t.Error("the edit changed the sheet")
	}
	g.rollByHand().choose("Go on").shows("#caught The guard runs you through. You have died")
}

func TestAnEditedSectionIsNotToldTwice(t *testing.T) {
	g := newGame(t, gate).choose("Go to the gate").edit("gaurd", "guard")
	g.choose("Enter the town").shows("#town You are in. Victory")

	must(t, g.open().Back(t.Context()))
	g.rollByHand().shows("#gate The guard waves you through. [Enter the town]")
	journal, err := g.open().Journal(t.Context())
	must(t, err)
	if len(journal.Stops) != 2 {
		t.Errorf("the journal is %+v, want 1 and gate", journal.Stops)
	}
	g.edit("- [Enter the town](#town)", "@if visited\nAgain.\n@end\n- [Enter the town](#town)")
	g.shows("#gate The guard waves you through. [Enter the town]")
}

func TestAnEditCanAskAboutAVisitThatIsLongPast(t *testing.T) {
	g := newGame(t, gate).choose("Go to the gate").edit("You are in.", "@if visited 1\nBy the road.\n@end")
	g.choose("Enter the town").shows("#town By the road. Victory")
}

func TestOpeningALongSaveReadsOnlyItsPage(t *testing.T) {
	const text = "---\ntitle: T\n---\n## 1\nAbove.\n@roll 1d6\nBelow.\n- [Again](#1) @if visited or not visited"
	turning, staying := newGame(t, text), newGame(t, text).rollByHand().choose("Roll")
	for range 100 {
		turning.choose("Roll").choose("Again")
		staying.rollByHand().rollByHand()
	}
	for g, want := range map[*game]int{turning.choose("Roll"): 2, staying: 42} {
		g.stepsRead = 0
		g.shows("#1 Above. Below. [Again]")
		if g.stepsRead != want {
			t.Errorf("%d steps were read, want %d", g.stepsRead, want)
		}
	}
}

func TestPlayThatIsGoneBackOverCanBeReachedAgain(t *testing.T) {
	ctx := t.Context()
	g := newGame(t, gate).choose("Go to the gate").choose("Enter the town")
	must(t, g.open().ReturnTo(ctx, 1))
	if furthest := g.open().Page().Furthest; *furthest != (reader.Bookmark{Step: 3, Place: "Section town"}) {
		t.Errorf("the page offers %+v", furthest)
	}
	must(t, g.open().Forward(ctx))
	must(t, g.open().Back(ctx))
	must(t, g.open().Forward(ctx))
	must(t, g.open().Forward(ctx))
	g.shows("#town You are in. Victory")
	if r := g.open(); r.Page().Furthest != nil || r.Forward(ctx) == nil {
		t.Error("there is a step after the last")
	}

	must(t, g.open().ReturnTo(ctx, 1))
	g.rollByHand()
	journal, err := g.open().Journal(ctx)
	must(t, err)
	if got := fmt.Sprint(journal.Others); got != "[{3 Section town Victory Section 1}]" {
		t.Errorf("the journal offers %s", got)
	}
	must(t, g.open().ReturnTo(ctx, 2))
	must(t, g.open().Forward(ctx))
	g.shows("#town You are in. Victory")
}
