// Package cli holds the commands. Each parses its arguments, calls another package, and prints the result.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"charm.land/fang/v2"
	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// The exit codes.
const (
	exitBadInput = 1
	exitBadUsage = 2
	exitStopped  = 130 // what a shell gives for Ctrl-C
)

// A usageError is a command line that makes no sense, whatever its files hold.
type usageError struct{ error }

// errSaid ends a command whose result has said what is wrong.
var errSaid = errors.New("see above")

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command line and gives the exit code.
func Main() int {
	root := rootCommand()
	started := false // cobra's own errors, such as an unknown flag, all come before a command starts
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	err := fang.Execute(context.Background(), root,
		fang.WithVersion(version()),
		fang.WithNotifySignal(stopSignals()...),
		fang.WithColorSchemeFunc(fang.AnsiColorScheme),
		fang.WithErrorHandler(func(io.Writer, fang.Styles, error) {}), // errors are printed below
	)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errSaid):
		return exitBadInput
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "Stopped.")
		return exitStopped
	case misused || !started:
		fmt.Fprintf(os.Stderr, "%s\nAdd --help to see how the command is used.\n", prose.Printable(err.Error()))
		return exitBadUsage
	}
	fmt.Fprintln(os.Stderr, prose.Printable(err.Error()))
	return exitBadInput
}

// stopSignals lists the signals that end a command cleanly: Ctrl-C, a request to end, and a terminal that is closed.
func stopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // under nohup, the program is meant to outlive its terminal
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// rootCommand is serve under another name, with every command below it.
func rootCommand() *cobra.Command {
	root := serveCommand()
	root.Use = "rollbook"
	root.Args = nil
	root.Short = "Play gamebooks and tabletop games, with their exact odds"
	root.Long = root.Short + ".\n\nWith no command, it serves its pages and opens them in your browser."
	root.Example = "rollbook\nrollbook play\nrollbook serve mybook.md"
	root.PersistentFlags().String("data", "", "the folder for saves and tables (or set ROLLBOOK_DATA)")
	root.AddCommand(
		serveCommand(), playCommand(),
		rollCommand(), oddsCommand(), heroCommand(), glogCommand(), quillCommand(),
		newCommand(), writeCommand(), checkCommand(), solveCommand(), simulateCommand(), mapCommand(),
		exportCommand(), importCommand(),
		backupCommand(), restoreCommand(), linksCommand(), versionCommand(),
	)
	return root
}
