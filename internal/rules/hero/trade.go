package hero

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Money is counted in Copper.
type Money int

// The coins of rule 18.
const (
	Coin     Money = 10
	GoldCoin Money = 100 * Coin
)

func (m Money) String() string {
	coins := int(m / Coin)
	copper := int(m % Coin)
	switch {
	case copper == 0:
		return Amount(coins, Coins)
	case coins == 0:
		return Amount(copper, Copper)
	}
	return Amount(coins, Coins) + " and " + Amount(copper, Copper)
}

// StartingMoney is in every new hero's purse (rule 4).
const StartingMoney = 10 * Coin

// A Purse is the hero's money.
type Purse struct {
	Loose  Money  `json:"loose"`
	Gold   int    `json:"gold,omitempty"`
	Credit Credit `json:"credit,omitzero"`
}

// Credit is what is left of a Gold Coin with the person who took it.
type Credit struct {
	With  string `json:"with"`
	Left  Money  `json:"left"`
	Fresh bool   `json:"fresh,omitempty"` // they were paid in this section, so it lasts into the next
}

// After gives the purse after a payment, and reports if the payment can be made (rule 18). Credit with that person goes
// first, then as few Gold Coins as will do, and loose money pays what those leave.
func (p Purse) After(price Money, to string) (Purse, bool) {
	if to != "" && strings.EqualFold(to, p.Credit.With) {
		covered := min(price, p.Credit.Left)
		price -= covered
		p.Credit = Credit{With: to, Left: p.Credit.Left - covered, Fresh: true}
		if p.Credit.Left == 0 {
			p.Credit = Credit{}
		}
	}
	shortfall := max(0, price-p.Loose)
	gold := int((shortfall + GoldCoin - 1) / GoldCoin) // rounded up
	if gold > p.Gold {
		return p, false
	}
	p.Gold -= gold
	paidInGold := Money(gold) * GoldCoin
	if paidInGold <= price {
		p.Loose -= price - paidInGold
	} else if to != "" {
		p.Credit = Credit{With: to, Left: paidInGold - price, Fresh: true}
	}
	return p, true
}

// MoveOn marks the end of a section. Credit lapses with the first section in which that person is not paid.
func (p *Purse) MoveOn() {
	if !p.Credit.Fresh {
		p.Credit = Credit{}
	}
	p.Credit.Fresh = false
}

// Pay makes a payment if the hero can.
func (s *Sheet) Pay(sc *scene.Scene, price Money, to string) {
	after, ok := s.Purse.After(price, to)
	if !ok {
		return
	}
	goldPaid := s.Purse.Gold - after.Gold
	loosePaid := s.Purse.Loose - after.Loose
	s.Purse = after
	switch {
	case goldPaid > 0:
		sc.SayAbout(scene.Neutral, Gold, "You pay %v with %s, and get no change.", price, Amount(goldPaid, Gold))
	case loosePaid < price:
		sc.SayAbout(scene.Neutral, Coins, "Your Gold Coin still covers %v with %s.", price-loosePaid, to)
		if loosePaid > 0 {
			sc.SayAbout(scene.Neutral, Coins, "You pay %v more.", loosePaid)
		}
	default:
		sc.SayAbout(scene.Neutral, Coins, "You pay %v.", price)
	}
}

// A Price is what the hero knows an item to be worth (rule 17).
type Price struct {
	Item   string `json:"item"`
	Worth  Money  `json:"worth"`
	Bought bool   `json:"bought,omitempty"` // remains that were paid for, and never found as loot
}

// priceIndex gives the index of an item's known price, or -1.
func (s *Sheet) priceIndex(item Item) int {
	return s.Prices.Index(func(p Price) bool { return item.Named(p.Item) })
}

// Learn notes a price, in place of any that the item had.
func (s *Sheet) Learn(p Price) {
	prices := slices.DeleteFunc(s.Prices.Slice(), func(old Price) bool { return strings.EqualFold(p.Item, old.Item) })
	if p.Worth > 0 {
		prices = append(prices, p)
	}
	slices.SortFunc(prices, func(a, b Price) int { return cmp.Compare(a.Item, b.Item) })
	s.Prices = immutable.ListOf(prices...)
}

// Loot takes an item as loot, which makes its price known.
func (s *Sheet) Loot(sc *scene.Scene, item Item) { s.LootAt(sc, item, item.Price) }

// LootAt is Loot with the worth that a page gives. A worth of 0 teaches nothing.
func (s *Sheet) LootAt(sc *scene.Scene, item Item, worth Money) {
	s.Take(sc, item)
	if worth > 0 {
		s.Learn(Price{Item: item.Name, Worth: worth})
		sc.SayAbout(scene.Neutral, record.PackBox, "You know it to be worth %v.", worth)
	}
}

// Buy pays a merchant's asking price, which teaches nothing of the item's worth unless it is remains.
func (s *Sheet) Buy(sc *scene.Scene, item Item, price Money, from string) {
	s.Pay(sc, price, from)
	s.Take(sc, item)
	i := s.priceIndex(item)
	knownFromLoot := i >= 0 && !s.Prices.At(i).Bought
	if item.Remains && !knownFromLoot {
		s.Learn(Price{Item: item.Name, Worth: price, Bought: true})
	}
}

// Resale gives what an item sells for, or 0 if it cannot be sold.
func (s *Sheet) Resale(item Item) Money {
	if i := s.priceIndex(item); i >= 0 {
		return s.Prices.At(i).Worth
	}
	if item.Remains {
		return item.Price
	}
	return 0
}

// Sell sells item i at its resale price.
func (s *Sheet) Sell(sc *scene.Scene, i int) { s.SellFor(sc, i, s.Resale(s.Pack.At(i).Item), 0) }

// SellFor sells item i for loose money and Gold Coins. What a buyer offers teaches nothing of its worth (rule 17).
func (s *Sheet) SellFor(sc *scene.Scene, i int, loose Money, gold int) {
	s.Remove(sc, i, "sell")
	s.earn(sc, loose)
	if gold > 0 {
		s.Change(sc, Gold, gold)
	}
}

func (s *Sheet) earn(sc *scene.Scene, m Money) {
	if m > 0 {
		s.Purse.Loose += m
		sc.SayAbout(scene.Good, Coins, "You gain %v.", m)
	}
}
