package hero_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

func (r *reader) tool(id string) play.Tool {
	tools := r.Clone().Tools()
	return tools[slices.IndexFunc(tools, func(t play.Tool) bool { return t.ID == id })]
}

func TestOnPaperLootTeachesAPriceAndAMerchantDoesNot(t *testing.T) {
	r := onPaper(t).hand("buy", "name=Lamp&price=4")
	equal(t, r.sheet().Resale(rules.Item{Name: "Lamp"}), 0)
	r.hand("item", "name=Lamp&known-price=3").hand("sell", "item=Lamp,+3+Coins")
	equal(t, r.sheet().Purse.Loose, 9*rules.Coin)
	r.hand("sell", "item=Lamp,+3+Coins&price=5+copper")
	equal(t, r.sheet().Purse.Loose, 95)
	equal(t, r.sheet().Resale(rules.Item{Name: "Lamp"}), 3*rules.Coin)
	r.hand("sell", "item=Signet+Ring,+price+unknown&price=2+gold")
	equal(t, r.sheet().Purse, rules.Purse{Loose: 95, Gold: 2})
}

func TestOnPaperRemainsResellAtTheirCostUntilTheyAreLooted(t *testing.T) {
	r := onPaper(t).hand("buy", "name=Pelt&price=4&remains=yes").hand("sell", "item=Pelt,+4+Coins")
	equal(t, r.sheet().Purse.Loose, rules.StartingMoney)
	r.hand("item", "name=Pelt&known-price=2&remains=yes").hand("buy", "name=Pelt&price=7&remains=yes")
	equal(t, r.tool("sell").Fields[0].Options[1], "Pelt, 2 Coins")
}

func TestOnPaperTheRightOneOfTwoNamesakesIsSold(t *testing.T) {
	r := onPaper(t).hand("item", "name=Sword&kind=weapon&power=2")
	r.hand("sell", "item=Sword+(weapon,+%2B2+Power),+price+unknown&price=1")
	equal(t, r.sheet().MeleeScores().Power, 3)
}

func TestOnPaperABowAddsItsPowerOnlyIfItSaysSo(t *testing.T) {
	for query, want := range map[string]int{"": 2, "&its-power-adds-to-yours=yes": 5} {
		r := onPaper(t).hand("item", "name=Bow&kind=ranged&power=2"+query)
		equal(t, r.state().Fight.Hero(r.sheet()).ShotPower, want)
	}
}

func TestOnPaperAnItemMovesAMaximumWhileItIsCarried(t *testing.T) {
	r := onPaper(t).hand("item", "name=Girdle&max-endurance=3&known-price=1")
	r.tells("Endurance: was 6, now 9.", "Max Endurance: was 6, now 9.")
	r.hand("sell", "item=Girdle,+1+Coin").tells("Max Endurance: was 9, now 6.")
}

func TestOnPaperSomeoneClosesToMeleeDuringTheVolleys(t *testing.T) {
	archer := func(terms string) *reader {
		r := onPaper(t).hand("item", "name=Bow&kind=ranged&power=2")
		return r.hand("fight", "has-a-ranged-weapon=yes"+terms).do(begin, 6)
	}
	equal(t, archer("&most-volleys=1").state().Fight.Opening, 1)

	r := archer("")
	equal(t, r.state().Fight.Opening, 3)
	r.hand("melee", "").tells("The fight comes to close quarters.")
	equal(t, r.Describe(attack).Text, "Attack Foe")
	equal(t, r.can(r.on(hero.Equip, "Sword")), true)
}

func TestOnPaperFoesYieldAndFlightIsForced(t *testing.T) {
	r := onPaper(t).hand("fight", "foes-yield-at=2").do(begin)
	r.do(attack, 6, 1, 6, 1).tells("Foe yields.", "You win the fight.")
	r.hand("fight", "flee-after-turns=1").do(begin).do(attack, 1, 6).do(wait, 1, 6).tells("You are forced to flee.")
	equal(t, r.sheet().Honor.Value, 0)
}

func TestAFoeWoundedByHandLosesTheirAttackAndTheLastOneTheFight(t *testing.T) {
	r := open(t, "human wizard", "@fight Wolf and Rat, surprised;- win: [On](#2)").do(begin).do(wait)
	r.hand("wound", "damage=1").tells("Wolf's Endurance: was 4, now 3.")
	equal(t, r.can(defend), true)
	r.hand("wound", "damage=9").tells("Wolf falls.")
	equal(t, r.state().Fight.Actor, 1)
	r.hand("wound", "").tells("Rat falls.", "You take the Sabre.")
	equal(t, r.Ways(), []play.Move{link(0)})
}

func TestOnPaperADefeatNeedNotBeDeath(t *testing.T) {
	r := onPaper(t).hand("scores", "endurance=0").hand("spare", "")
	r.tells("Endurance: was 0, now 1.")
	equal(t, r.Outcome(), "")
}

func TestAFormSaysWhatGearItLeavesOut(t *testing.T) {
	r := onPaper(t).hand("item", "name=Torc&kind=treasure&dexterity=2").hand("companion", "name=Bo")
	equal(t, r.tool("scores").Fields[0].Value, "5")
	equal(t, r.tool("scores").Fields[0].Hint, "7 with gear")
	equal(t, r.tool("companion-0").Note, "")
	r.do(r.on(hero.Give, "Sword"))
	equal(t, r.tool("companion-0").Note, "These scores leave out what you gave them: the Sword (weapon).")
}

func TestTheJournalNamesEveryChangeByHandWithItsOldAndNewValue(t *testing.T) {
	r := onPaper(t)
	for _, step := range []struct{ tool, query, want string }{
		{"scores", "", "Nothing changed."},
		{"scores", "max-power=5&endurance=2", "Power: was 3, now 5.|Max Power: was 3, now 5.|Endurance: was 6, now 2."},
		{"records", "gold=1&honor=-2", "Gold Coins: was 0, now 1.|Honor: was 0, now -2."},
		{"rest", "time=0", "You rest.|You gain 2 Endurance.|Endurance: was 2, now 4."},
		{"pay", "amount=3", "You pay 3 Coins.|Purse: was 10 Coins, now 7 Coins."},
		{"pay", "amount=30&to=Ned", "You pay 30 Coins with 1 Gold Coin, and get no change.|" +
			"Gold Coins: was 1, now 0.|Credit: was none, now 70 Coins with Ned."},
		{"marks", "name=Ada&second-section=7&notes=Dry", "Name: was none, now Ada.|" +
			"Second section: was none, now 7.|Notes: added “Dry”."},
		{"item", "name=Flail&kind=weapon&power=2&known-price=6", "You take the Flail.|" +
			"You know it to be worth 6 Coins.|Flail (weapon, +2 Power) carried: was 0, now 1.|" +
			"In use: was Sword, now Flail.|Price of the Flail: was none, now 6 Coins."},
		{"companion", "name=Bo&code=C4", "Bo joins you.|" +
			"Companion Bo: was none, now Dexterity 3, Power 3, Evasion 3, Armor 0, Endurance 6.|You note C4."},
		{"companion-0", "name=Bob&power=4&traits=Noble", "Bo's name: was Bo, now Bob.|" +
			"Bob's Power: was 3, now 4.|Bob's traits: was none, now Noble."},
		{"companion-0", "endurance=0", "Bob dies.|Bob's Endurance: was 6, now 0.|You note D4.|You erase C4."},
		{"fight", "name=Orc&duel=yes", "A duel: you fight alone.|" +
			"You face Orc: Dexterity 3, Power 3, Evasion 3, Armor 0, Endurance 6."},
	} {
		r.hand(step.tool, step.query)
		equal(t, strings.Split(r.told(), "\n"), strings.Split(step.want, "|"))
	}
}
