package reader

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/token"
)

// A Reading is a save, open in its book.
type Reading struct {
	Save   Save
	Game   *play.Game // each step replaces it, and none changes it
	keeper Keeper
	trail  []Step
	reread *Step // the section as it reads now, if it was edited after the head was stored
}

// A FirstStep begins a game.
type FirstStep func(sc *scene.Scene) (*play.Game, error)

// Begin makes a hero and stores a new save, whose owner, seed and options are given. With an id as well, doing so
// twice gives [ErrStale].
func Begin(ctx context.Context, k Keeper, b *book.Book, save Save, recipe play.Recipe, typed Typed) (*Reading, error) {
	return BeginWith(ctx, k, b, save, typed, func(sc *scene.Scene) (*play.Game, error) {
		return play.Start(sc, b, recipe)
	})
}

// BeginWith is [Begin] with any first step.
func BeginWith(ctx context.Context, k Keeper, b *book.Book, save Save, typed Typed, first FirstStep) (*Reading, error) {
	save.ID = cmp.Or(save.ID, token.ID())
	save.Book = b.ID
	r := &Reading{Save: save, keeper: k}
	return r, r.take(ctx, typed, func(sc *scene.Scene, _ *Step) (*play.Game, error) { return first(sc) })
}

// Open opens a save in the book as it is now.
func Open(ctx context.Context, k Keeper, b *book.Book, save Save) (*Reading, error) {
	trail, state, err := k.Trail(ctx, save)
	if err != nil {
		return nil, err
	}
	g, err := play.Load(b, state)
	if err != nil {
		return nil, err
	}
	r := &Reading{Save: save, Game: g, keeper: k, trail: trail}
	r.catchUp()
	return r, nil
}

// catchUp fits the game to any edits that the book has had.
func (r *Reading) catchUp() {
	g, head := r.Game, r.head()
	g.Fit()
	arrivals := r.arrivals()
	for _, name := range arrivals[:max(0, len(arrivals)-1)] { // a section counts as visited once it has been left
		if s := g.Book.Section(name); s != nil && s.Watched {
			g.Visited = g.Visited.With(s.Name)
		}
	}
	if here := g.Here(); here != nil && here.Digest != head.Digest && !g.State.Dead() {
		seeded := &play.SeededDice{Seed: r.Save.Seed, Rolled: head.Rolled}
		sc := &scene.Scene{Dice: seeded}
		g.Reread(sc)
		r.reread = &Step{Account: sc.Account, Rolled: seeded.Rolled}
	}
}

// arrivals lists the sections that the reader has come to, in order.
func (r *Reading) arrivals() (names []string) {
	for _, step := range r.trail {
		for _, e := range step.Account {
			if e.Kind == play.Arrival {
				names = append(names, e.Text)
			}
		}
	}
	return names
}

func (r *Reading) head() Step {
	if len(r.trail) == 0 {
		return Step{}
	}
	return r.trail[len(r.trail)-1]
}

// IsNew reports if the reader has done nothing yet, and the book still begins as it did for this save.
func (r *Reading) IsNew() bool {
	arrivals := r.arrivals()
	return r.Save.Version == 1 && r.reread == nil && len(arrivals) > 0 && arrivals[0] == r.Game.FirstSection()
}

// Stamp names what the reader sees. A request must carry it.
func (r *Reading) Stamp() string { return fmt.Sprint(r.Save.Version, "-", digest(r.Game)) }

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
	return r.take(ctx, typed, func(sc *scene.Scene, step *Step) (*play.Game, error) {
		g := r.Game.Clone()
		step.ByHand = g.State.Improvised()
		if moves[i].Verb == play.Follow {
			step.Choice = g.Describe(moves[i]).Text
		}
		g.Do(sc, moves[i])
		return g, nil
	})
}

// Tools lists what can be done by hand. Filling their fields changes nothing until they are sent to [Reading.ByHand].
func (r *Reading) Tools() (tools []view.Tool) {
	for _, tool := range r.Game.Clone().Tools() {
		tools = append(tools, tool.Tool)
	}
	return tools
}

// ByHand uses one of the game's tools.
func (r *Reading) ByHand(ctx context.Context, tool string, values url.Values, typed Typed) error {
	return r.take(ctx, typed, func(sc *scene.Scene, step *Step) (*play.Game, error) {
		g := r.Game.Clone()
		title, err := g.ByHand(sc, tool, values)
		step.ByHand = true
		step.Choice = title
		return g, err
	})
}

// take takes one step. do gives the game after it, which becomes the reading's only once the step is stored.
func (r *Reading) take(ctx context.Context, typed Typed, do func(*scene.Scene, *Step) (*play.Game, error)) error {
	save := r.Save
	seeded := &play.SeededDice{Seed: save.Seed, Rolled: r.head().Rolled}
	sc := &scene.Scene{Dice: seeded}
	if r.reread != nil {
		sc.Account = slices.Clone(r.reread.Account)
		seeded.Rolled = r.reread.Rolled
	}
	earlier := len(sc.Account)
	var realDice *scene.TypedDice
	if save.RealDice {
		realDice = sc.UseTyped(typed.Faces)
	}
	step := Step{No: save.Steps + 1, Parent: save.Head}
	game, err := do(sc, &step)
	if err != nil {
		return refusal.Mark(err)
	}
	if realDice != nil && realDice.Gap != nil && !typed.RollRest {
		return wantedDie(sc, realDice, earlier)
	}
	step.Account = sc.Account
	step.Section = game.Section
	step.Digest = digest(game)
	step.Rolled = seeded.Rolled
	save.Steps = step.No
	save.Head = step.No
	if err := r.keep(ctx, save, &step, game); err != nil {
		return err
	}
	r.trail = append(r.trail, step)
	r.reread = nil
	return nil
}

// keep stores a save, with a new step unless that is nil, and then makes it the reading's.
func (r *Reading) keep(ctx context.Context, save Save, step *Step, game *play.Game) error {
	state, err := game.Save()
	if err != nil {
		return err
	}
	save.Version++
	save.Updated = time.Now()
	save.Hero = heroLine(game.State)
	save.Place = place(game.Book, game.Section)
	save.Outcome = game.Outcome()
	if err := r.keeper.Keep(ctx, save, step, state); err != nil {
		return err
	}
	r.Save = save
	r.Game = game
	return nil
}

// heroLine gives a name and a calling, of which either or both may be missing.
func heroLine(s play.State) string {
	name, calling := s.Common().Name, s.Calling()
	if name == "" || calling == "" {
		return name + calling
	}
	return name + ", " + calling
}

// place names a section for the reader.
func place(b *book.Book, section string) string {
	if s := b.Section(section); s != nil && s.Title != "" {
		return s.Title
	}
	return "Section " + section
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

func (r *Reading) bookmarked() bool { return slices.ContainsFunc(r.Save.Bookmarks, r.isAtHead) }

func (r *Reading) isAtHead(b Bookmark) bool { return b.Step == r.Save.Head }

// Bookmark marks the present step, or takes its mark away.
func (r *Reading) Bookmark(ctx context.Context) error {
	save := r.Save
	save.Bookmarks = slices.Clone(save.Bookmarks)
	if r.bookmarked() {
		save.Bookmarks = slices.DeleteFunc(save.Bookmarks, r.isAtHead)
	} else {
		save.Bookmarks = append(save.Bookmarks, Bookmark{save.Head, place(r.Game.Book, r.Game.Section)})
	}
	return r.keep(ctx, save, nil, r.Game)
}

// SetOptions says if the reader types in real dice, and if odds are shown.
func (r *Reading) SetOptions(ctx context.Context, realDice, showOdds bool) error {
	save := r.Save
	save.RealDice = realDice
	save.ShowOdds = showOdds
	return r.keep(ctx, save, nil, r.Game)
}
