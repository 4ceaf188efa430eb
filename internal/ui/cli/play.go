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
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/ui/tui"
)

const heroHelp = `a quick-made hero, such as "elf thief" or "female dwarf troubadour string"`

func playCommand() *cobra.Command {
	var who, auto string
	cmd := &cobra.Command{
		Use:   "play [BOOK]",
		Short: "Play a gamebook in the terminal",
		Long: "Play a gamebook in the terminal. BOOK is a Markdown file, the id of a book in the library, " +
			"or \"paper\" to keep\n" +
			"the sheet of a printed book. Every step is saved, and the browser shows the same saves.",
		Example: "rollbook play\n" +
			"rollbook play mybook.md --hero \"elf thief\" --seed 7\n" +
			"rollbook play sample --auto random --json",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := strings.Join(args, "")
			if who != "" || auto != "" {
				name = cmp.Or(name, content.SampleID)
			}
			switch {
			case auto != "":
				return autoPlay(cmd, name, who, auto)
			case wantsJSON(cmd):
				return usage("--json needs --auto")
			}
			return withStore(cmd, func(s *store.Store) error { return playInTerminal(cmd, s, name, who) })
		},
	}
	cmd.Flags().StringVar(&who, "hero", "", heroHelp)
	cmd.Flags().StringVar(&auto, "auto", "", "play by itself, and save nothing: random or best")
	return withSeed(withJSON(cmd))
}

func playInTerminal(cmd *cobra.Command, s *store.Store, name, who string) error {
	ctx := cmd.Context()
	p := &tui.Player{Store: s, Library: library.New(s), Seed: seed(cmd)}
	if err := openPlayer(ctx, p, name, who); err != nil {
		return err
	}
	defer backUpDaily(ctx, s)()
	if isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" {
		return tui.FullScreen(ctx, p)
	}
	return tui.Prompts(ctx, p, os.Stdin, stdout())
}

// openPlayer starts in the library, in one book's saves, or if a hero is named, in a new game.
func openPlayer(ctx context.Context, p *tui.Player, name, who string) error {
	if name == "" {
		return p.Browse(ctx, nil)
	}
	b, err := findBook(ctx, p.Library, name)
	if err != nil {
		return err
	}
	if who == "" {
		return p.Browse(ctx, b)
	}
	recipe, err := play.RulesOf(b).Recipe(who)
	if err != nil {
		return err
	}
	return p.Begin(ctx, b, recipe, false)
}

// findBook adds a file to the library, or finds a book there.
func findBook(ctx context.Context, shelf *library.Library, name string) (b *book.Book, err error) {
	id := name
	if exists(name) {
		id, err = shelf.AddFile(ctx, name)
	} else if name == "paper" {
		id = ""
	}
	if err != nil {
		return nil, err
	}
	v, err := shelf.Volume(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("there is no file named %s, and no book with that id in the library", name)
	}
	return v.Book, err
}

// loadWithHero loads a book, and reads "--hero" under its rules.
func loadWithHero(name, who string) (*book.Book, play.Recipe, error) {
	e, err := loadBook(name)
	if err != nil {
		return nil, nil, err
	}
	recipe, err := play.RulesOf(e.Book).Recipe(who)
	return e.Book, recipe, err
}

// An autoGame is what "play --auto" reports.
type autoGame struct {
	Ending   play.Outcome `json:"ending"`
	Sections []string     `json:"sections"`
	Hero     string       `json:"hero"`
	Seed     uint64       `json:"seed"`
}

func autoPlay(cmd *cobra.Command, name, who, how string) error {
	if how != "random" && how != "best" {
		return usage("--auto takes random or best, not %q", how)
	}
	b, recipe, err := loadWithHero(name, who)
	if err != nil {
		return err
	}
	result := autoGame{Seed: seed(cmd)}
	sc := &scene.Scene{Dice: &play.SeededDice{Seed: result.Seed}}
	start, err := recipe.Make(sc)
	if err != nil {
		return err
	}
	result.Hero = play.NameOf(b, start)
	policy := play.RandomPlay(rand.New(rand.NewPCG(result.Seed, 0)))
	if how == "best" {
		best, err := bestPlay(cmd, b, start)
		if err != nil {
			return err
		}
		policy = best.Search.Policy(cmd.Context())
	}
	g := play.New(b, start)
	g.Begin(sc)
	result.Ending = g.Run(sc, policy, func(m play.Move) {
		if m.Verb == play.Follow {
			sc.Say(reader.Chosen, "> %s", g.Describe(m).Text)
		}
	})
	for _, event := range sc.Account {
		if event.Kind == play.Arrival {
			result.Sections = append(result.Sections, event.Text)
		}
	}
	return report(cmd, result, func() string {
		account := tui.Account(sc.Account)
		return fmt.Sprintf("%s\n\nEnding: %s (%s, seed %d)", account, result.Ending, result.Hero, result.Seed)
	})
}
