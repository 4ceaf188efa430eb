package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/store"
)

// dataFolder gives the folder that was asked for, or else the system's usual place.
func dataFolder(cmd *cobra.Command) (string, error) {
	flag, _ := cmd.Flags().GetString("data")
	if dir := cmp.Or(flag, os.Getenv("ROLLBOOK_DATA")); dir != "" {
		return dir, nil
	}
	base, err := os.UserConfigDir()
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		base, err = unixDataFolder()
	}
	if err != nil {
		return "", fmt.Errorf("cannot find a place for the data (%w); name one with --data", err)
	}
	return filepath.Join(base, "rollbook"), nil
}

func unixDataFolder() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// withStore runs a command with the database open.
func withStore(cmd *cobra.Command, run func(*store.Store) error) error {
	dir, err := dataFolder(cmd)
	if err != nil {
		return err
	}
	s, err := store.Open(cmd.Context(), dir)
	if err != nil {
		return err
	}
	return errors.Join(run(s), s.Close())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// isSample reports if a name is the built-in book's, and no file's.
func isSample(name string) bool { return name == content.SampleID && !exists(name) }

func loadBook(name string) (*book.Edition, error) {
	if isSample(name) {
		return content.Sample(), nil
	}
	return systems.All.LoadFile(name)
}
