package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/gamebook/publish/pdf"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/ui/web/playable"
)

// An export is what the flags ask for.
type export struct {
	out, size string
	fonts     []string
	playable  bool
}

func exportCommand() *cobra.Command {
	var x export
	cmd := &cobra.Command{
		Use: "export BOOK -o FILE", Short: "Make a book a paperback, an e-book or a web page", Args: cobra.ExactArgs(1),
		Long: "Make a book a paperback (.pdf), an e-book (.epub) or a plain web page (.html), to be played with pencil and dice, or Twine\n" +
			"source (.twee). With --playable, the web page keeps the sheet and rolls the dice, offline. The numbers that sections are\n" +
			"given are kept in a .lock file beside the book.",
		Example: "rollbook export sample -o sample.pdf\nrollbook export mybook.md -o mybook.pdf --size 6x9\nrollbook export mybook.md -o index.html --playable",
		RunE: func(_ *cobra.Command, args []string) error {
			draw, err := x.drawer()
			if err != nil {
				return err
			}
			e, err := loadBook(args[0])
			if err != nil {
				return err
			}
			lock := ""
			if !isSample(args[0]) {
				lock = strings.TrimSuffix(args[0], filepath.Ext(args[0])) + ".lock"
			}
			data, err := draw(e, lock)
			if err != nil {
				return err
			}
			return writeFile(x.out, data)
		},
	}
	cmd.Flags().StringVarP(&x.out, "output", "o", "", "the `FILE` to write")
	cmd.Flags().BoolVar(&x.playable, "playable", false, "make the .html a game")
	cmd.Flags().StringVar(&x.size, "size", "a5", "the PDF's page: a5, 6x9 or a4")
	cmd.Flags().StringArrayVar(&x.fonts, "font", nil, "a TrueType `FILE` for the PDF; give it again for bold, italic and bold italic")
	return required(cmd, "output")
}

// A drawer gives a book in one format. lock is the path of its lock file, or "".
type drawer func(e *book.Edition, lock string) ([]byte, error)

func (x export) drawer() (drawer, error) {
	size, sized := pdf.Sizes[strings.ToLower(x.size)]
	switch format := cmp.Or(map[string]string{".htm": ".html", ".tw": ".twee"}[extension(x.out)], extension(x.out)); {
	case !sized:
		return nil, usage("--size takes a5, 6x9 or a4, not %q", x.size)
	case len(x.fonts) > 4 || x.fonts != nil && format != ".pdf":
		return nil, usage("--font is for a .pdf, and can be given up to four times")
	case x.playable && format != ".html":
		return nil, usage("--playable writes a .html file, and %s is not one", x.out)
	case x.playable:
		return func(e *book.Edition, _ string) ([]byte, error) { return playable.Page(playable.Engine(), e) }, nil
	case format == ".twee":
		return func(e *book.Edition, _ string) ([]byte, error) { return publish.Twee(e) }, nil
	case format == ".html":
		return numbered(func(p *publish.Paper) ([]byte, error) { return p.HTML(), nil }), nil
	case format == ".epub":
		return numbered((*publish.Paper).EPUB), nil
	case format != ".pdf":
		return nil, usage("an export's file ends in .pdf, .epub, .html or .twee, and %s does not", x.out)
	}
	var fonts [][]byte
	for _, path := range x.fonts {
		data, err := source.ReadUpTo(path, 64<<20)
		if err != nil {
			return nil, err
		}
		fonts = append(fonts, data)
	}
	return numbered(func(p *publish.Paper) ([]byte, error) { return pdf.Print(p, size, fonts) }), nil
}

// numbered keeps the lock file of a format with numbered sections.
func numbered(draw func(*publish.Paper) ([]byte, error)) drawer {
	return func(e *book.Edition, lock string) ([]byte, error) {
		numbers := publish.Numbers{}
		old, err := os.ReadFile(lock)
		if err == nil {
			numbers, err = publish.ReadLock(old)
		}
		if err != nil && exists(lock) {
			return nil, fmt.Errorf("cannot read %s: %w", lock, source.Cause(err))
		}
		p, err := publish.Set(e, numbers)
		if err != nil {
			return nil, err
		}
		data, err := draw(p)
		if err == nil && lock != "" && !bytes.Equal(old, numbers.Lock()) {
			err = writeFile(lock, numbers.Lock())
		}
		return data, err
	}
}
