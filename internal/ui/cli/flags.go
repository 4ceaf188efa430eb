package cli

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/dice"
)

// group gives a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:     name,
		Short:   short,
		Example: commands[0].Example,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(commands...)
	return cmd
}

// required marks flags that must be given.
func required(cmd *cobra.Command, flags ...string) *cobra.Command {
	for _, flag := range flags {
		_ = cmd.MarkFlagRequired(flag) // it fails only for a flag that is not there
	}
	return cmd
}

// number adds a flag for a whole number within bounds.
func number(cmd *cobra.Command, n *int, name string, low, high int, help string) {
	cmd.Flags().Var(bounded{n: n, low: low, high: high}, name, help)
}

// bounded is the value of a flag that [number] adds.
type bounded struct {
	n         *int
	low, high int
}

func (b bounded) Type() string   { return "int" }
func (b bounded) String() string { return strconv.Itoa(*b.n) }

func (b bounded) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < b.low || n > b.high {
		return fmt.Errorf("type a whole number from %d to %d", b.low, b.high)
	}
	*b.n = n
	return nil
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

// withOdds adds the flags of a command that either rolls or gives odds.
func withOdds(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Bool("odds", false, "show the odds, and roll nothing")
	return withSeed(withJSON(cmd))
}

func wantsOdds(cmd *cobra.Command) bool {
	wanted, _ := cmd.Flags().GetBool("odds")
	return wanted
}

// withSeed adds the flag that [seed] and [diceFor] read.
func withSeed(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Uint64("seed", 0, "roll the same dice each time")
	return cmd
}

// seed gives the seed that was asked for, or else a random one that is short enough to type.
func seed(cmd *cobra.Command) uint64 {
	if !cmd.Flags().Changed("seed") {
		return rand.Uint64N(1_000_000_000)
	}
	n, _ := cmd.Flags().GetUint64("seed")
	return n
}

// diceFor gives seeded dice if a seed was asked for, and otherwise unpredictable ones.
func diceFor(cmd *cobra.Command) dice.Source {
	if cmd.Flags().Changed("seed") {
		return dice.Seeded(seed(cmd))
	}
	return dice.Random()
}
