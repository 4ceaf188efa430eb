package hero

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// This file holds the tools that take, buy and sell items, and pay.

// swordSized is the name in a form of the size that has none in the rules.
const swordSized rules.Size = "sword-sized"

// An itemForm is an item as the reader types one in.
type itemForm struct{ item rules.Item }

// blankItem is what an itemForm starts with.
var blankItem = rules.Item{Kind: rules.Gear, Size: swordSized}

// fields asks for the item, with the tool's own fields after its name and kind.
func (f *itemForm) fields(b *book.Book, own ...form.Field) []form.Field {
	f.item = blankItem
	item := &f.item
	name := form.Line("Name", &item.Name, play.MaxName)
	if !b.OnPaper() {
		name = name.Hinted("The name is enough for an item that the book describes.")
	}
	var bonuses, maximums []form.Field
	for _, box := range append(slices.Clone(rules.Shared), rules.Armor, rules.MagicArmor) {
		bonuses = append(bonuses, play.NumberField(string(box), item.Bonus.At(box)))
	}
	addsPower := form.Flag("Its Power adds to yours", &item.AddsPower)
	bonuses = append(bonuses, addsPower.Hinted("For a ranged weapon, whose Power otherwise replaces yours"))
	for _, box := range rules.Raisable {
		maximums = append(maximums, play.NumberField(string(box.Max()), item.Raises.At(box)))
	}
	return slices.Concat(
		[]form.Field{
			name,
			form.Choice("Kind", &item.Kind, rules.Kinds...),
			form.Choice("Size", &item.Size, swordSized, rules.Small, rules.TwoHanded).Hinted("Of a weapon"),
		},
		own,
		form.Folded("Bonuses while in use", bonuses...),
		form.Folded("Maximums that it moves", maximums...),
		form.Folded("Potions, remains, dwarven armor",
			form.Line("Use", &item.Use, play.MaxName).Hinted("Such as: gain 3 endurance"),
			form.Flag("Remains", &item.Remains).Hinted("A pelt or the like, which resells for what you paid"),
			form.Flag("Dwarven", &item.Dwarven),
		),
	)
}

// finish checks what was typed, and gives the item. A name alone stands for the book's item of that name.
func (f *itemForm) finish(b *book.Book, sheet *rules.Sheet) (rules.Item, error) {
	item := f.item
	if item.Name == "" {
		return item, errors.New("give the item a name")
	}
	if sheet.Pack.Len() >= play.MaxKept {
		return item, errors.New("the sheet has no room for more items")
	}
	onlyNamed := blankItem
	onlyNamed.Name = item.Name
	if known, ok := b.Items.Get(item.Name); ok && item == onlyNamed {
		return details(known), nil
	}
	if item.Size == swordSized || item.Kind != rules.Weapon {
		item.Size = rules.SwordSized
	}
	if fault := item.Fault(); fault != nil {
		return item, fmt.Errorf("%w; change the kind of the %s", fault, item.Name)
	}
	if item.Use == "" {
		return item, nil
	}
	_, err := b.Use(item.Use)
	return item, err
}

// typedMoney reads a field that holds an amount of money. Nothing is 0.
func typedMoney(label, text string) (rules.Money, error) {
	amount, ok := parseMoney(text)
	if !ok && text != "" {
		return 0, fmt.Errorf("%s: type an amount such as 5 coins, 3 copper or 1 gold, not %q", label, text)
	}
	return amount, nil
}

// typedCost reads a field that holds what the hero is to pay, and refuses what they cannot.
func (s *State) typedCost(label, text, to string) (rules.Money, error) {
	if text == "" {
		return 0, fmt.Errorf("%s: type an amount such as 5 coins, 3 copper or 1 gold", label)
	}
	price, err := typedMoney(label, text)
	if err != nil {
		return 0, err
	}
	if _, affordable := s.Hero.Purse.After(price, to); !affordable {
		return 0, fmt.Errorf("you cannot pay %v; you have %s", price, purseText(s.Hero.Purse, to))
	}
	return price, nil
}

func payeeField(label string, name *string) form.Field {
	return form.Line(label, name, play.MaxName).Hinted("A Gold Coin covers more payments to the same name.")
}

func (s *State) payTool() play.Tool {
	amount, to := "1 coin", s.Hero.Purse.Credit.With
	fields := []form.Field{form.Line("Amount", &amount, play.MaxName), payeeField("To", &to)}
	return play.NewTool("pay", "Pay", "Pay", fields, func(sc *scene.Scene) error {
		price, err := s.typedCost("Amount", amount, to)
		if err != nil {
			return err
		}
		s.Hero.Pay(sc, price, to)
		return nil
	})
}

func (s *State) itemTool(g *play.Game) play.Tool {
	var f itemForm
	var price string
	priceField := form.Line("Known price", &price, play.MaxName).Hinted("For loot, which resells at that price")
	return play.NewTool("item", "Take an item", "Take it", f.fields(g.Book, priceField), func(sc *scene.Scene) error {
		item, err := f.finish(g.Book, &s.Hero)
		if err != nil {
			return err
		}
		worth, err := typedMoney("Known price", price)
		if err != nil {
			return err
		}
		s.Hero.LootAt(sc, item, worth)
		return nil
	})
}

func (s *State) buyTool(g *play.Game) play.Tool {
	var f itemForm
	amount, from := "", s.Hero.Purse.Credit.With
	fields := f.fields(g.Book, form.Line("Price", &amount, play.MaxName), payeeField("From", &from))
	return play.NewTool("buy", "Buy an item", "Buy it", fields, func(sc *scene.Scene) error {
		item, err := f.finish(g.Book, &s.Hero)
		if err != nil {
			return err
		}
		price, err := s.typedCost("Price", amount, from)
		if err != nil {
			return err
		}
		s.Hero.Buy(sc, item, price, from)
		return nil
	}).Noted("You have " + purseText(s.Hero.Purse, from) + ".")
}

// saleLabel names an item and its resale price. It describes the item too if another kind has the same name.
func (s *State) saleLabel(item rules.Item) string {
	label := item.Name
	hasNamesake := s.Hero.Pack.Any(func(c rules.Carried) bool { return c.Named(item.Name) && c.Item != item })
	if hasNamesake {
		label = describedItem(item)
	}
	worth := s.Hero.Resale(item)
	return label + ", " + prose.Either(worth > 0, worth.String(), "price unknown")
}

func (s *State) sellTool() play.Tool {
	var labels []string
	places := map[string]int{} // of equal items the last is kept, which is a spare one
	for i, c := range s.Hero.Pack.All() {
		label := s.saleLabel(c.Item)
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		places[label] = i
	}
	chosen, offer := labels[0], ""
	fields := []form.Field{
		form.Choice("Item", &chosen, labels...),
		form.Line("Price", &offer, play.MaxName).Hinted("Leave it empty for the known price, or type the page's."),
	}
	return play.NewTool("sell", "Sell an item", "Sell it", fields, func(sc *scene.Scene) error {
		i := places[chosen]
		item := s.Hero.Pack.At(i).Item
		price, err := typedMoney("Price", offer)
		switch {
		case err != nil:
			return err
		case isInGold(offer):
			s.Hero.SellFor(sc, i, 0, int(price/rules.GoldCoin))
		case offer != "":
			s.Hero.SellFor(sc, i, price, 0)
		case s.Hero.Resale(item) == 0:
			return fmt.Errorf("you do not know what the %s is worth; type a price if the page gives one", item.Name)
		default:
			s.Hero.Sell(sc, i)
		}
		return nil
	})
}
