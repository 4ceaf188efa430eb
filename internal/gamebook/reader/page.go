package reader

import (
	"context"
	"fmt"
	"slices"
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

	Notice string
	Refuge *Bookmark // where to go back to, if the section is gone from the book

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
	g, steps := r.Game, r.onPage()
	_, hasOdds := g.State.(play.OddsTeller)
	p := Page{
		Section:    g.Section,
		Place:      place(g.Book, g.Section),
		Turned:     steps[0].No,
		Opens:      r.onFirstPage() && !play.HasHero(g.Book),
		Story:      Tell(steps...),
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
	switch {
	case g.Here() == nil && !g.Book.OnPaper():
		p.Notice = fmt.Sprintf("The book has changed, and no longer has section %s.", g.Section)
		p.Refuge = r.refuge()
	case r.reread != nil:
		p.Notice = "This section has been edited since you came to it. Your sheet is as it was."
	case p.Ending != "":
	case p.Burden != nil:
		p.Notice = p.Burden.Notice
	case len(g.Ways()) == 0 && !g.Book.OnPaper():
		p.Notice = "No way on is open. Step back, or go on by hand."
	}
	return p
}

func (r *Reading) onFirstPage() bool { return !slices.ContainsFunc(r.trail[1:], Step.turnsPage) }

// onPage gives the steps since the last that turned the page.
func (r *Reading) onPage() []Step {
	if r.reread != nil {
		return []Step{*r.reread}
	}
	first := len(r.trail) - 1
	for first > 0 && !r.trail[first].turnsPage() {
		first--
	}
	return r.trail[first:]
}

// refuge finds the last step whose section the book still has.
func (r *Reading) refuge() *Bookmark {
	b := r.Game.Book
	for _, step := range slices.Backward(r.trail) {
		if b.Section(step.Section) != nil {
			return &Bookmark{step.No, place(b, step.Section)}
		}
	}
	return nil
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
