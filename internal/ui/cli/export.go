package cli

import (
	"bytes"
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
		Use:   "export BOOK -o FILE",
		Short: "Make a book a paperback, an e-book or a web page",
		Args:  cobra.ExactArgs(1),
		Long: "Make a book a paperback (.pdf), an e-book (.epub) or a plain web page (.html), " +
			"to be played with pencil and dice, or Twine\n" +
			"source (.twee). With --playable, the web page keeps the sheet and rolls the dice, offline. " +
			"The numbers that sections are\n" +
			"given are kept in a .lock file beside the book.",
		Example: "rollbook export sample -o sample.pdf\n" +
			"rollbook export mybook.md -o mybook.pdf --size 6x9\n" +
			"rollbook export mybook.md -o index.html --playable",
		RunE: func(_ *cobra.Command, args []string) error {
			render, err := x.renderer()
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
			data, err := render(e, lock)
			if err != nil {
				return err
			}
			return writeFile(x.out, data)
		},
	}
	cmd.Flags().StringVarP(&x.out, "output", "o", "", "the `FILE` to write")
	cmd.Flags().BoolVar(&x.playable, "playable", false, "make the .html a game")
	cmd.Flags().StringVar(&x.size, "size", "a5", "the PDF's page: a5, 6x9 or a4")
	cmd.Flags().StringArrayVar(&x.fonts, "font", nil,
		"a TrueType `FILE` for the PDF; give it again for bold, italic and bold italic")
	return required(cmd, "output")
}

// A renderer gives a book in one format. lock is the path of its lock file, or "".
type renderer func(e *book.Edition, lock string) ([]byte, error)

// format gives the extension of the output, in its usual spelling.
func (x export) format() string {
	switch ext := extension(x.out); ext {
	case ".htm":
		return ".html"
	case ".tw":
		return ".twee"
	default:
		return ext
	}
}

// renderer checks the flags, and gives the renderer that they ask for.
func (x export) renderer() (renderer, error) {
	size, ok := pdf.Sizes[strings.ToLower(x.size)]
	if !ok {
		return nil, usage("--size takes a5, 6x9 or a4, not %q", x.size)
	}
	format := x.format()
	if len(x.fonts) > 4 || (x.fonts != nil && format != ".pdf") {
		return nil, usage("--font is for a .pdf, and can be given up to four times")
	}
	if x.playable {
		if format != ".html" {
			return nil, usage("--playable writes a .html file, and %s is not one", x.out)
		}
		return func(e *book.Edition, _ string) ([]byte, error) { return playable.Page(playable.Engine(), e) }, nil
	}
	switch format {
	case ".twee":
		return func(e *book.Edition, _ string) ([]byte, error) { return publish.Twee(e) }, nil
	case ".html":
		return numbered(func(p *publish.Paper) ([]byte, error) { return p.HTML(), nil }), nil
	case ".epub":
		return numbered((*publish.Paper).EPUB), nil
	case ".pdf":
		fonts, err := readFonts(x.fonts)
		if err != nil {
			return nil, err
		}
		return numbered(func(p *publish.Paper) ([]byte, error) { return pdf.Print(p, size, fonts) }), nil
	default:
		return nil, usage("an export's file ends in .pdf, .epub, .html or .twee, and %s does not", x.out)
	}
}

func readFonts(paths []string) ([][]byte, error) {
	const maxFontBytes = 64 << 20
	var fonts [][]byte
	for _, path := range paths {
		data, err := source.ReadUpTo(path, maxFontBytes)
		if err != nil {
			return nil, err
		}
		fonts = append(fonts, data)
	}
	return fonts, nil
}

// numbered makes the renderer of a format with numbered sections. It takes the numbers from the lock file, and writes
// that file again if they have changed.
func numbered(render func(*publish.Paper) ([]byte, error)) renderer {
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
		data, err := render(p)
		if err != nil {
			return nil, err
		}
		if lock == "" || bytes.Equal(old, numbers.Lock()) {
			return data, nil
		}
		return data, writeFile(lock, numbers.Lock())
	}
}
