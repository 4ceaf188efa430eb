package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/importer"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// importFlags are what the command line asks of an import.
type importFlags struct {
	out   string
	rules string
	force bool
}

func importCommand() *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import FILE -o BOOK",
		Short: "Make a book from a manuscript or another tool's story",
		Long: "Make a book from Twee 3, Twine 2 HTML, Magebook, Libro Game Creator (.xlgc), or a manuscript with\n" +
			"numbered paragraphs in plain text, Markdown or DOCX. What cannot be carried over stays in the book as\n" +
			"text, and is listed. A section with no way on becomes an ending, and is listed too.\n\n" +
			"The book gets rules: none, with no scores and no fights, unless hero rules are found in the file or\n" +
			"--rules names others.",
		Example: "rollbook import story.twee -o story.md\n" +
			"rollbook import manuscript.docx -o mybook.md --force\n" +
			"rollbook import manuscript.txt -o mybook.md --rules hero",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return runImport(cmd, args[0], flags) },
	}
	cmd.Flags().StringVarP(&flags.out, "output", "o", "", "the `BOOK` to write, such as mybook.md")
	names := prose.List(systems.Names(), "or")
	cmd.Flags().StringVar(&flags.rules, "rules", "", "the `NAME` of the book's rules: "+names)
	cmd.Flags().BoolVar(&flags.force, "force", false, "replace the book if it is there")
	return required(withJSON(cmd), "output")
}

func runImport(cmd *cobra.Command, path string, flags importFlags) error {
	rules := strings.ToLower(flags.rules)
	if cmd.Flags().Changed("rules") && !slices.Contains(systems.Names(), rules) {
		return usage("--rules takes %s, not %q", prose.List(systems.Names(), "or"), flags.rules)
	}
	if exists(flags.out) && !flags.force {
		return fmt.Errorf("%s is there already; choose another name, or add --force to replace it", flags.out)
	}
	data, err := source.ReadUpTo(path, importer.MaxSize)
	if err != nil {
		return err
	}
	result, err := importer.Import(path, data, &importer.Options{
		Rules:      rules,
		HasPicture: func(picture string) bool { return opensInFolder(filepath.Dir(flags.out), picture) },
	})
	if err != nil {
		return err
	}
	if err := writeFile(flags.out, result.Book); err != nil {
		return err
	}
	return report(cmd, result, func() string { return importReport(result, flags) })
}

// opensInFolder reports if a file can be opened without leaving a folder.
func opensInFolder(folder, name string) bool {
	file, err := os.OpenInRoot(folder, name)
	if err != nil {
		return false
	}
	return file.Close() == nil
}

func importReport(result *importer.Result, flags importFlags) string {
	var text strings.Builder
	endings := 0
	for _, note := range result.Notes {
		place := bold.Render(fmt.Sprintf("%s:%d:", flags.out, note.Line))
		origin := faint.Render(fmt.Sprintf("(from line %d)", note.Source))
		fmt.Fprintln(&text, place, note.Message, origin)
		if note.Ending != "" {
			endings++
		}
	}
	fmt.Fprintf(&text, "Rules: %s, because %s.", result.Rules, result.RulesReason)
	if flags.rules == "" {
		text.WriteString(" To choose others, add --rules.")
	}
	fmt.Fprintf(&text, "\nSections: %d. Links: %d. Endings: %d. Left to carry over: %d.",
		result.Sections, result.Links, endings, len(result.Notes)-endings)
	return text.String()
}
