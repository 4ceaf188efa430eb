package reader

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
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

	onPage   []Step        // from the step that turned to this page to the head, perhaps with some left out between
	retold   []scene.Event // the section as it reads now, if it was edited after the head was stored
	refuge   *Bookmark     // where to go back to, if the section is gone from the book
	furthest *Bookmark     // the last of the steps that the reader has gone back over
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

func (r *Reading) head() Step {
	if len(r.onPage) == 0 {
		return Step{}
	}
	return r.onPage[len(r.onPage)-1]
}

// IsNew reports if the reader has done nothing yet, and the book still begins as it did for this save.
func (r *Reading) IsNew() bool {
	sections := arrivals(r.onPage)
	return r.Save.Version == 1 && r.retold == nil && len(sections) > 0 && sections[0] == r.Game.FirstSection()
}

// Stamp names what the reader sees. A request must carry it.
func (r *Reading) Stamp() string { return fmt.Sprint(r.Save.Version, "-", digest(r.Game)) }

func digest(g *play.Game) string {
	if here := g.Here(); here != nil {
		return here.Digest
	}
	return ""
}

// goOnward names the move that follows a "@go" which was left waiting.
const goOnward = "onward"

// Move makes the move of that name.
func (r *Reading) Move(ctx context.Context, name string, typed Typed) error {
	if name == goOnward && r.Game.Onward() != "" {
		return r.take(ctx, typed, func(sc *scene.Scene, _ *Step) (*play.Game, error) {
			g := r.Game.Clone()
			g.GoOnward(sc)
			return g, nil
		})
	}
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
		step.Request = shortHash(values.Encode())
		return g, err
	})
}

// WasLastSent reports if the last step was made by hand with exactly these values.
func (r *Reading) WasLastSent(values url.Values) bool {
	return r.head().Request == shortHash(values.Encode())
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

// take takes one step. do gives the game after it, which becomes the reading's only once the step is stored.
func (r *Reading) take(ctx context.Context, typed Typed, do func(*scene.Scene, *Step) (*play.Game, error)) error {
	save := r.Save
	seeded := &play.SeededDice{Seed: save.Seed, Rolled: r.head().Rolled}
	sc := &scene.Scene{Dice: seeded}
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
		return wantedDie(sc, realDice)
	}
	step.Account = sc.Account
	step.Section = game.Section
	step.Digest = digest(game)
	step.Rolled = seeded.Rolled
	step.Answers = game.Answers()
	step.Watched = watchedIn(game.Book)
	earlier := r.onPage
	if step.turnsPage() {
		earlier = nil
	} else {
		step.Retold = r.retold
		step.Page = storySteps(earlier)
	}
	save.Steps = step.No
	save.Head = step.No
	save.Ahead = nil
	if err := r.keep(ctx, save, &step, game); err != nil {
		return err
	}
	r.onPage = append(slices.Clip(earlier), step)
	r.retold = nil
	r.refuge = nil
	r.furthest = nil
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

// SetOptions says if the reader types in real dice, and if odds are shown.
func (r *Reading) SetOptions(ctx context.Context, realDice, showOdds bool) error {
	save := r.Save
	save.RealDice = realDice
	save.ShowOdds = showOdds
	return r.keep(ctx, save, nil, r.Game)
}
