package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
)

// A progress is a bar of solved heroes. It is drawn only on a terminal, and is safe for concurrent use.
type progress struct {
	mu          sync.Mutex
	done, total int
}

func newProgress(total int) *progress {
	p := &progress{total: total}
	p.draw()
	return p
}

// step counts one more as done.
func (p *progress) step() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	p.draw()
}

func (p *progress) draw() {
	if isTerminal(os.Stderr) {
		bar := strings.Repeat("█", p.done) + strings.Repeat("░", p.total-p.done)
		fmt.Fprintf(os.Stderr, "\rSolving %s %d of %d. Ctrl-C stops.", bar, p.done, p.total)
	}
}

// clear wipes the bar's line.
func (p *progress) clear() {
	if isTerminal(os.Stderr) {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}
