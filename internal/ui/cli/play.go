package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/ui/tui"
)

const (
	defaultHero = "human adventurer"
	heroHelp    = `a quick-made hero, such as "elf thief" or "female dwarf troubadour string"`
)

func playCommand() *cobra.Command {
	var who, auto string
	cmd := &cobra.Command{
		Use:   "play [BOOK]",
		Short: "Play a gamebook in the terminal",
		Long: "Play a gamebook in the terminal. BOOK is a Markdown file, the id of a book in the library, or \"paper\" to keep\n" +
			"the sheet of a printed book. Every step is saved, and the browser shows the same saves.",
		Example: "rollbook play\nrollbook play mybook.md --hero \"elf thief\" --seed 7\nrollbook play sample --auto random --json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := strings.Join(args, "")
			recipe, err := hero.ParseRecipe(cmp.Or(who, defaultHero))
			switch {
			case err != nil:
				return err
			case auto != "":
				return autoPlay(cmd, cmp.Or(name, content.SampleID), recipe, auto)
			case wantsJSON(cmd):
				return usage("--json needs --auto")
			}
			return withStore(cmd, func(s *store.Store) error {
				ctx, p := cmd.Context(), &tui.Player{Store: s, Library: library.New(s), Seed: seed(cmd)}
				if who != "" {
					name = cmp.Or(name, content.SampleID)
				}
				b, err := findBook(ctx, p.Library, name)
				if err == nil && who != "" {
					err = p.Begin(ctx, b, recipe, false)
				} else if err == nil {
					err = p.Browse(ctx, b)
				}
				if err != nil {
					return err
				}
				defer backUpDaily(ctx, s)()
				if isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" {
					return tui.FullScreen(ctx, p)
				}
				return tui.Prompts(ctx, p, os.Stdin, stdout())
			})
		},
	}
	cmd.Flags().StringVar(&who, "hero", "", heroHelp)
	cmd.Flags().StringVar(&auto, "auto", "", "play by itself, and save nothing: random or best")
	return withSeed(withJSON(cmd))
}

// findBook shelves a file, or finds a book on the shelf. It gives nil for no name.
func findBook(ctx context.Context, shelf *library.Library, name string) (b *book.Book, err error) {
	id := name
	switch {
	case name == "":
		return nil, nil
	case exists(name):
		if id, err = shelf.AddFile(ctx, name); err != nil {
			return nil, err
		}
	case name == "paper":
		id = ""
	}
	v, err := shelf.Volume(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("there is no file named %s, and no book with that id in the library", name)
	}
	return v.Book, err
}

func autoPlay(cmd *cobra.Command, name string, recipe hero.Recipe, how string) error {
	if how != "random" && how != "best" {
		return usage("--auto takes random or best, not %q", how)
	}
	e, err := loadBook(name)
	if err != nil {
		return err
	}
	n := seed(cmd)
	sc := &scene.Scene{Dice: &play.SeededDice{Seed: n}}
	sheet, err := recipe.Make(sc, e.Items.Values()...)
	if err != nil {
		return err
	}
	policy := play.Aimless(rand.New(rand.NewPCG(n, 0)))
	if how == "best" {
		best, err := bestPlay(cmd, e.Book, sheet)
		if err != nil {
			return err
		}
		policy = best.Policy(cmd.Context())
	}
	g := play.Game{Book: e.Book, State: play.State{Hero: sheet}}
	g.Begin(sc)
	result := struct {
		Ending   play.Outcome `json:"ending"`
		Sections []string     `json:"sections"`
		Hero     string       `json:"hero"`
		Seed     uint64       `json:"seed"`
	}{Hero: recipe.String(), Seed: n}
	result.Ending = g.Run(sc, policy, func(m play.Move) {
		if m.Verb == play.Follow {
			sc.Say(reader.Chosen, "> %s", reader.Describe(&g, m))
		}
	})
	for _, event := range sc.Account {
		if event.Kind == play.Arrival {
			result.Sections = append(result.Sections, event.Text)
		}
	}
	return report(cmd, result, func() string {
		return fmt.Sprintf("%s\n\nEnding: %s (%s, seed %d)", tui.Account(sc.Account), result.Ending, result.Hero, n)
	})
}
