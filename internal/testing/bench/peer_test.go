package bench

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// A timing is what a peer's script reports: its best time for one run, and a result to check ours against.
type timing struct{ Seconds, Result float64 }

func python() string { return cmp.Or(os.Getenv("PYTHON"), "python3") }

// timePeer runs a script that times a peer inside its own process. It reports false where the peer is not installed.
func timePeer(b *testing.B, command ...string) (t timing, ok bool) {
	b.Helper()
	out, err := exec.CommandContext(b.Context(), command[0], command[1:]...).Output() //nolint:gosec // our own scripts
	if err == nil {
		err = json.Unmarshal(out, &t)
	}
	if err != nil {
		b.Logf("no peer to compare with: %v: %v", command, err)
		return t, false
	}
	return t, true
}

// compare reports how many times faster than the peer the finished benchmark was, and fails if that misses the target.
func compare(b *testing.B, peer timing, target float64) {
	b.Helper()
	ourSeconds := b.Elapsed().Seconds() / float64(b.N)
	ratio := peer.Seconds / ourSeconds
	b.ReportMetric(peer.Seconds*1e3, "peer-ms")
	b.ReportMetric(ratio, "times-faster")
	if ratio < target {
		b.Errorf("%.1f times faster, where the target is %.0f", ratio, target)
	}
}

// within fails a finished benchmark whose runs took longer than a target.
func within(b *testing.B, target time.Duration) {
	b.Helper()
	if each := b.Elapsed() / time.Duration(b.N); each > target {
		b.Errorf("it takes %v, where the target is %v", each, target)
	}
}
