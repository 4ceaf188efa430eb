package reader

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Sheet is the adventure sheet, laid out.
type Sheet struct {
	Name, Calling    string
	Endurance, Magic Score
	Scores           []Score
	Records          []Record
	Pack             []Belonging
	Load, Limit      int
	Party            []Companion
	Codes            []string
	Notes            string
	Changed          map[string]bool // by box, for those that the last step touched
}

// A Score is a characteristic, with the gear that counts outside a fight.
type Score struct {
	Box      hero.Box
	Now, Max int
	Armed    string // what weapons add
	Changed  bool
}

// A Record is any other line of the sheet.
type Record struct {
	Label, Value string
	Changed      bool
}

// A Belonging is an item, and what can be done with it.
type Belonging struct {
	Name, Summary   string
	InUse, Treasure bool
	Choices         []Choice
}

// A Companion is a member of the party, and what can be taken from them.
type Companion struct {
	Fighter
	Notes   string
	Choices []Choice
}

// Touched reports if the last step changed anything besides Endurance and Magic.
func (s Sheet) Touched() bool {
	for box := range s.Changed {
		if box != "" && box != string(hero.Endurance) && box != string(hero.Magic) {
			return true
		}
	}
	return false
}

func sheet(g *play.Game, lastAccount []scene.Event) Sheet {
	s := &g.Hero
	view := Sheet{Name: s.Name, Calling: s.Calling(), Load: s.Load(), Limit: hero.PackLimit, Notes: s.Notes, Changed: map[string]bool{}}
	for _, e := range lastAccount {
		view.Changed[strings.TrimPrefix(string(e.Box), "max ")] = true
	}
	geared, armed := s.Scores(), s.MeleeScores()
	score := func(box hero.Box) Score {
		now := *geared.At(box)
		row := Score{Box: box, Now: now, Max: s.Read(box.Max()) + now - s.Read(box), Changed: view.Changed[string(box)]}
		if extra := *armed.At(box) - now; extra != 0 {
			row.Armed = fmt.Sprintf("%+d armed", extra)
		}
		return row
	}
	view.Endurance, view.Magic = score(hero.Endurance), score(hero.Magic)
	for _, box := range append(slices.Clone(hero.Shared), hero.Armor) {
		view.Scores = append(view.Scores, score(box))
	}
	if geared.MagicArmor != 0 {
		view.Scores[len(view.Scores)-1].Armed = fmt.Sprintf("%+d magic", geared.MagicArmor)
	}
	view.Records, view.Pack, view.Party = records(s, view.Changed), pack(g), party(g)
	for _, code := range s.Codes.Names() {
		view.Codes = append(view.Codes, g.Book.CodeLabel(code))
	}
	return view
}

func records(s *hero.Sheet, changed map[string]bool) (list []Record) {
	add := func(label, value string, boxes ...hero.Box) {
		if value != "" {
			list = append(list, Record{label, value, slices.ContainsFunc(boxes, func(b hero.Box) bool { return changed[string(b)] })})
		}
	}
	add("Purse", s.Purse.Loose.String(), hero.Coins, hero.Copper)
	if s.Purse.Gold > 0 {
		add("Gold", hero.Amount(s.Purse.Gold, hero.Gold), hero.Gold)
	}
	if credit := s.Purse.Credit; credit.Left > 0 {
		add("Credit", fmt.Sprintf("%v with %s", credit.Left, credit.With), hero.Gold, hero.Coins)
	}
	boxes := []hero.Box{hero.Honor, hero.Infamy, hero.Time}
	for _, c := range s.Counters.All() {
		if c.Value != 0 { // a counter's name may give the story away
			boxes = append(boxes, c.Name)
		}
	}
	for _, box := range boxes {
		add(string(box), strconv.Itoa(s.Read(box)), box)
	}
	add("Memorized", s.Memorized, record.MemoryBox)
	add("Kept in mind", s.Recalled, record.MemoryBox)
	return list
}

func pack(g *play.Game) (list []Belonging) {
	for i, c := range g.Hero.Pack.All() {
		row := Belonging{Name: c.Name, Summary: c.Summary(), InUse: c.InUse && c.Equippable(), Treasure: c.Kind == hero.Treasure}
		if worth := g.Hero.Resale(c.Item); worth > 0 {
			row.Summary = strings.TrimPrefix(fmt.Sprintf("%s, worth %v", row.Summary, worth), ", ")
		}
		row.Choices = chores(g, func(m play.Move) bool {
			return m.Index == i && slices.Contains([]hero.Verb{play.Equip, play.Use, play.Give, play.Drop}, m.Verb)
		})
		list = append(list, row)
	}
	return list
}

func party(g *play.Game) (list []Companion) {
	for j, c := range g.Hero.Party.All() {
		notes := c.Traits.Names()
		for _, item := range slices.Concat(c.Gear.Slice(), c.Gifts.Slice()) {
			notes = append(notes, "has the "+item.Name)
		}
		row := Companion{fighter(c.Armed()), strings.Join(notes, ", "), chores(g, func(m play.Move) bool { return m.Verb == play.Inherit && m.Who == j })}
		if !c.Fights() {
			row.Scores = fmt.Sprintf("Evasion %d", c.Evasion)
		}
		list = append(list, row)
	}
	return list
}
