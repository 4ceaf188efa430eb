package reader

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/refusal"
)

// This file moves a save's head about in its tree of steps.

// A tree is all of a save's steps. A step's number is its place from 1, and is greater than its parent's.
type tree []Step

func (t tree) step(no int) Step { return t[no-1] }

// trailTo gives the steps from the first to the one with that number.
func (t tree) trailTo(no int) (trail []Step) {
	for ; no > 0; no = t.step(no).Parent {
		trail = append(trail, t.step(no))
	}
	slices.Reverse(trail)
	return trail
}

// ahead lists the steps that lead on from one, the furthest first. They lead to the preferred step if they can, and
// otherwise to the newest.
func (t tree) ahead(from, preferred int) (numbers []int) {
	follows := map[int]bool{from: true}
	furthest := from
	for _, step := range t[from:] {
		if follows[step.Parent] {
			follows[step.No] = true
			furthest = step.No
		}
	}
	if follows[preferred] {
		furthest = preferred
	}
	for no := furthest; no != from; no = t.step(no).Parent {
		numbers = append(numbers, no)
	}
	return numbers
}

// ends lists the steps from which none leads on, the newest first.
func (t tree) ends() (ends []Step) {
	leadsOn := map[int]bool{}
	for _, step := range slices.Backward(t) {
		if !leadsOn[step.No] {
			ends = append(ends, step)
		}
		leadsOn[step.Parent] = true
	}
	return ends
}

// Trail gives the steps from a save's first to its head.
func Trail(ctx context.Context, k Keeper, save Save) ([]Step, error) {
	steps, err := k.Steps(ctx, save)
	if err != nil {
		return nil, err
	}
	return tree(steps).trailTo(save.Head), nil
}

// ReturnTo makes any step the head.
func (r *Reading) ReturnTo(ctx context.Context, no int) error {
	if no < 1 || no > r.Save.Steps {
		return refusal.New(refusal.Invalid, "this game has no such step")
	}
	steps, err := r.keeper.Steps(ctx, r.Save)
	if err != nil {
		return err
	}
	furthest := r.Save.Head
	if r.furthest != nil {
		furthest = r.furthest.Step
	}
	return r.moveHead(ctx, no, tree(steps).ahead(no, furthest))
}

// Back goes back one step.
func (r *Reading) Back(ctx context.Context) error {
	parent := r.head().Parent
	if parent == 0 {
		return refusal.New(refusal.Invalid, "there is no step to go back to")
	}
	return r.moveHead(ctx, parent, append(slices.Clip(r.Save.Ahead), r.Save.Head))
}

// Forward takes again the last step that was gone back over.
func (r *Reading) Forward(ctx context.Context) error {
	next := len(r.Save.Ahead) - 1
	if next < 0 {
		return refusal.New(refusal.Invalid, "there is no step to go forward to")
	}
	return r.moveHead(ctx, r.Save.Ahead[next], r.Save.Ahead[:next])
}

func (r *Reading) moveHead(ctx context.Context, no int, ahead []int) error {
	save := r.Save
	save.Head = no
	save.Ahead = ahead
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
