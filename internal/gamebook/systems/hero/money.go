package hero

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

var moneyText = regexp.MustCompile(`^(?i)(\d{1,4})(?: (copper|coins?|gold)(?: coins?)?)?$`)

// parseMoney reads "12", "12 coins", "5 copper" or "1 gold".
func parseMoney(text string) (rules.Money, bool) {
	match := moneyText.FindStringSubmatch(source.Straighten(text))
	if match == nil {
		return 0, false
	}
	n, _ := strconv.Atoi(match[1]) // the pattern allows only digits
	switch strings.ToLower(match[2]) {
	case "copper":
		return rules.Money(n), true
	case "gold":
		return rules.Money(n) * rules.GoldCoin, true
	}
	return rules.Money(n) * rules.Coin, true
}

// isInGold reports if an amount is written in Gold Coins, which are received whole and not as loose money.
func isInGold(amount string) bool { return strings.Contains(source.Fold(amount), "gold") }

func readMoney(p *book.Parser, text string) rules.Money {
	amount, ok := parseMoney(text)
	if !ok {
		p.Fail("%q is not an amount of money; write one such as 5 coins, 3 copper or 1 gold", text)
	}
	return amount
}

// moneyWords gives an amount in print.
func moneyWords(w *book.Wording, amount rules.Money) string {
	if amount%rules.Coin != 0 {
		w.Use(string(rules.Copper))
	}
	return amount.String()
}

// Pay is "@pay", a link's price.
type Pay struct {
	Price rules.Money
	To    string
}

func readPay(p *book.Parser, args string) book.Effect {
	parts := book.Split(args, " to ")
	return Pay{readMoney(p, parts[0]), book.Unquote(strings.Join(parts[1:], " to "))}
}

// Subject is part of [book.Effect].
func (e Pay) Subject() string { return e.To }

// Touches is part of [book.Effect].
func (e Pay) Touches() []book.Touch { return []book.Touch{Money.Touch(book.Costs, int(e.Price))} }

// Apply is part of [book.Change].
func (e Pay) Apply(sc *scene.Scene, s book.Sheet) bool {
	sheetOf(s).Pay(sc, e.Price, e.To)
	return true
}

// Words is part of [book.Effect].
func (e Pay) Words(w *book.Wording) string {
	words := "pay " + moneyWords(w, e.Price)
	if e.To != "" {
		words += " to " + prose.Escape(e.To)
	}
	return words
}

// AddTo is part of [book.Payment].
func (e Pay) AddTo(earlier book.Condition) book.Condition {
	if e.Price == 0 {
		return earlier
	}
	payments, _ := earlier.(price)
	return append(payments, e)
}

// A price is the condition that some payments can be made, one after another.
type price []Pay

func (c price) total() (sum rules.Money) {
	for _, payment := range c {
		sum += payment.Price
	}
	return sum
}

func (c price) Holds(g book.Game) bool {
	purse := sheetOf(g.Sheet()).Purse
	for _, payment := range c {
		after, ok := purse.After(payment.Price, payment.To)
		if !ok {
			return false
		}
		purse = after
	}
	return true
}

func (c price) Touches() []book.Touch { return []book.Touch{Money.Touch(book.Reads, int(c.total()))} }

func (c price) Words(w *book.Wording, holds bool) string {
	return prose.Either(holds, "you can pay ", "you cannot pay ") + moneyWords(w, c.total())
}

func (c price) Lack(book.Game, bool) string { return c.total().String() }
