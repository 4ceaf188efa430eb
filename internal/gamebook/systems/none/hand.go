package none

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// A book with no rules may still have some in its prose. These tools let the reader keep whatever those ask for.

func (s *state) Tools(g *play.Game) []play.Tool {
	tools := []play.Tool{s.numbersTool(), s.notesTool(), s.itemTool(g)}
	if s.Own.Items.Len()+s.Own.Numbers.Len() > 0 {
		tools = append(tools, s.crossOffTool())
	}
	tools = append(tools, s.codesTool(g))
	was := s.Own
	for i, tool := range tools {
		tools[i] = tool.Then(func(sc *scene.Scene) { s.Own.tellChanges(sc, g.Book, was) })
	}
	return tools
}

// tellChanges says how the sheet differs from what it was.
func (s *sheet) tellChanges(sc *scene.Scene, b *book.Book, was sheet) {
	for _, n := range s.Numbers.All() {
		record.Tell(sc, n.Name, string(n.Name), was.numberText(n.Name), s.numberText(n.Name))
	}
	for _, n := range was.Numbers.All() {
		if s.numberText(n.Name) == "" {
			record.Tell(sc, n.Name, string(n.Name), was.numberText(n.Name), "")
		}
	}
	record.TellEach(sc, record.PackBox, was.itemCounts(), s.itemCounts())
	s.TellChanges(sc, was.Record, b.CodeLabel)
}

// numberText gives one of the reader's own numbers, or "" if there is none of that name.
func (s *sheet) numberText(name scene.Box) string {
	i := s.Numbers.Index(func(n number) bool { return n.Name == name })
	if i < 0 {
		return ""
	}
	return strconv.Itoa(s.Numbers.At(i).Value)
}

func (s *sheet) itemCounts() map[string]int {
	counts := map[string]int{}
	for _, carried := range s.Items.All() {
		counts[carried.Name+" carried"]++
	}
	return counts
}

// numbersTool changes the book's counters and the reader's own numbers, and adds one more of those.
func (s *state) numbersTool() play.Tool {
	counters, numbers := s.Own.Counters.Slice(), s.Own.Numbers.Slice()
	var fields []form.Field
	for i, c := range counters {
		field := form.Number(string(c.Name), &counters[i].Value, c.Low, c.High)
		fields = append(fields, field.Keyed(fmt.Sprint("counter-", i)))
	}
	for i, n := range numbers {
		fields = append(fields, play.NumberField(string(n.Name), &numbers[i].Value).Keyed(fmt.Sprint("number-", i)))
	}
	var name string
	var value int
	fields = append(fields,
		form.Line("New number", &name, play.MaxName).Hinted("Its name, such as Stamina or Gold"),
		play.NumberField("It starts at", &value),
	)
	return play.NewTool("numbers", "Keep numbers", "Write it in", fields, func(*scene.Scene) error {
		s.Own.Counters = immutable.ListOf(counters...)
		s.Own.Numbers = immutable.ListOf(numbers...)
		return s.addNumber(number{scene.Box(name), value})
	})
}

// addNumber adds a number of the reader's own, unless nothing was typed.
func (s *state) addNumber(added number) error {
	same := func(name scene.Box) bool { return strings.EqualFold(string(name), string(added.Name)) }
	taken := s.Own.Numbers.Any(func(n number) bool { return same(n.Name) }) ||
		s.Own.Counters.Any(func(c record.Counter) bool { return same(c.Name) })
	switch {
	case added == number{}:
		return nil
	case added.Name == "":
		return errors.New("give the new number a name")
	case taken:
		return fmt.Errorf("%s is on your sheet already; change it in its own box", added.Name)
	case s.Own.Numbers.Len() >= play.MaxKept:
		return errors.New("the sheet has no room for more numbers")
	}
	s.Own.Numbers = s.Own.Numbers.Append(added)
	return nil
}

func (s *state) notesTool() play.Tool {
	fields := []form.Field{form.Text("Notes", &s.Own.Notes, play.MaxNotes)}
	return play.NewTool("notes", "Write notes", "Write it in", fields, func(*scene.Scene) error { return nil })
}

func (s *state) itemTool(g *play.Game) play.Tool {
	var name string
	fields := []form.Field{form.Line("Name", &name, play.MaxName)}
	return play.NewTool("item", "Take an item", "Take it", fields, func(sc *scene.Scene) error {
		found, known := g.Book.Items.Get(name)
		switch {
		case name == "":
			return errors.New("give the item a name")
		case s.Own.Items.Len() >= play.MaxKept:
			return errors.New("the sheet has no room for more items")
		case !known:
			found = book.Item{Name: name}
		}
		s.Take(sc, found)
		return nil
	})
}

// crossOffTool takes an item, or a number of the reader's own, off the sheet.
func (s *state) crossOffTool() play.Tool {
	removers := map[string]func(*scene.Scene){}
	for _, carried := range s.Own.Items.All() {
		removers[carried.Name] = func(sc *scene.Scene) { s.Drop(sc, carried.Name) }
	}
	for i, n := range s.Own.Numbers.All() {
		removers[string(n.Name)+" (the number)"] = func(sc *scene.Scene) {
			s.Own.Numbers = s.Own.Numbers.Without(i)
			sc.Say(scene.Neutral, "You cross off %s.", n.Name)
		}
	}
	names := slices.Sorted(maps.Keys(removers))
	chosen := names[0]
	fields := []form.Field{form.Choice("What", &chosen, names...)}
	return play.NewTool("cross-off", "Cross something off", "Cross it off", fields, func(sc *scene.Scene) error {
		removers[chosen](sc)
		return nil
	})
}

func (s *state) codesTool(g *play.Game) play.Tool {
	codes := strings.Join(s.Own.Codes.Names(), " ")
	fields := []form.Field{
		form.Line("Codes", &codes, play.MaxNotes).Hinted("One word each, with spaces between"),
		form.Line("Memorized section", &s.Own.Memorized, play.MaxName),
		form.Line("Second section", &s.Own.Recalled, play.MaxName),
	}
	return play.NewTool("codes", "Change codes", "Write it in", fields, func(*scene.Scene) error {
		g.RewriteCodes(codes)
		return nil
	})
}
