package reader

import (
	"context"
	"fmt"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A Page is all that a front end shows of a game. It is plain data.
type Page struct {
	Section string
	Place   string // the section's title, or its name
	Turned  int    // the step that turned to this page
	Opens   bool   // it is the first page of a book with no hero to make, so the title and preface stand over it
	Story   []Block
	Stayed  bool // the last step did not turn the page, so what came of it is at the end of the story

	Notice   string
	Refuge   *Bookmark // where to go back to, if the section is gone from the book
	Furthest *Bookmark // where the reader was, if they have gone back

	view.Situation
	Choices []view.Choice
	Sheet   view.Sheet

	Ending  string
	NewGame string // the words of the button that begins again

	CanGoBack, Bookmarked bool
	HasHints, HasOdds     bool
}

var endings = map[play.Outcome]string{
	play.Victory:               "Victory",
	play.Outcome(book.Defeat):  "Defeat",
	play.Outcome(book.Neutral): "The end",
	play.Death:                 "You have died",
}

// NewGame gives the words of the button that begins a book again.
func NewGame(b *book.Book) string { return prose.Either(play.HasHero(b), "A new hero", "Begin again") }

// Page lays out the game as it stands.
func (r *Reading) Page() Page {
	g, steps := r.Game, r.told()
	_, hasOdds := g.State.(play.OddsTeller)
	p := Page{
		Section:    g.Section,
		Place:      place(g.Book, g.Section),
		Turned:     r.onPage[0].No,
		Opens:      r.onPage[0].No == 1 && !play.HasHero(g.Book),
		Story:      Tell(steps...),
		Stayed:     len(steps) > 1,
		Refuge:     r.refuge,
		Furthest:   r.furthest,
		Situation:  g.Situation(),
		Choices:    g.Choices(),
		Sheet:      g.State.Sheet(g, view.ChangesIn(steps[len(steps)-1].Account)),
		Ending:     endings[g.Outcome()],
		NewGame:    NewGame(g.Book),
		CanGoBack:  r.head().Parent > 0,
		Bookmarked: r.bookmarked(),
		HasHints:   g.Outcome() == "" && g.Book.CanBeWon(),
		HasOdds:    hasOdds,
	}
	if g.Onward() != "" {
		p.Choices = []view.Choice{{Move: goOnward, Text: "Go on"}}
	}
	switch {
	case g.Here() == nil && !g.Book.OnPaper():
		p.Notice = fmt.Sprintf("The book has changed, and no longer has section %s.", g.Section)
	case r.retold != nil:
		p.Notice = "This section has been edited since you came to it. Your sheet is as it was."
	case p.Ending != "":
	case p.Burden != nil:
		p.Notice = p.Burden.Notice
	case g.Onward() == "" && len(g.Ways()) == 0 && !g.Book.OnPaper():
		p.Notice = "No way on is open. Step back, or go on by hand."
	}
	return p
}

// told gives the steps whose accounts the page shows. A section that was read again takes the place of all before it.
func (r *Reading) told() (steps []Step) {
	if r.retold != nil {
		return []Step{{Account: r.retold}}
	}
	for _, step := range r.onPage {
		if step.Retold != nil {
			steps = []Step{{Account: step.Retold}}
		}
		steps = append(steps, step)
	}
	return steps
}

// oddsTime is how long a page waits for the odds.
const oddsTime = 2 * time.Second

// Odds gives the chances of the test at hand, if the reader has asked for them, or else nil.
func (r *Reading) Odds(ctx context.Context) *view.Odds {
	teller, hasOdds := r.Game.State.(play.OddsTeller)
	if !hasOdds || !r.Save.ShowOdds || len(r.Game.Ways()) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, oddsTime)
	defer cancel()
	return teller.Odds(ctx, r.Game)
}
