package cli

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// run runs a command line, and decodes the JSON that it prints.
func run[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "rollbook", args...) //nolint:gosec // TestMain puts it on the path
	out, err := cmd.Output()
	if err != nil || json.Unmarshal(out, &result) != nil {
		t.Fatalf("%v: %v: %s", args, err, out)
	}
	return result
}

func TestEveryReferenceCommandPrintsItsOdds(t *testing.T) {
	type row struct {
		Command string
		Odds    map[string]float64
	}
	data, err := os.ReadFile("../../../testdata/odds.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var want row
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		got := run[row](t, strings.Fields(want.Command)...)
		for key, chance := range want.Odds {
			if printed, ok := got.Odds[key]; !ok || math.Abs(printed-chance) > 1e-9 {
				t.Errorf("%s: got %v, want %v", want.Command, got.Odds, want.Odds)
			}
		}
	}
}

// The reference book duel.md is one fight, so a fight's odds must be the book's.
func TestAFightsOddsMatchTheReferenceDuel(t *testing.T) {
	got := run[struct{ Odds map[string]float64 }](t, "hero", "fight", "--hero", "elf wizard",
		"--foe", "dexterity=4,power=3,evasion=4,armor=1,endurance=8", "--odds", "--json")
	if math.Abs(got.Odds["win"]-0.982754696693) > 1e-9 {
		t.Errorf("got %v", got.Odds)
	}
}
