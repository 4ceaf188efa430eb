package hero_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func onPaper(t *testing.T) *reader {
	t.Helper()
	r := open(t, "human knight", "")
	r.Book = systems.Paper()
	return r
}

func TestEveryBoxCanBeChangedByHand(t *testing.T) {
	r := onPaper(t)
	r.hand("scores", "endurance=9&max-endurance=12&power=-1")
	r.hand("records", "gold=1&coins=4&copper=3&honor=-2&time=5")
	r.hand("marks", "name=Ada&codes=B2,+k7&memorized-section=40&notes=The+well+is+dry")
	r.hand("item", "name=Flail&kind=weapon&power=2&known-price=6")
	r.hand("companion", "name=Bo&code=c4&traits=Assistant")

	s := r.sheet()
	equal(t, s.Now.Endurance, 9)
	equal(t, s.Max.Endurance, 12)
	equal(t, s.Now.Power, -1)
	equal(t, s.Purse.Gold, 1)
	equal(t, s.Read(rules.Copper), 43)
	equal(t, s.Honor.Value, -2)
	equal(t, s.Time, 5)
	equal(t, s.Name, "Ada")
	equal(t, s.Memorized, "40")
	equal(t, s.Notes, "The well is dry")
	equal(t, s.Codes.Names(), []string{"B2", "C4", "K7"})
	equal(t, r.inUse(), []string{"Flail"})
	equal(t, s.Resale(rules.Item{Name: "flail"}), 6*rules.Coin)

	r.hand("companion-0", "endurance=0")
	equal(t, r.sheet().Codes.Has("D4"), true)
}

func TestAChangeByHandThatBreaksARuleIsRefused(t *testing.T) {
	for _, c := range []struct{ tool, query, want string }{
		{"scores", "endurance=9", "Endurance cannot be 9: its limit is 6"},
		{"scores", "power=lots", `Power: type a whole number from -9999 to 9999, not "lots"`},
		{"pay", "amount=11+coins", "you cannot pay 11 Coins"},
		{"turn", "section=22", "the book has no section 22; did you mean 2?"},
		{"fight", "endurance=0", "Foe needs at least 1 Endurance"},
		{"item", "name=Tea&use=gain+3+endurence", "did you mean Endurance?"},
		{"item", "name=Axe&kind=weapon&its-power-adds-to-yours=yes", "only a ranged weapon adds its Power"},
		{"item", "name=Mail&kind=armor&max-endurance=2", "only gear and treasures move a maximum"},
		{"buy", "name=Rope", "Price: type an amount"},
		{"buy", "name=Rope&price=11", "you cannot pay 11 Coins; you have 10 Coins"},
		{"sell", "", "you do not know what the Sword is worth"},
		{"sell", "price=lots", `not "lots"`},
		{"fight", "endurance=2&foes-yield-at=2", "would yield before the first blow"},
		{"melee", "", "cannot be done by hand just now"},
		{"spare", "", "cannot be done by hand just now"},
		{"end", "", "cannot be done by hand just now"},
	} {
		values, err := url.ParseQuery(c.query)
		must(t, err)
		_, err = open(t, "human knight", "").ByHand(&scene.Scene{}, c.tool, values)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %s", c.tool, c.query, err, c.want)
		}
	}
}

func TestAFightByHandHasGroupsCompanionsAndShooting(t *testing.T) {
	r := onPaper(t).hand("companion", "name=Bo").hand("fight", "name=Orc&how-many=2&endurance=1")
	r.hand("foe", "name=Scout&endurance=1&has-a-ranged-weapon=yes&its-power=2")
	equal(t, r.state().Fight.Title(), "Orc 1, Orc 2, Scout")
	r.do(begin, 1).do(wait).do(wait, 2, 1, 6).tells("Scout misses Bo.")
	r.do(play.Move{Verb: hero.Resolve}, 6, 1, 6, 1, 1, 6, 1, 6, 1, 1, 1, 6, 6, 1, 6, 1).tells("You win the fight.")
	equal(t, r.state().Fighting(), false)
}

func TestACheckOrFightByHandLeavesTheBooksOwnWaiting(t *testing.T) {
	r := open(t, "human knight", "@check Charm 10;- success: [On](#2)")
	r.hand("check", "score=power&plus=charm&difficulty=12").do(roll, 1, 1).tells("Power 3 + Charm 5 = 10 against 12")
	r.hand("fight", "").hand("end", "count-it-as=won")
	r.do(roll, 6, 6)
	equal(t, r.Ways(), []play.Move{link(0)})
}

func TestTheReaderCanOverruleADeath(t *testing.T) {
	r := open(t, "human knight", "@lose 9 endurance;@fight Rat;- win: [On](#2)")
	r.hand("scores", "endurance=2")
	equal(t, r.Ways(), []play.Move{begin})
}

func TestAPrintedBookTurnsToAnyNumber(t *testing.T) {
	r := onPaper(t).hand("turn", "section=217")
	equal(t, r.Section, "217")
}
