package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/importer"
	"github.com/rollbook/rollbook/internal/text/source"
)

func importCommand() *cobra.Command {
	var out string
	var force bool
	cmd := &cobra.Command{
		Use: "import FILE -o BOOK", Short: "Make a book from a manuscript or another tool's story", Args: cobra.ExactArgs(1),
		Long: "Make a book from Twee 3, Twine 2 HTML, Magebook, Libro Game Creator (.xlgc), or a manuscript with numbered paragraphs in\n" +
			"plain text, Markdown or DOCX. What cannot be carried over stays in the book as text, and is listed.",
		Example: "rollbook import story.twee -o story.md\nrollbook import manuscript.docx -o mybook.md --force",
		RunE: func(cmd *cobra.Command, args []string) error {
			if exists(out) && !force {
				return fmt.Errorf("%s is there already; choose another name, or add --force to replace it", out)
			}
			data, err := source.ReadUpTo(args[0], importer.MaxSize)
			if err != nil {
				return err
			}
			result, err := importer.Import(args[0], data, func(picture string) bool {
				file, err := os.OpenInRoot(filepath.Dir(out), picture)
				return err == nil && file.Close() == nil
			})
			if err == nil {
				err = writeFile(out, result.Book)
			}
			if err != nil {
				return err
			}
			return report(cmd, result, func() (text string) {
				for _, note := range result.Notes {
					text += fmt.Sprintf("%s %s %s\n", bold.Render(fmt.Sprintf("%s:%d:", out, note.Line)), note.Message, faint.Render(fmt.Sprintf("(from line %d)", note.Source)))
				}
				return text + fmt.Sprintf("Sections: %d. Links: %d. Left to carry over: %d.", result.Sections, result.Links, len(result.Notes))
			})
		},
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `BOOK` to write, such as mybook.md")
	cmd.Flags().BoolVar(&force, "force", false, "replace the book if it is there")
	return required(withJSON(cmd), "output")
}
