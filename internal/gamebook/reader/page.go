package reader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// A Page is all that a front end shows of a game.
type Page struct {
	Place   string
	Leaf    int // the step that turned to this page
	Story   []Block
	Notice  string
	Refuge  *Bookmark // where to go back to, if the section is gone from the book
	Task    *Task
	Fight   *Fight
	Shop    *Shop
	Burden  []Belonging // what an overloaded hero can lose
	Choices []Choice
	Ending  string
	Outcome play.Outcome
	Sheet   Sheet

	CanGoBack, Bookmarked bool
}

// A Task is a check or a roll that waits for the reader.
type Task struct{ Title, Detail string }

// A Fight shows both sides.
type Fight struct {
	Circumstances []string
	Status        string
	Heroes, Foes  []Fighter
}

// A Fighter is a row in a fight, or a companion on the sheet.
type Fighter struct {
	Name, Scores, State string
	Now, Max            int
	Out                 bool
}

// A Shop lists what can be bought and sold.
type Shop struct {
	Merchant, Purse string
	Wares, Offers   []Belonging
}

var endings = map[play.Outcome]string{
	play.Outcome(book.Victory): "Victory", play.Outcome(book.Defeat): "Defeat", play.Outcome(book.Neutral): "The end", play.Death: "You have died",
}

// Page lays out the game as it stands.
func (r *Reading) Page() Page {
	g, steps := &r.Game, r.onPage()
	p := Page{
		Place: place(g), Leaf: steps[0].No, Story: Tell(steps...), Task: task(g), Fight: fight(g), Shop: shop(g), Choices: choices(g),
		Outcome: g.Outcome(), Ending: endings[g.Outcome()], Sheet: sheet(g, steps[len(steps)-1].Account),
		CanGoBack: r.head().Parent > 0, Bookmarked: slices.ContainsFunc(r.Save.Bookmarks, r.bookmarked),
	}
	switch {
	case g.Here() == nil && !g.Book.OnPaper():
		p.Notice, p.Refuge = fmt.Sprintf("The book has changed, and no longer has section %s.", g.Section), r.refuge()
	case r.reread != nil:
		p.Notice = "This section has been edited since you came to it. Your sheet is as it was."
	case p.Outcome != "":
	case g.Hero.Overloaded() && !g.Fight.Begun():
		p.Notice = fmt.Sprintf("You can carry %d items, and you have %d. Pick what to lose for good.", hero.PackLimit, g.Hero.Load())
		p.Burden = slices.DeleteFunc(slices.Clone(p.Sheet.Pack), func(b Belonging) bool { return b.Treasure })
	case len(g.Ways()) == 0 && !g.Book.OnPaper():
		p.Notice = "No way on is open. Step back, or go on by hand."
	}
	return p
}

// refuge finds the last step whose section the book still has.
func (r *Reading) refuge() *Bookmark {
	for _, step := range slices.Backward(r.trail) {
		if then := (play.Game{Book: r.Game.Book, State: play.State{Section: step.Section}}); then.Here() != nil {
			return &Bookmark{step.No, place(&then)}
		}
	}
	return nil
}

func task(g *play.Game) *Task {
	if g.Outcome() != "" {
		return nil
	}
	if check, ok := g.Check(); ok {
		return &Task{
			fmt.Sprintf("%s check, difficulty %d", check.Name(), check.Difficulty),
			"2d6 + " + strings.Split(check.Terms(&g.Hero).String(), " =")[0],
		}
	}
	if test := g.Test(); test != nil && !g.Fighting() {
		if roll, ok := test.Effect.(book.Roll); ok {
			return &Task{Title: "Roll " + roll.Dice.Spaced()}
		}
	}
	return nil
}

func fighter(f hero.Fighter) Fighter {
	scores := fmt.Sprintf("Dexterity %d, Power %d, Evasion %d", f.Dexterity, f.Power, f.Evasion)
	if f.Armor != 0 {
		scores += fmt.Sprintf(", Armor %d", f.Armor)
	}
	if f.MagicArmor != 0 {
		scores += fmt.Sprintf(", magic Armor %d", f.MagicArmor)
	}
	if f.Shoots {
		scores += fmt.Sprintf(", shoots with Power %d", f.ShotPower)
	}
	row := Fighter{Name: f.Name, Scores: scores, Now: max(0, f.Endurance), Max: f.MaxEndurance, Out: !f.Alive()}
	if row.Out {
		row.State = "dead"
	}
	return row
}

func fight(g *play.Game) *Fight {
	if !g.Fighting() || g.Outcome() != "" {
		return nil
	}
	f, s := &g.Fight, &g.Hero
	view := &Fight{Circumstances: f.Circumstances(), Heroes: []Fighter{fighter(f.Hero(s))}}
	if g.Spared() {
		view.Circumstances = append(view.Circumstances, "losing is not death")
	}
	if modifier := f.Modifier(s); f.Aside {
		view.Heroes[0].State = "standing aside"
	} else if modifier != 0 {
		view.Heroes[0].State = fmt.Sprintf("%+d on every roll", modifier)
	}
	for _, i := range f.Allies(s) {
		view.Heroes = append(view.Heroes, fighter(s.Party.At(i).Armed()))
	}
	for _, foe := range f.Foes.All() {
		row := fighter(foe.Fighter)
		if f.Yields && !f.Standing(foe) {
			row.State, row.Out = "has yielded", true
		}
		view.Foes = append(view.Foes, row)
	}
	switch {
	case f.Stage == hero.Defence:
		view.Status = f.Foes.At(f.Actor).Name + " attacks you."
	case f.Rearming:
		view.Status = "You can change weapons on your sheet before you strike."
	case f.Opening > 0:
		view.Status = fmt.Sprintf("At range. Volleys left: %d.", f.Opening)
	case f.AtRange():
		view.Status = "At range."
	}
	return view
}

func shop(g *play.Game) *Shop {
	shop := g.Shop()
	view := &Shop{Merchant: shop.Merchant, Purse: g.Hero.Purse.Loose.String()}
	if gold := g.Hero.Purse.Gold; gold > 0 {
		view.Purse += ", " + hero.Amount(gold, hero.Gold)
	}
	if credit := g.Hero.Purse.Credit; credit.Left > 0 && strings.EqualFold(credit.With, shop.Merchant) {
		view.Purse += fmt.Sprintf(", and credit for %v", credit.Left)
	}
	for i, ware := range shop.Wares {
		row := Belonging{Name: ware.Item.Name, Summary: ware.Item.Summary()}
		if row.Choices = chores(g, func(m play.Move) bool { return m.Verb == play.Buy && m.Index == i }); row.Choices == nil {
			row.Choices = []Choice{{Text: fmt.Sprintf("Costs %v", ware.Price)}}
		}
		view.Wares = append(view.Wares, row)
	}
	for i, c := range g.Hero.Pack.All() {
		if sell := chores(g, func(m play.Move) bool { return m.Verb == play.Sell && m.Index == i }); sell != nil {
			view.Offers = append(view.Offers, Belonging{Name: c.Name, Summary: c.Summary(), Choices: sell})
		}
	}
	if view.Wares == nil && view.Offers == nil || g.Outcome() != "" || g.Fight.Begun() {
		return nil
	}
	return view
}
