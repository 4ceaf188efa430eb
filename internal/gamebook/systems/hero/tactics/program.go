package tactics

import "slices"

// A program is a graph laid flat for one kind of Magic, in the order in which it is solved. Nearly all the time that a book
// takes goes into running these. Its nodes and exits are called places, and are numbered from 0, exits first.
type program struct {
	turns [][]step
}

// A step is a node.
type step struct {
	place int32
	picks []pick
}

// A pick is an option.
type pick struct {
	terms []term
	lost  int32
	magic bool
	loop  link // nearly every option has one or none
	more  []link
}

type link struct {
	place  int32
	chance float64
}

// A term is an edge. They stand in order of damage, so that all that kill come last.
type term struct {
	place, damage  int32
	chance, orMore float64
}

func (g *Graph) place(i int32) int32 { return i + int32(len(g.Exits)) }

// past gives the node that a node hands on to, where a foe turns on a hero who has Magic, or else the node itself.
func (g *Graph) past(i int32, magic int) int32 {
	if i > 0 && magic > 0 {
		turn, options := g.turns[g.nodes[i].turn], g.nodes[i].options[1]
		if i != turn[len(turn)-1] && len(options) == 1 && len(options[0].edges) == 0 && len(options[0].loops) == 1 && g.nodes[options[0].loops[0].to].defends {
			return options[0].loops[0].to
		}
	}
	return i
}

func (g *Graph) compile(order []int32, magic int) (p program) {
	for _, turn := range order {
		var steps []step
		for _, i := range g.turns[turn] {
			if g.past(i, magic) != i || magic == 0 && i > 0 && g.nodes[i].defends {
				continue
			}
			s := step{place: g.place(i)}
			for _, o := range g.nodes[i].options[magic] {
				s.picks = append(s.picks, g.pick(o, g.nodes[i].lost, magic))
			}
			steps = append(steps, s)
		}
		if steps != nil {
			p.turns = append(p.turns, steps)
		}
	}
	return p
}

func (g *Graph) pick(o option, lost int32, magic int) pick {
	k := pick{terms: make([]term, len(o.edges)), lost: g.place(lost), magic: o.Magic}
	if o.Magic {
		magic--
	}
	for j, e := range o.loops {
		if l := (link{g.place(g.past(e.to, magic)), e.chance}); j == 0 {
			k.loop = l
		} else {
			k.more = append(k.more, l)
		}
	}
	slices.SortStableFunc(o.edges, func(a, b edge) int { return int(a.damage - b.damage) })
	orMore := 0.0
	for j, e := range slices.Backward(o.edges) {
		orMore += e.chance
		k.terms[j] = term{g.place(g.past(e.to, magic)), e.damage, e.chance, orMore}
	}
	return k
}
