package writing

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// jump starts a game in the middle of the book: where a finding's route ends, or in any section with any sheet.
func (d *Desk) jump(w http.ResponseWriter, r *http.Request) error {
	b, _, err := d.shelf.Book(r, "")
	if err != nil {
		return err
	}
	if err := page.ParseForm(r); err != nil {
		return err
	}
	first := func(sc *scene.Scene) (*play.Game, error) {
		if r.PostForm.Has("finding") {
			return d.gameAtFinding(sc, r.PostForm.Get("finding"))
		}
		g, err := d.gameOf(r.Context(), sc, b, r.PostForm.Get("hero"))
		if err != nil {
			return nil, err
		}
		changes := strings.FieldsFunc(r.PostForm.Get("rules"), func(c rune) bool { return c == '@' || c == ';' })
		return g, g.Jump(sc, r.PostForm.Get("section"), changes)
	}
	game, err := reader.BeginWith(r.Context(), d.shelf, b, reader.Save{Seed: rand.Uint64()}, reader.Typed{}, first)
	if err != nil {
		return err
	}
	return page.SeeOther(w, r, "/saves/"+game.Save.ID)
}

// gameOf gives a game with a new hero, or with no name the game that was last in play.
func (d *Desk) gameOf(ctx context.Context, sc *scene.Scene, b *book.Book, who string) (*play.Game, error) {
	if last := d.lastGame(ctx, b); who == "" && last != nil {
		last.State.Revive()
		return last, nil
	}
	recipe, err := play.RulesOf(b).Recipe(who)
	if err != nil {
		return nil, err
	}
	state, err := recipe.Make(sc)
	if err != nil {
		return nil, err
	}
	return play.New(b, state), nil
}

// lastGame gives the game that was last in play, or nil if there is none that opens under the book's rules.
func (d *Desk) lastGame(ctx context.Context, b *book.Book) *play.Game {
	saves, _ := d.shelf.Saves() // they are in memory, which cannot fail
	if saves == nil {
		return nil
	}
	_, state, _ := d.shelf.Step(ctx, saves[0], saves[0].Head)
	g, _ := play.Load(b, state)
	return g
}

// gameAtFinding gives the game in which a finding's route ends. which is the finding's kind and line.
func (d *Desk) gameAtFinding(sc *scene.Scene, which string) (*play.Game, error) {
	now := d.status()
	for _, f := range now.Report.Findings {
		if f.Game != nil && fmt.Sprint(f.Kind, f.Line) == which {
			g := f.Game.Clone()
			g.Fit()
			g.Reread(sc, g.Answers())
			return g, nil
		}
	}
	return nil, errors.New("the book has changed since that finding")
}
