package reader

import (
	"context"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Every request opens its save, so opening must cost the same however long the save is. It reads only the steps of the
// page that the reader is on. The whole trail is read only after an edit to the book that needs it.

// Open opens a save in the book as it is now.
func Open(ctx context.Context, k Keeper, b *book.Book, save Save) (*Reading, error) {
	head, state, err := k.Step(ctx, save, save.Head)
	if err != nil {
		return nil, err
	}
	g, err := play.Load(b, state)
	if err != nil {
		return nil, err
	}
	r := &Reading{Save: save, Game: g, keeper: k}
	r.onPage, err = r.readPage(ctx, head)
	if err != nil {
		return nil, err
	}
	if len(save.Ahead) > 0 {
		last, _, err := k.Step(ctx, save, save.Ahead[0])
		if err != nil {
			return nil, err
		}
		r.furthest = &Bookmark{last.No, place(b, last.Section)}
	}
	return r, r.catchUp(ctx)
}

// maxRecent is how many of a page's last steps are read. Of those before, it has only the ones that told the story.
const maxRecent = 40

// readPage gives the steps of the head's page, in order.
func (r *Reading) readPage(ctx context.Context, head Step) ([]Step, error) {
	steps := []Step{head} // the newest first, until the end
	for oldest := head; !oldest.turnsPage() && oldest.Parent > 0; oldest = steps[len(steps)-1] {
		no := oldest.Parent
		if len(steps) >= maxRecent && oldest.Page != nil {
			no = oldest.Page[len(oldest.Page)-1]
		}
		step, _, err := r.keeper.Step(ctx, r.Save, no)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return steps, nil
}

// storySteps gives the numbers of the steps that told some story.
func storySteps(steps []Step) (numbers []int) {
	for _, step := range steps {
		if step.tellsStory() {
			numbers = append(numbers, step.No)
		}
	}
	return numbers
}

// catchUp fits the game to any edits that the book has had.
func (r *Reading) catchUp(ctx context.Context) error {
	g, head := r.Game, r.head()
	g.Fit()
	here := g.Here()
	isGone := here == nil && !g.Book.OnPaper()
	if isGone || head.Watched != watchedIn(g.Book) {
		trail, err := Trail(ctx, r.keeper, r.Save)
		if err != nil {
			return err
		}
		noteVisits(g, trail)
		if isGone {
			r.refuge = lastStanding(g.Book, trail)
		}
	}
	if here != nil && here.Digest != head.Digest && !g.State.Dead() {
		sc := &scene.Scene{} // with no dice, since none is rolled
		g.Reread(sc, head.Answers)
		r.retold = sc.Account
	}
	return nil
}

// watchedIn gives a digest of the sections whose visits a book asks about, or "" if there are none.
func watchedIn(b *book.Book) string {
	var names []string
	for _, s := range b.Sections() {
		if s.Watched {
			names = append(names, s.Name)
		}
	}
	if names == nil {
		return ""
	}
	return shortHash(strings.Join(names, "\n"))
}

// noteVisits records the visits that the book did not ask about when they were made.
func noteVisits(g *play.Game, trail []Step) {
	sections := arrivals(trail)
	left := sections[:max(0, len(sections)-1)] // a section counts as visited once it has been left
	for _, name := range left {
		if s := g.Book.Section(name); s != nil && s.Watched {
			g.Visited = g.Visited.With(s.Name)
		}
	}
}

// arrivals lists the sections that some steps came to, in order.
func arrivals(steps []Step) (names []string) {
	for _, step := range steps {
		for _, e := range step.Account {
			if e.Kind == play.Arrival {
				names = append(names, e.Text)
			}
		}
	}
	return names
}

// lastStanding finds the last step whose section the book still has.
func lastStanding(b *book.Book, trail []Step) *Bookmark {
	for _, step := range slices.Backward(trail) {
		if b.Section(step.Section) != nil {
			return &Bookmark{step.No, place(b, step.Section)}
		}
	}
	return nil
}
