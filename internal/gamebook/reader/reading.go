package reader

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/token"
)

// A Reading is a save, open in its book.
type Reading struct {
	Save   Save
	Game   play.Game
	keeper Keeper
	trail  []Step
	reread *Step // the section as it reads now, if it was edited after the head was stored
}

// Begin makes a hero and stores a new save, whose owner, seed and options are given. With an id as well, doing so
// twice gives [ErrStale].
func Begin(ctx context.Context, keeper Keeper, b *book.Book, save Save, recipe hero.Recipe, typed Typed) (*Reading, error) {
	return BeginWith(ctx, keeper, b, save, typed, func(sc *scene.Scene, g *play.Game) (err error) {
		*g, err = play.Start(sc, b, recipe)
		return err
	})
}

// BeginWith is [Begin] with any first step.
func BeginWith(ctx context.Context, keeper Keeper, b *book.Book, save Save, typed Typed, first func(*scene.Scene, *play.Game) error) (*Reading, error) {
	save.ID, save.Book = cmp.Or(save.ID, token.ID()), b.ID
	r := &Reading{Save: save, Game: play.Game{Book: b}, keeper: keeper}
	return r, r.take(ctx, typed, func(sc *scene.Scene, g *play.Game, _ *Step) error { return first(sc, g) })
}

// Open opens a save in the book as it is now.
func Open(ctx context.Context, keeper Keeper, b *book.Book, save Save) (*Reading, error) {
	trail, state, err := keeper.Trail(ctx, save)
	if err != nil {
		return nil, err
	}
	r := &Reading{Save: save, Game: play.Game{Book: b, State: state}, keeper: keeper, trail: trail}
	r.catchUp()
	return r, nil
}

// catchUp fits the game to any edits that the book has had.
func (r *Reading) catchUp() {
	g, head := &r.Game, r.head()
	g.FitSheet()
	left := "" // a section counts as visited once the reader has left it
	for _, step := range r.trail {
		for _, e := range step.Account {
			if e.Kind != play.Arrival {
				continue
			}
			if s := g.Book.Section(left); s != nil && s.Watched {
				g.Visited = g.Visited.With(s.Name)
			}
			left = e.Text
		}
	}
	if here := g.Here(); here != nil && here.Digest != head.Digest && !g.Hero.Dead() {
		seeded := &play.SeededDice{Seed: r.Save.Seed, Rolled: head.Rolled}
		sc := &scene.Scene{Dice: seeded}
		g.Reread(sc)
		r.reread = &Step{Account: sc.Account, Rolled: seeded.Rolled}
	}
}

func (r *Reading) head() Step {
	if len(r.trail) == 0 {
		return Step{}
	}
	return r.trail[len(r.trail)-1]
}

// Stamp names what the reader sees. A request must carry it.
func (r *Reading) Stamp() string { return fmt.Sprint(r.Save.Version, "-", digest(&r.Game)) }

func digest(g *play.Game) string {
	if here := g.Here(); here != nil {
		return here.Digest
	}
	return ""
}

// Move makes the move of that name.
func (r *Reading) Move(ctx context.Context, name string, typed Typed) error {
	moves := append(r.Game.Moves(), r.Game.Shortcuts()...)
	i := slices.IndexFunc(moves, func(m play.Move) bool { return m.String() == name })
	if i < 0 {
		return refusal.New(refusal.Invalid, "that cannot be done just now")
	}
	return r.take(ctx, typed, func(sc *scene.Scene, g *play.Game, step *Step) error {
		if moves[i].Verb == play.Follow {
			step.Choice = Describe(g, moves[i])
		}
		g.Do(sc, moves[i])
		return nil
	})
}

// ByHand uses one of the game's tools.
func (r *Reading) ByHand(ctx context.Context, tool string, values url.Values, typed Typed) error {
	return r.take(ctx, typed, func(sc *scene.Scene, g *play.Game, step *Step) (err error) {
		step.ByHand = true
		step.Choice, err = g.ByHand(sc, tool, values)
		return err
	})
}

// take plays one step on a copy of the game, and keeps the copy only once the step is stored.
func (r *Reading) take(ctx context.Context, typed Typed, do func(*scene.Scene, *play.Game, *Step) error) error {
	save, game := r.Save, r.Game
	seeded := &play.SeededDice{Seed: save.Seed, Rolled: r.head().Rolled}
	sc := &scene.Scene{Dice: seeded}
	if r.reread != nil {
		sc.Account, seeded.Rolled = slices.Clone(r.reread.Account), r.reread.Rolled
	}
	earlier := len(sc.Account)
	var realDice *scene.TypedDice
	if save.RealDice {
		realDice = sc.UseTyped(typed.Faces)
	}
	step := Step{No: save.Steps + 1, Parent: save.Head, ByHand: game.OwnFight || game.OwnCheck != hero.Check{}}
	if err := do(sc, &game, &step); err != nil {
		return refusal.Mark(err)
	}
	if realDice != nil && realDice.Gap != nil && !typed.RollRest {
		return wantedDie(sc, realDice, earlier)
	}
	step.Account, step.Section, step.Digest, step.Rolled = sc.Account, game.Section, digest(&game), seeded.Rolled
	save.Steps, save.Head = step.No, step.No
	if err := r.keep(ctx, save, &step, game); err != nil {
		return err
	}
	r.trail, r.reread = append(r.trail, step), nil
	return nil
}

func (r *Reading) keep(ctx context.Context, save Save, step *Step, game play.Game) error {
	save.Version++
	save.Updated, save.Hero, save.Place, save.Outcome = time.Now(), heroLine(&game.Hero), place(&game), game.Outcome()
	if err := r.keeper.Keep(ctx, save, step, game.State); err != nil {
		return err
	}
	r.Save, r.Game = save, game
	return nil
}

func heroLine(s *hero.Sheet) string { return strings.TrimPrefix(s.Name+", "+s.Calling(), ", ") }

func place(g *play.Game) string {
	if here := g.Here(); here != nil && here.Title != "" {
		return here.Title
	}
	return "Section " + g.Section
}

// ReturnTo makes an earlier step, or a bookmarked one, the head.
func (r *Reading) ReturnTo(ctx context.Context, no int) error {
	if no < 1 || no > r.Save.Steps {
		return refusal.New(refusal.Invalid, "there is no step to go back to")
	}
	save := r.Save
	save.Head = no
	then, err := Open(ctx, r.keeper, r.Game.Book, save)
	if err != nil {
		return err
	}
	if err := then.keep(ctx, save, nil, then.Game); err != nil {
		return err
	}
	*r = *then
	return nil
}

// Back takes back the last step.
func (r *Reading) Back(ctx context.Context) error { return r.ReturnTo(ctx, r.head().Parent) }

func (r *Reading) bookmarked(b Bookmark) bool { return b.Step == r.Save.Head }

// Bookmark marks the present step, or takes its mark away.
func (r *Reading) Bookmark(ctx context.Context) error {
	save := r.Save
	if save.Bookmarks = slices.DeleteFunc(slices.Clone(save.Bookmarks), r.bookmarked); len(save.Bookmarks) == len(r.Save.Bookmarks) {
		save.Bookmarks = append(save.Bookmarks, Bookmark{save.Head, place(&r.Game)})
	}
	return r.keep(ctx, save, nil, r.Game)
}

// SetOptions says if the reader types in real dice, and if odds are shown.
func (r *Reading) SetOptions(ctx context.Context, realDice, showOdds bool) error {
	save := r.Save
	save.RealDice, save.ShowOdds = realDice, showOdds
	return r.keep(ctx, save, nil, r.Game)
}
