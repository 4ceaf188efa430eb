package book

import "slices"

// ItemUses lists what the book's items do when they are used.
func (b *Book) ItemUses() (uses []*Rule) {
	for _, item := range b.Items.Values() {
		if use := b.uses[item.Use]; use != nil {
			uses = append(uses, use)
		}
	}
	return uses
}

// AllRules lists everything that can happen anywhere in the book.
func (b *Book) AllRules() []*Rule {
	rules := b.ItemUses()
	for _, s := range b.Sections() {
		rules = append(rules, s.Rules()...)
	}
	return rules
}

// FirstSections lists the sections in which a game can begin.
func (b *Book) FirstSections() (sections []*Section) {
	for _, start := range b.Starts {
		sections = appendNew(sections, b.Section(start.Section))
	}
	return sections
}

// appendNew adds the sections that are not nil, and not in the list already.
func appendNew(list []*Section, sections ...*Section) []*Section {
	for _, s := range sections {
		if s != nil && !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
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
	for _, rule := range b.AllRules() {
		if e, ok := rule.Effect.(Memorize); ok {
			o.remembered[e.Target()] = appendNew(o.remembered[e.Target()], b.Section(e.Section))
		}
	}
	for _, use := range b.ItemUses() {
		if e, ok := use.Effect.(Go); ok {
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
	listed := map[*Section]bool{}
	add := func(target string) {
		for _, to := range o.Targets(target) {
			if !listed[to] {
				listed[to] = true
				next = append(next, to)
			}
		}
	}
	for n := range Nodes(s.Body) {
		switch n := n.(type) {
		case *Link:
			add(n.Target)
		case *Rule:
			if e, ok := n.Effect.(Go); ok {
				add(e.Target)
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
		from = o.book.FirstSections()
	}
	reached := make([]bool, len(o.book.Sections()))
	var queue []int32
	for _, s := range from {
		queue = append(queue, int32(s.Index))
	}
	for i := 0; i < len(queue); i++ {
		if at := queue[i]; !reached[at] {
			reached[at] = true
			queue = o.Onward(at, queue)
		}
	}
	return reached
}
