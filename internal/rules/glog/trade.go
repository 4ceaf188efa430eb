package glog

// Common gear is on open sale. For anything else a player says what they are looking for, the referee makes an offer or
// refuses, and the player pays (rule 28).

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Payment is what a character gives in a trade.
type Payment struct {
	Spend   []string `json:"spend" doc:"Pick the things to give."`
	Careful bool     `json:"careful,omitempty" doc:"Refuse to pay more than the price, and say what would be lost."`
}

// KnownItems lists the pack's items that whoever acts can name: all for the referee, and the common ones for a player.
func (g *Game) KnownItems() scene.Shelf[Item] {
	if g.Overrule {
		return g.Pack.Items
	}
	return g.Pack.CommonItems()
}

// Trade gives some things for n of another that are worth no more.
func (g *Game) Trade(c *Character, p Payment, want string, n int) error {
	item, err := g.KnownItems().Find("item", want)
	if err != nil {
		return fmt.Errorf("%w on open sale; say that you are looking for it, and the referee will answer", err)
	}
	item.Count = n
	return g.exchange(c, p, item)
}

// exchange takes a payment for an item. There is no change.
func (g *Game) exchange(c *Character, p Payment, item Item) error {
	value, err := g.pay(c, p.Spend)
	if err != nil {
		return err
	}
	mundane := g.Settings.Value(Mundane)
	paid := value / mundane
	price := item.Count * g.Settings.Value(item.Worth) / mundane
	if paid < price {
		return fmt.Errorf("%v is worth %d mundane things, and that offer only %d", item, price, paid)
	}
	if err := c.stow(item); err != nil {
		return err
	}
	given := strings.Join(p.Spend, ", ")
	if p.Careful && paid > price {
		const format = "You would give the worth of %d mundane things (%s) for the worth of %d (%v). " +
			"There is no change, so %d would be lost."
		return scene.Question(fmt.Sprintf(format, paid, given, price, item, paid-price))
	}
	g.Say(scene.Neutral, "%s trades %s for %v.", c.Name, given, item)
	return nil
}

// A Want is something that a character is looking for in town, with the referee's answer once there is one.
type Want struct {
	scene.Member
	Who     scene.ID `json:"who"`
	Text    string   `json:"text"`
	Offer   *Item    `json:"offer,omitempty"` // its worth is its price
	Refused bool     `json:"refused,omitempty"`
	Reply   string   `json:"reply,omitempty"` // the referee's own words
}

// Waiting reports if the referee has not answered.
func (w *Want) Waiting() bool { return w.Offer == nil && !w.Refused }

// WantsOf lists what a character is looking for.
func (s *State) WantsOf(c *Character) scene.Roster[Want] {
	return s.Wants.Where(func(w *Want) bool { return w.Who == c.ID })
}

// maxWants is how many things one character can look for at a time.
const maxWants = 5

// LookFor asks the referee for something. The character's earlier refusals have been read by then, and go.
func (g *Game) LookFor(c *Character, text string) error {
	if err := g.mayDeal(c); err != nil {
		return err
	}
	g.Wants = g.Wants.Where(func(w *Want) bool { return w.Who != c.ID || !w.Refused })
	if len(g.WantsOf(c)) >= maxWants {
		return fmt.Errorf("%s is looking for %d things already; give one up first", c.Name, maxWants)
	}
	g.Wants = append(g.Wants, &Want{Member: g.newID(), Who: c.ID, Text: text})
	g.Say(scene.Neutral, "%s is looking for: %s", c.Name, text)
	return nil
}

// AnswerWant offers an item, or refuses if it is nil. It replaces any earlier answer.
func (g *Game) AnswerWant(w *Want, offer *Item, reply string) {
	w.Offer = offer
	w.Refused = offer == nil
	w.Reply = reply
	name := g.Characters.Get(w.Who).Name
	if w.Refused {
		g.Say(scene.Neutral, "%s looks in vain for: %s", name, w.Text)
	} else {
		g.Say(scene.Neutral, "%s is offered %v (%s).", name, *offer, offer.Worth)
	}
	if reply != "" {
		g.Say(scene.Neutral, "%s", reply)
	}
}

// Buy pays for what the referee has offered.
func (g *Game) Buy(w *Want, p Payment) error {
	if w.Offer == nil {
		return errors.New("the referee has made no offer for that")
	}
	g.Wants = g.Wants.Without(w.ID)
	return g.exchange(g.Characters.Get(w.Who), p, *w.Offer)
}

// StopLooking gives up a want, whatever its answer.
func (g *Game) StopLooking(w *Want) {
	g.Wants = g.Wants.Without(w.ID)
	g.Say(scene.Neutral, "%s stops looking for: %s", g.Characters.Get(w.Who).Name, w.Text)
}
