package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	herobook "github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// startingScores are the flags of "solve" that fix a hero's scores. Only the hero rules have those.
type startingScores struct{ scores hero.Scores }

var startingBoxes = append(slices.Clone(hero.Shared), hero.Endurance, hero.Magic)

// flagOf names the flag of a score.
func flagOf(box hero.Box) string { return strings.ToLower(string(box)) }

func (f *startingScores) addFlags(cmd *cobra.Command) {
	for _, box := range startingBoxes {
		least := 0
		if box == hero.Endurance {
			least = 1
		}
		help := "start with this " + string(box) + ", race and class included"
		number(cmd, f.scores.At(box), flagOf(box), least, 99, help)
	}
}

// apply gives a new hero the scores whose flags were given.
func (f *startingScores) apply(cmd *cobra.Command, start play.State) error {
	for _, box := range startingBoxes {
		if !cmd.Flags().Changed(flagOf(box)) {
			continue
		}
		state, isHero := start.(*herobook.State)
		if !isHero {
			return usage("--%s is for a book under the hero rules, and this one has no %s", flagOf(box), box)
		}
		state.Hero.Change(&scene.Scene{Quiet: true}, box.Max(), *f.scores.At(box)-state.Hero.Read(box))
	}
	return nil
}
