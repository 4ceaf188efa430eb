package storymap

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/gamebook/book"
)

// The layout is Sugiyama's: each section gets a row below all that lead to it, a link that passes a row gets a lane in
// it, and each row is ordered and spaced by its neighbours' places. A link that would pass many rows is not drawn, and
// its target is written under its section. So the work grows only as the book does.

const (
	longestLink = 7 // in rows
	sweeps      = 12
	letterWidth = 7.0
	longestName = 16
)

// A spot is a section's box, or a lane towards it.
type spot struct {
	*book.Section
	lane, back   bool
	loops        bool // it leads to itself
	row          int
	x, width     float64
	above, below []*spot
	backs        []*spot         // those above that it leads back to
	far          []*book.Section // where it leads with no line
}

func short(name string) string {
	if letters := []rune(name); len(letters) > longestName {
		return string(letters[:longestName-1]) + "…"
	}
	return name
}

func layOut(b *book.Book) (rows [][]*spot) {
	outline, boxes := b.Outline(), make([]*spot, len(b.Sections()))
	var finished []*spot
	var visit func(*book.Section)
	visit = func(s *book.Section) {
		if boxes[s.Index] != nil {
			return
		}
		boxes[s.Index] = &spot{Section: s, width: max(34, 16+letterWidth*float64(utf8.RuneCountInString(short(s.Name))))}
		for _, to := range slices.Backward(outline.Next(s)) {
			visit(to)
		}
		finished = append(finished, boxes[s.Index])
	}
	for _, s := range slices.Concat(b.FirstSections(), b.Sections()) {
		visit(s)
	}
	slices.Reverse(finished) // now only the links that close a loop point backwards
	placed := make([]bool, len(boxes))
	for _, box := range finished {
		placed[box.Index] = true
		for _, to := range outline.Next(box.Section) {
			if !placed[to.Index] {
				boxes[to.Index].row = max(boxes[to.Index].row, box.row+1)
			}
		}
		for len(rows) <= box.row {
			rows = append(rows, nil)
		}
		rows[box.row] = append(rows[box.row], box)
	}
	lanes := map[[3]int]*spot{}
	for _, box := range finished {
		for _, to := range outline.Next(box.Section) {
			connect(rows, lanes, box, boxes[to.Index])
		}
	}
	arrange(rows)
	return rows
}

// connect leads a link through the rows between its ends. Links to one section share their lanes.
func connect(rows [][]*spot, lanes map[[3]int]*spot, from, to *spot) {
	step := cmp.Compare(to.row, from.row)
	if from.loops = from.loops || from == to; from == to {
		return
	}
	if step == 0 || (to.row-from.row)*step > longestLink {
		from.far = append(from.far, to.Section)
		return
	}
	for at := from; at != to; {
		next, row := to, at.row+step
		if key := [3]int{to.Index, row, step}; row != to.row {
			if lanes[key] == nil {
				lanes[key] = &spot{Section: to.Section, lane: true, back: step < 0, row: row}
				rows[row] = append(rows[row], lanes[key])
			}
			next = lanes[key]
		}
		switch {
		case step > 0 && !slices.Contains(at.below, next):
			at.below, next.above = append(at.below, next), append(next.above, at)
		case step < 0 && !slices.Contains(at.backs, next):
			at.backs = append(at.backs, next)
		}
		at = next
	}
}

// arrange sweeps down and up, and draws each spot towards its neighbours in the row just done.
func arrange(rows [][]*spot) {
	above, below := map[*spot][]*spot{}, map[*spot][]*spot{}
	for _, row := range rows {
		for _, s := range row {
			above[s] = slices.Concat(s.above, s.backs)
			for _, up := range above[s] {
				below[up] = append(below[up], s)
			}
		}
	}
	for sweep := range sweeps + 1 {
		order, near := slices.All(rows), above
		if sweep%2 == 1 {
			order, near = slices.Backward(rows), below
		}
		for _, row := range order {
			for _, s := range row {
				if neighbours := near[s]; neighbours != nil {
					s.x = 0
					for _, n := range neighbours {
						s.x += n.x / float64(len(neighbours))
					}
				}
				s.x *= 0.94 // or a long book would drift sideways
			}
			slices.SortStableFunc(row, func(a, b *spot) int { return cmp.Compare(a.x, b.x) })
			space(row)
		}
	}
}

// space moves a row's spots as little as will part them: neighbours that collide are pooled, and move as one.
func space(row []*spot) {
	type pool struct{ sum, count float64 }
	var pools []pool
	offsets := make([]float64, len(row))
	for i, s := range row {
		if i > 0 {
			offsets[i] = offsets[i-1] + (row[i-1].width+s.width)/2 + 14
		}
		p := pool{s.x - offsets[i], 1}
		for n := len(pools) - 1; n >= 0 && pools[n].sum/pools[n].count > p.sum/p.count; n-- {
			p, pools = pool{p.sum + pools[n].sum, p.count + pools[n].count}, pools[:n]
		}
		pools = append(pools, p)
	}
	i := 0
	for _, p := range pools {
		for range int(p.count) {
			row[i].x = p.sum/p.count + offsets[i]
			i++
		}
	}
}
