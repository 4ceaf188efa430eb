package storymap

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/gamebook/book"
)

// The layout is a layered one, after Sugiyama:
//
//  1. The sections are put in an order in which only the links that close a loop point backwards.
//  2. In that order, each gets a row below all that lead to it.
//  3. A link that passes a row gets a lane in it, so that it runs between the boxes. A link that would pass many rows
//     is not drawn, and its target is written under its section. So the work grows only as the book does.
//  4. Sweeps down and up move each node towards its neighbours in the row before, and then push overlapping nodes
//     apart.

const (
	longestLink = 7  // in rows
	longestName = 16 // in letters
	sweeps      = 13 // an odd number, so that the last goes down
	// Each sweep multiplies every x by centring, or a long book would drift sideways.
	centring = 0.94

	letterWidth = 7.0
	boxPadding  = 16.0
	minBoxWidth = 34.0
	nodeGap     = 14.0
)

// A layoutNode is a section's box, or a lane: the place where links to that section pass through another row.
type layoutNode struct {
	*book.Section
	lane   bool
	upward bool // it is a lane of links that lead back up
	row    int
	x      float64 // of its centre
	width  float64

	above []*layoutNode   // those in the row above that lead to it
	below []*layoutNode   // those in the row below that it leads to
	backs []*layoutNode   // those in the row above that it leads back to
	far   []*book.Section // where it leads with no line
	loops bool            // it leads to itself
}

func shortName(name string) string {
	if letters := []rune(name); len(letters) > longestName {
		return string(letters[:longestName-1]) + "…"
	}
	return name
}

// A laneKey identifies a lane. Links that run the same way to one section share their lanes.
type laneKey struct {
	target *layoutNode
	row    int
	upward bool
}

// A layout is the rows while they are being filled.
type layout struct {
	next  func(*book.Section) []*book.Section // where a section leads
	boxes []*layoutNode                       // by the section's index
	lanes map[laneKey]*layoutNode
	rows  [][]*layoutNode
}

// layOut gives the rows from the top, each with its nodes from the left.
func layOut(b *book.Book) [][]*layoutNode {
	l := &layout{
		next:  b.Outline().Next,
		boxes: make([]*layoutNode, len(b.Sections())),
		lanes: map[laneKey]*layoutNode{},
	}
	order := l.orderedBoxes(slices.Concat(b.FirstSections(), b.Sections()))
	l.assignRows(order)
	for _, box := range order {
		for _, target := range l.next(box.Section) {
			l.connect(box, l.boxes[target.Index])
		}
	}
	arrangeRows(l.rows)
	return l.rows
}

// orderedBoxes makes the boxes, and gives them in the reverse postorder of a depth-first search from each root.
func (l *layout) orderedBoxes(roots []*book.Section) []*layoutNode {
	var order []*layoutNode
	var visit func(*book.Section)
	visit = func(s *book.Section) {
		if l.boxes[s.Index] != nil {
			return
		}
		letters := utf8.RuneCountInString(shortName(s.Name))
		box := &layoutNode{Section: s, width: max(minBoxWidth, boxPadding+letterWidth*float64(letters))}
		l.boxes[s.Index] = box
		for _, target := range slices.Backward(l.next(s)) {
			visit(target)
		}
		order = append(order, box)
	}
	for _, s := range roots {
		visit(s)
	}
	slices.Reverse(order)
	return order
}

func (l *layout) assignRows(order []*layoutNode) {
	placed := make([]bool, len(l.boxes))
	for _, box := range order {
		placed[box.Index] = true
		for len(l.rows) <= box.row {
			l.rows = append(l.rows, nil)
		}
		l.rows[box.row] = append(l.rows[box.row], box)
		for _, section := range l.next(box.Section) {
			if target := l.boxes[section.Index]; !placed[section.Index] {
				target.row = max(target.row, box.row+1)
			}
		}
	}
}

// connect leads a link through the rows between its ends.
func (l *layout) connect(from, to *layoutNode) {
	if from == to {
		from.loops = true
		return
	}
	distance := max(to.row-from.row, from.row-to.row)
	if distance == 0 || distance > longestLink {
		from.far = append(from.far, to.Section)
		return
	}
	upward := to.row < from.row
	step := cmp.Compare(to.row, from.row)
	at := from
	for row := from.row + step; row != to.row; row += step {
		lane := l.lane(laneKey{target: to, row: row, upward: upward})
		at.leadTo(lane)
		at = lane
	}
	at.leadTo(to)
}

// lane gives a lane, and adds it to its row if it is new.
func (l *layout) lane(key laneKey) *layoutNode {
	if l.lanes[key] == nil {
		lane := &layoutNode{Section: key.target.Section, lane: true, upward: key.upward, row: key.row}
		l.lanes[key] = lane
		l.rows[key.row] = append(l.rows[key.row], lane)
	}
	return l.lanes[key]
}

// leadTo joins the node to one in the next row up or down, unless they are joined already.
func (n *layoutNode) leadTo(next *layoutNode) {
	switch {
	case next.row > n.row && !slices.Contains(n.below, next):
		n.below = append(n.below, next)
		next.above = append(next.above, n)
	case next.row < n.row && !slices.Contains(n.backs, next):
		n.backs = append(n.backs, next)
	}
}

// arrangeRows orders each row, and gives each node its x.
func arrangeRows(rows [][]*layoutNode) {
	// These hold a node's neighbours whichever way the links between them run.
	upper := map[*layoutNode][]*layoutNode{}
	lower := map[*layoutNode][]*layoutNode{}
	for _, row := range rows {
		for _, n := range row {
			upper[n] = slices.Concat(n.above, n.backs)
			for _, neighbour := range upper[n] {
				lower[neighbour] = append(lower[neighbour], n)
			}
		}
	}
	for sweep := range sweeps {
		if sweep%2 == 0 {
			for _, row := range rows {
				arrangeRow(row, upper)
			}
		} else {
			for _, row := range slices.Backward(rows) {
				arrangeRow(row, lower)
			}
		}
	}
}

func arrangeRow(row []*layoutNode, neighbours map[*layoutNode][]*layoutNode) {
	for _, n := range row {
		if near := neighbours[n]; near != nil {
			n.x = meanX(near)
		}
		n.x *= centring
	}
	slices.SortStableFunc(row, func(a, b *layoutNode) int { return cmp.Compare(a.x, b.x) })
	separateNodes(row)
}

func meanX(nodes []*layoutNode) float64 {
	mean := 0.0
	for _, n := range nodes {
		mean += n.x / float64(len(nodes))
	}
	return mean
}

// A nodePool is a run of neighbouring nodes that touch, and so move as one.
type nodePool struct {
	count    int
	shiftSum float64
}

func (p nodePool) shift() float64 { return p.shiftSum / float64(p.count) }

// separateNodes moves the nodes of a sorted row as little as will keep them apart, by pooling adjacent violators.
//
// A node's offset is where it would be if the row were packed tight from 0, and its shift is how far from there it
// wants to be. No nodes overlap if the shifts never fall from left to right. Where they do fall, the nodes are pooled
// and take the mean of their shifts.
func separateNodes(row []*layoutNode) {
	offsets := make([]float64, len(row))
	for i := 1; i < len(row); i++ {
		offsets[i] = offsets[i-1] + (row[i-1].width+row[i].width)/2 + nodeGap
	}
	var pools []nodePool
	for i, n := range row {
		pool := nodePool{count: 1, shiftSum: n.x - offsets[i]}
		for len(pools) > 0 && pools[len(pools)-1].shift() > pool.shift() {
			left := pools[len(pools)-1]
			pools = pools[:len(pools)-1]
			pool.count += left.count
			pool.shiftSum += left.shiftSum
		}
		pools = append(pools, pool)
	}
	i := 0
	for _, pool := range pools {
		for range pool.count {
			row[i].x = pool.shift() + offsets[i]
			i++
		}
	}
}
