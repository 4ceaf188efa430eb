package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// stdout takes styled text, and gives pipes and NO_COLOR plain text.
func stdout() io.Writer {
	if !isTerminal(os.Stdout) || os.Getenv("NO_COLOR") != "" {
		return &colorprofile.Writer{Forward: os.Stdout, Profile: colorprofile.NoTTY}
	}
	return &colorprofile.Writer{Forward: os.Stdout, Profile: colorprofile.ANSI}
}

// withJSON adds the flag that [report] reads.
func withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Bool("json", false, "print JSON")
	return cmd
}

func wantsJSON(cmd *cobra.Command) bool {
	wanted, _ := cmd.Flags().GetBool("json")
	return wanted
}

// report prints a result as JSON if that was asked for, and otherwise as text.
func report(cmd *cobra.Command, result any, text func() string) error {
	if !wantsJSON(cmd) {
		_, err := fmt.Fprintln(stdout(), text())
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// withSeed adds the flag that [seed] reads.
func withSeed(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Uint64("seed", 0, "roll the same dice each time")
	return cmd
}

// seed gives the seed that was asked for, or else a random one.
func seed(cmd *cobra.Command) uint64 {
	if n, _ := cmd.Flags().GetUint64("seed"); cmd.Flags().Changed("seed") {
		return n
	}
	return rand.Uint64N(1_000_000_000)
}
