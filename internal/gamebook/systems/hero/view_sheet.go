package hero

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
)

// Sheet is part of [play.State].
func (s *State) Sheet(g *play.Game, changed view.Changes) view.Sheet {
	sheet := view.Sheet{
		Title:  s.Calling(),
		Gauges: []view.Gauge{s.gauge(rules.Endurance, changed), s.gauge(rules.Magic, changed)},
	}
	if s.Hero.Name != "" {
		sheet.Title = s.Hero.Name
		sheet.Subtitle = s.Calling()
	}
	sheet.Parts = []view.Part{
		{
			Title:  "Scores",
			Edit:   &view.Edit{Tool: "scores", Verb: "Change", What: "scores"},
			Scores: s.scoresView(changed),
		},
		{
			Title:   "Standing",
			Edit:    &view.Edit{Tool: "records", Verb: "Change", What: "money, Honor and Time"},
			Records: append(s.recordsView(changed), g.Records(changed)...),
		},
		{
			Title:   fmt.Sprintf("Pack, %d of %d", s.Hero.Load(), rules.PackLimit),
			Changed: changed[record.PackBox],
			Edit:    &view.Edit{Tool: "item", Verb: "Add", What: "an item"},
			Items:   s.packView(g),
		},
	}
	if party := s.partyView(g); party != nil {
		part := view.Part{Title: "Companions", Changed: changed[rules.PartyBox], Companions: party}
		sheet.Parts = append(sheet.Parts, part)
	}
	sheet.Parts = append(sheet.Parts, view.Part{
		Title:   "Codes and notes",
		Changed: changed[record.CodesBox],
		Edit:    &view.Edit{Tool: "marks", Verb: "Change", What: "codes and notes"},
		Codes:   g.CodeLabels(),
		Notes:   s.Hero.Notes,
	})
	return sheet
}

// gauge gives a characteristic with the gear that counts outside a fight, and notes what weapons add.
func (s *State) gauge(box rules.Box, changed view.Changes) view.Gauge {
	geared, armed := s.Hero.Scores(), s.Hero.MeleeScores()
	now := *geared.At(box)
	fromGear := now - s.Hero.Read(box)
	gauge := view.Gauge{Name: string(box), Now: now, Max: s.Hero.Read(box.Max()) + fromGear, Changed: changed.Any(box)}
	if fromWeapons := *armed.At(box) - now; fromWeapons != 0 {
		gauge.Note = fmt.Sprintf("%+d armed", fromWeapons)
	}
	return gauge
}

func (s *State) scoresView(changed view.Changes) (scores []view.Gauge) {
	for _, box := range rules.Shared {
		scores = append(scores, s.gauge(box, changed))
	}
	armor := s.gauge(rules.Armor, changed)
	if magic := s.Hero.Scores().MagicArmor; magic != 0 {
		armor.Note = fmt.Sprintf("%+d magic", magic)
	}
	return append(scores, armor)
}

func (s *State) recordsView(changed view.Changes) (records []view.Record) {
	add := func(label, value string, boxes ...rules.Box) {
		records = append(records, view.Record{Label: label, Value: value, Changed: changed.Any(boxes...)})
	}
	purse := s.Hero.Purse
	add("Purse", purse.Loose.String(), rules.Coins, rules.Copper)
	if purse.Gold > 0 {
		add("Gold", rules.Amount(purse.Gold, rules.Gold), rules.Gold)
	}
	if purse.Credit.Left > 0 {
		add("Credit", creditText(purse.Credit), rules.Gold, rules.Coins)
	}
	for _, box := range []rules.Box{rules.Honor, rules.Infamy, rules.Time} {
		add(string(box), strconv.Itoa(s.Hero.Read(box)), box)
	}
	return records
}

// creditText says what is left of a Gold Coin and with whom, or gives "".
func creditText(c rules.Credit) string {
	if c.Left == 0 {
		return ""
	}
	return fmt.Sprintf("%v with %s", c.Left, c.With)
}

// itemSummary says what a carried item is and does, and if it is remains.
func itemSummary(item rules.Item) string {
	if item.Remains {
		return strings.TrimPrefix(item.Summary()+", remains", ", ")
	}
	return item.Summary()
}

func (s *State) packView(g *play.Game) (items []view.Item) {
	for i, c := range s.Hero.Pack.All() {
		row := view.Item{
			Name:    c.Name,
			Summary: itemSummary(c.Item),
			InUse:   c.InUse && c.Equippable(),
			Choices: choicesFor(g, i, Equip, play.Use, Give, Drop),
		}
		if worth := s.Hero.Resale(c.Item); worth > 0 {
			row.Summary = strings.TrimPrefix(fmt.Sprintf("%s, worth %v", row.Summary, worth), ", ")
		}
		items = append(items, row)
	}
	return items
}

func (s *State) partyView(g *play.Game) (party []view.Companion) {
	for who, c := range s.Hero.Party.All() {
		notes := c.Traits.Names()
		for _, item := range slices.Concat(c.Gear.Slice(), c.Gifts.Slice()) {
			notes = append(notes, "has the "+item.Name)
		}
		row := view.Companion{
			Fighter: fighterView(c.Armed()),
			Notes:   strings.Join(notes, ", "),
			Choices: g.ChoreChoices(func(m play.Move) bool { return m.Verb == Inherit && m.Who == who }),
		}
		if !c.Fights() {
			row.Fighter.Scores = fmt.Sprintf("Evasion %d", c.Evasion)
		}
		party = append(party, row)
	}
	return party
}
