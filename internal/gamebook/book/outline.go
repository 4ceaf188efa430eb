package book

import (
	"iter"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
)

// Nodes yields everything in some blocks, whichever way each "@if" goes.
func Nodes(body []Node) iter.Seq[Node] {
	return func(yield func(Node) bool) { visit(body, yield) }
}

func visit(body []Node, yield func(Node) bool) bool {
	for _, n := range body {
		if !yield(n) {
			return false
		}
		if block, ok := n.(*If); ok && (!visit(block.Then, yield) || !visit(block.Else, yield)) {
			return false
		}
	}
	return true
}

// Rules lists every rule of the section, its links' included.
func (s *Section) Rules() (rules []*Rule) {
	for n := range Nodes(s.Body) {
		switch n := n.(type) {
		case *Rule:
			rules = append(rules, n)
		case *Link:
			rules = append(rules, n.Rules...)
		}
	}
	return rules
}

// Leaves yields the plain tests that a condition is made of.
func Leaves(c Condition) iter.Seq[Condition] {
	return func(yield func(Condition) bool) {
		var parts []Condition
		switch c := c.(type) {
		case nil:
		case Not:
			parts = []Condition{c.Condition}
		case All:
			parts = c
		case Any:
			parts = c
		default:
			yield(c)
		}
		for _, part := range parts {
			for leaf := range Leaves(part) {
				if !yield(leaf) {
					return
				}
			}
		}
	}
}

// ItemUses lists what the book's items do when they are used.
func (b *Book) ItemUses() (effects []Effect) {
	for _, item := range b.Items.Values() {
		if effect := b.uses[item.Use]; effect != nil {
			effects = append(effects, effect)
		}
	}
	return effects
}

// Effects lists everything that can happen anywhere in the book.
func (b *Book) Effects() []Effect {
	effects := b.ItemUses()
	for _, s := range b.Sections() {
		for _, rule := range s.Rules() {
			effects = append(effects, rule.Effect)
		}
	}
	return effects
}

// Starts lists the first sections.
func (b *Book) Starts() (starts []*Section) {
	for _, race := range hero.Races {
		if s := b.Section(b.Start(&hero.Sheet{Record: record.Record{Codes: immutable.SetOf(race.Code)}})); s != nil && !slices.Contains(starts, s) {
			starts = append(starts, s)
		}
	}
	return starts
}

// An Outline says where each section can lead, without running anything.
type Outline struct {
	book       *Book
	remembered map[string][]*Section // by Memorized and Recalled
	Jumps      []*Section            // where using an item can lead, from anywhere
}

// Outline gives the book's outline.
func (b *Book) Outline() *Outline {
	o := &Outline{book: b, remembered: map[string][]*Section{}}
	for _, effect := range b.Effects() {
		if e, ok := effect.(Memorize); ok {
			which := e.Target()
			if s := b.Section(e.Section); s != nil && !slices.Contains(o.remembered[which], s) {
				o.remembered[which] = append(o.remembered[which], s)
			}
		}
	}
	for _, effect := range b.ItemUses() {
		if e, ok := effect.(Go); ok {
			o.Jumps = append(o.Jumps, o.Targets(e.Target)...)
		}
	}
	return o
}

// Targets lists the sections that a link or a "@go" can lead to.
func (o *Outline) Targets(name string) []*Section {
	if s := o.book.Section(name); s != nil {
		return []*Section{s}
	}
	return o.remembered[name]
}

// Next lists the sections that a section's links and "@go" rules can lead to.
func (o *Outline) Next(s *Section) (next []*Section) {
	for n := range Nodes(s.Body) {
		target := ""
		switch n := n.(type) {
		case *Link:
			target = n.Target
		case *Rule:
			if e, ok := n.Effect.(Go); ok {
				target = e.Target
			}
		}
		for _, to := range o.Targets(target) {
			if !slices.Contains(next, to) {
				next = append(next, to)
			}
		}
	}
	return next
}

// Onward is [Outline.Next] with the jumps too, by index, as package graph takes it.
func (o *Outline) Onward(i int32, list []int32) []int32 {
	for _, to := range slices.Concat(o.Next(o.book.Sections()[i]), o.Jumps) {
		list = append(list, int32(to.Index))
	}
	return list
}

// Loops reports if a reader can come twice to the sections of a strongly connected part.
func (o *Outline) Loops(part []int32) bool {
	return len(part) > 1 || slices.Contains(o.Onward(part[0], nil), part[0])
}

// Reached says, by index, which sections some way leads to from any of those given, or else from the start.
func (o *Outline) Reached(from ...*Section) []bool {
	if from == nil {
		from = o.book.Starts()
	}
	reached := make([]bool, len(o.book.Sections()))
	var queue []int32
	for _, s := range from {
		queue = append(queue, int32(s.Index))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if !reached[queue[0]] {
			reached[queue[0]], queue = true, o.Onward(queue[0], queue)
		}
	}
	return reached
}

// Conditions yields every condition in the section, with its line.
func (s *Section) Conditions() iter.Seq2[int, Condition] {
	return func(yield func(int, Condition) bool) {
		for n := range Nodes(s.Body) {
			line, conditions := 0, All{}
			switch n := n.(type) {
			case *If:
				line, conditions = n.Line, All{n.Condition}
			case *Link:
				line, conditions = n.Line, All{n.If}
			case *Rule:
				check, _ := n.Effect.(Check)
				for _, bonus := range check.Bonuses {
					line, conditions = n.Line, append(conditions, bonus.If)
				}
			}
			if line > 0 && !yield(line, conditions) {
				return
			}
		}
	}
}

// SectionAt gives the section that a line stands in, or nil.
func (b *Book) SectionAt(line int) *Section {
	if i, _ := slices.BinarySearchFunc(b.Sections(), line+1, func(s *Section, line int) int { return s.Line - line }); i > 0 {
		return b.Sections()[i-1]
	}
	return nil
}
