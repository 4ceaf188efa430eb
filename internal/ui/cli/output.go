package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rollbook/rollbook/internal/text/source"
)

var (
	bold   = lipgloss.NewStyle().Bold(true)
	faint  = lipgloss.NewStyle().Faint(true)
	accent = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// stdout takes styled text, and gives pipes and NO_COLOR plain text.
func stdout() io.Writer {
	if !isTerminal(os.Stdout) || os.Getenv("NO_COLOR") != "" {
		return &colorprofile.Writer{Forward: os.Stdout, Profile: colorprofile.NoTTY}
	}
	return &colorprofile.Writer{Forward: os.Stdout, Profile: colorprofile.ANSI}
}

// report prints a result as JSON if that was asked for, and otherwise as text.
func report(cmd *cobra.Command, result any, text func() string) error {
	if wantsJSON(cmd) {
		return printJSON(result)
	}
	return printText(text())
}

func printText(text string) error {
	_, err := fmt.Fprintln(stdout(), text)
	return err
}

func printJSON(result any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// writeFile writes a whole file or none of it, and says so.
func writeFile(path string, data []byte) error {
	if err := writeAndRename(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, source.Cause(err))
	}
	fmt.Fprintln(os.Stderr, "Wrote", path)
	return nil
}

// writeAndRename writes a temporary file beside path, and gives it that name once it is complete.
func writeAndRename(path string, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".rollbook-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	err = errors.Join(err, temp.Chmod(0o644), temp.Close())
	if err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// wrapped breaks a paragraph into comfortable lines.
func wrapped(text string) string { return lipgloss.Wrap(text, 78, "") }
