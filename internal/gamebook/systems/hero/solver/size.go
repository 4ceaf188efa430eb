package solver

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// Sizes is part of [solve.Search].
func (s *search) Sizes() map[string]int {
	sizes := map[string]int{}
	for _, n := range s.explorer.graph.nodes[1:] {
		sizes[n.section().Name]++
	}
	return sizes
}

// whyTooLarge names the fight or step that was cut short, or else the section with most states and what varies in it.
func (e *explorer) whyTooLarge() string {
	if e.cutShort != "" {
		return e.cutShort
	}
	largest, states := e.graph.largestSection()
	reason := fmt.Sprintf("section %s alone has %d states", largest.section.Name, states)
	if varied := e.graph.mostVaried(largest); len(varied) > 0 {
		reason += ", with " + strings.Join(varied, ", ")
	}
	return reason
}

// largestSection gives the section with most nodes, and their number. Of equal ones it gives the first in the book.
func (g *stateGraph) largestSection() (*sectionInfo, int) {
	nodes := g.nodes
	if len(nodes) > 1 {
		nodes = nodes[1:] // the root is in no section
	}
	counts := map[*sectionInfo]int{}
	for _, n := range nodes {
		counts[n.info()]++
	}
	largest := slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(a, b *sectionInfo) int {
		return cmp.Or(counts[a]-counts[b], b.section.Line-a.section.Line)
	})
	return largest, counts[largest]
}

// mostVaried describes up to three parts of the state that take most values in a section, such as "9 different packs".
func (g *stateGraph) mostVaried(info *sectionInfo) (descriptions []string) {
	values := map[string]map[any]bool{}
	for _, n := range g.nodes {
		if n.info() != info {
			continue
		}
		for name, value := range namedParts(n) {
			if values[name] == nil {
				values[name] = map[any]bool{}
			}
			values[name][value] = true
		}
	}
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(len(values[b])-len(values[a]), cmp.Compare(a, b))
	})
	for _, name := range names[:3] {
		if count := len(values[name]); count > 1 {
			descriptions = append(descriptions, fmt.Sprintf("%d different %s", count, name))
		}
	}
	return descriptions
}

// namedParts gives the parts of a node's state, each under the name by which an author knows several of them.
func namedParts(n node) map[string]any {
	key := n.group.key
	interned := key.interned.Value()
	return map[string]any{
		"codes":              key.codes,
		"sections visited":   key.visited,
		"finds made":         key.done,
		"packs":              key.pack,
		"parties":            key.party,
		"amounts of money":   [2]int{int(n.money), interned.gold},
		"values of Time":     key.time,
		"values of Honor":    key.honor,
		"values of Infamy":   key.infamy,
		"scores":             [2]rules.Scores{interned.now, interned.max},
		"values of counters": interned.counters,
	}
}
