package play

import (
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A section can be edited while a reader is in it. They then read the new text, and nothing happens to them:
//
//   - No change to the sheet runs, and neither does a test that has a result or has begun.
//   - An "@if" goes as it went. The section's own rules have changed the sheet since, so asking again could give
//     another answer. Blocks are matched by their conditions, and only one that is new is decided now.
//   - A "@go" waits until the reader chooses to go on.

// An Answer is how one "@if" went.
type Answer struct {
	Condition string `json:"if"`
	Held      bool   `json:"held,omitempty"`
}

func conditionOf(block *book.If) string {
	return source.Fold(strings.Join(strings.Fields(block.Text), " "))
}

// Answers lists how each "@if" that the reader has come to in this section went. It is never nil.
func (g *Game) Answers() []Answer {
	answers := []Answer{}
	here := g.Here()
	if here == nil {
		return answers
	}
	note := func(block *book.If) bool {
		answers = append(answers, Answer{conditionOf(block), g.held(block)})
		return g.held(block)
	}
	hasReadOn := g.Result != "" || g.Ending != ""
	for n := range here.Walk(note) {
		if rule, ok := n.(*book.Rule); ok && rule.IsLast() && !hasReadOn {
			break
		}
	}
	return answers
}

// Reread reads the section as it is now. earlier is the [Game.Answers] of the edition in which it was first read. If it
// is nil, as in a save that was stored without them, the blocks are matched by their order.
func (g *Game) Reread(sc *scene.Scene, earlier []Answer) {
	recall := g.held
	if earlier != nil {
		recall = g.recall(slices.Clone(earlier))
	}
	g.announce(sc, g.Here())
	g.State.Withdraw()
	result := g.Result
	g.Result = ""
	g.Ending = ""
	for n := range g.Here().Walk(recall) {
		switch n := n.(type) {
		case *book.Prose:
			tell(sc, Prose, n.Text)
		case *book.Rule:
			readsOn := g.rereadRule(sc, n, result)
			if !readsOn {
				return
			}
		}
	}
}

// recall gives a way to answer blocks, which uses each earlier answer once.
func (g *Game) recall(earlier []Answer) func(*book.If) bool {
	return func(block *book.If) bool {
		condition := conditionOf(block)
		i := slices.IndexFunc(earlier, func(a Answer) bool { return a.Condition == condition })
		if i < 0 {
			return g.decide(block)
		}
		held := earlier[i].Held
		earlier = slices.Delete(earlier, i, i+1)
		return g.answer(block, held)
	}
}

// rereadRule reports if the reading goes on below a rule. result is the one that the section's test had, or "".
func (g *Game) rereadRule(sc *scene.Scene, rule *book.Rule, result book.Result) bool {
	switch {
	case rule.Kind == book.GoKind:
		return false
	case rule.Kind == book.EndingKind:
		g.Ending = rule.Effect.(book.Ending)
	case rule.Kind == book.TestKind && result != "":
		g.Result = result
	case rule.Kind == book.TestKind:
		g.PrepareTest(sc)
		return false
	}
	return true
}

// Onward gives the section of a "@go" that is still to be followed, or "". One waits if an edit has added it, or if the
// reader died above it and has overruled that.
func (g *Game) Onward() string {
	if g.Outcome() != "" || g.State.Stage() != Idle {
		return ""
	}
	for rule := range g.Rules() {
		if leave, ok := rule.Effect.(book.Go); ok {
			return g.target(leave.Target)
		}
	}
	return ""
}

// GoOnward follows that "@go".
func (g *Game) GoOnward(sc *scene.Scene) { g.goOn(sc, g.Onward()) }
