package hero

import (
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// This file tells the journal what a tool changed, by comparing the state with a copy from before.

// told gives a tool that ends by naming all that it changed, with the old and new values.
func (s *State) told(g *play.Game, tool play.Tool) play.Tool {
	was := *s // copied now, since some fields write straight into the sheet
	return tool.Then(func(sc *scene.Scene) {
		tellNumbers(sc, &was.Hero, &s.Hero)
		tellPack(sc, &was.Hero, &s.Hero)
		tellParty(sc, &was.Hero, &s.Hero)
		tellFoes(sc, &was.Fight, &s.Fight)
		s.Hero.TellChanges(sc, was.Hero.Record, g.Book.CodeLabel)
	})
}

func tellNumbers(sc *scene.Scene, was, now *rules.Sheet) {
	tell := func(box rules.Box, suffix string) {
		record.Tell(sc, box, book.Capital(string(box))+suffix, was.Read(box), now.Read(box))
	}
	geared := now.Scores()
	for _, box := range rules.Characteristics {
		suffix := prose.Either(*geared.At(box) == now.Read(box), "", " without gear")
		tell(box, suffix)
		tell(box.Max(), suffix)
	}
	record.Tell(sc, rules.Coins, "Purse", was.Purse.Loose, now.Purse.Loose)
	tell(rules.Gold, " Coins")
	record.Tell(sc, rules.Gold, "Credit", creditText(was.Purse.Credit), creditText(now.Purse.Credit))
	for _, box := range []rules.Box{rules.Honor, rules.Infamy, rules.Time} {
		tell(box, "")
	}
}

func tellPack(sc *scene.Scene, was, now *rules.Sheet) {
	record.TellEach(sc, record.PackBox, itemCounts(was), itemCounts(now))
	record.Tell(sc, record.PackBox, "In use", namesInUse(was), namesInUse(now))
	record.TellEach(sc, record.PackBox, knownPrices(was), knownPrices(now))
}

// describedItem gives an item's name, with what it is and does.
func describedItem(item rules.Item) string {
	if summary := itemSummary(item); summary != "" {
		return fmt.Sprintf("%s (%s)", item.Name, summary)
	}
	return item.Name
}

func itemCounts(s *rules.Sheet) map[string]int {
	counts := map[string]int{}
	for _, c := range s.Pack.All() {
		counts[describedItem(c.Item)+" carried"]++
	}
	return counts
}

func namesInUse(s *rules.Sheet) string {
	var names []string
	for _, c := range s.Pack.All() {
		if c.InUse && c.Equippable() {
			names = append(names, c.Name)
		}
	}
	return prose.List(names, "and")
}

func knownPrices(s *rules.Sheet) map[string]string {
	prices := map[string]string{}
	for _, price := range s.Prices.All() {
		prices["Price of the "+price.Item] = price.Worth.String()
	}
	return prices
}

// tellParty gives the whole of a companion who came or went, and otherwise only what changed in each.
func tellParty(sc *scene.Scene, was, now *rules.Sheet) {
	if was.Party.Len() != now.Party.Len() {
		record.TellEach(sc, rules.PartyBox, companionTexts(was), companionTexts(now))
		return
	}
	for i, c := range now.Party.All() {
		old := was.Party.At(i)
		tellFighter(sc, rules.PartyBox, old.Fighter, c.Fighter)
		record.Tell(sc, rules.PartyBox, c.Name+"'s code", old.Code, c.Code)
		record.Tell(sc, rules.PartyBox, c.Name+"'s traits", traitsText(old), traitsText(c))
	}
}

func traitsText(c rules.Companion) string { return strings.Join(c.Traits.Names(), ", ") }

func companionTexts(s *rules.Sheet) map[string]string {
	texts := map[string]string{}
	for _, c := range s.Party.All() {
		texts["Companion "+c.Name] = strings.TrimSuffix(scoreWords(c.Fighter)+", "+traitsText(c), ", ")
	}
	return texts
}

// tellFoes relies on foes keeping their places: new ones come last, and the fallen stay.
func tellFoes(sc *scene.Scene, was, now *rules.Fight) {
	for i, foe := range now.Foes.All() {
		if i < was.Foes.Len() {
			tellFighter(sc, "", was.Foes.At(i).Fighter, foe.Fighter)
		} else {
			sc.Say(scene.Neutral, "You face %s: %s.", foe.Name, scoreWords(foe.Fighter))
		}
	}
}

func tellFighter(sc *scene.Scene, part rules.Box, was, now rules.Fighter) {
	record.Tell(sc, part, was.Name+"'s name", was.Name, now.Name)
	whose := now.Name + "'s "
	scores := []rules.Box{rules.Dexterity, rules.Power, rules.Evasion, rules.Armor, rules.MagicArmor, rules.Endurance}
	for _, box := range scores {
		record.Tell(sc, part, whose+string(box), *was.At(box), *now.At(box))
	}
	record.Tell(sc, part, whose+"max Endurance", was.MaxEndurance, now.MaxEndurance)
	record.Tell(sc, part, whose+"ranged weapon", rangedText(was), rangedText(now))
}

func rangedText(f rules.Fighter) string {
	return prose.Either(f.Shoots, fmt.Sprint("Power ", f.ShotPower), "")
}
