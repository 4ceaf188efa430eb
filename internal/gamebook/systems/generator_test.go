package systems_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
)

// A generator writes a small, tangled book in the words that every system has.
type generator struct {
	*rand.Rand
	text strings.Builder
}

const generatedSections = 6

// generatedBook gives the same book for the same seed, under whichever system.
func generatedBook(system string, seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 11))}
	use := g.pick("gain 1 Tide", "lose 1d2 Tide", "note K2", "go 2", "drop Key", "take Key")
	g.line("---\ntitle: Generated\nrules: %s\ncounters: {Tide: [-1, 3]}", system)
	g.line("items: {Key: {}, Charm Stone: {use: %s}}\n---", use)
	for n := 1; n <= generatedSections; n++ {
		g.section(n)
	}
	g.line("## won\n@ending victory\n## lost\n@ending defeat")
	return g.text.String()
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) section(n int) {
	g.line("## %d", n)
	if g.oneIn(8) {
		g.line("@once")
	}
	for range g.IntN(3) {
		g.line("@%s", g.change())
	}
	if g.oneIn(3) {
		g.line("@if %s\n@%s\n@else\n%s\n@end", g.condition(), g.change(), g.link("", n))
	}
	if n > 1 && g.oneIn(6) {
		g.line("@if %s\n@go %s\n@end", g.condition(), g.pick("won", "lost", strconv.Itoa(min(n+1, generatedSections))))
	}
	if g.oneIn(2) {
		g.line("@roll 1d3%s", g.pick("", "", " @once"))
		g.line("%s\n%s", g.link("1: ", n), g.link("2-3: ", n))
		return
	}
	for range 1 + g.IntN(2) {
		g.line("%s", g.link("", n))
	}
}

func (g *generator) link(label string, from int) string {
	target := strconv.Itoa(from + 1 + g.IntN(2))
	switch {
	case g.oneIn(5):
		target = strconv.Itoa(1 + g.IntN(from))
	case g.oneIn(12):
		target = book.Memorized
	case g.oneIn(8) || from+2 > generatedSections:
		target = g.pick("won", "won", "lost")
	}
	text := fmt.Sprintf("- %s[On](#%s)", label, target)
	if g.oneIn(4) {
		text += " @if " + g.condition()
	}
	if g.oneIn(3) {
		text += " @" + g.change() + g.pick(" @once", " @once", "")
	}
	return text
}

func (g *generator) change() string {
	return g.pick("note K1", "erase K1", "note K2", "gain 1 Tide", "gain 1d2 Tide", "lose 1 Tide", "set Tide 1",
		"take Key", "drop Key", "take Charm Stone", "drop Charm Stone", "memorize 4", "memorize won")
}

func (g *generator) condition() string {
	condition := g.pick("K1", "K2", "has Key", "has Charm Stone", "visited 2", "visited", "Tide >= 2", "Tide = 0")
	if g.oneIn(4) {
		condition += g.pick(" and ", " or ") + g.condition()
	}
	return g.pick("", "", "not ") + condition
}
