package hero

import "testing"

func TestRule17_OnlyLootTeachesAPrice(t *testing.T) {
	x := newScript(t, "human adventurer")
	lamp := Item{Name: "Lamp", Kind: Gear, Price: 3 * Coin}
	x.sheet.Buy(x.dice(), lamp, 8*Coin, "")
	equal(t, x.sheet.Resale(lamp), 0)
	x.sheet.Loot(x.dice(), lamp)
	x.said("You take the Lamp.", "You know it to be worth 3 Coins.")
	x.sheet.Sell(x.dice(), x.sheet.Find("Lamp"))
	x.said("You sell the Lamp.", "You gain 3 Coins.")
	equal(t, x.sheet.Purse.Loose, 5*Coin)
}

func TestRule17_RemainsResellAtTheirCostUntilTheyAreFoundAsLoot(t *testing.T) {
	x := newScript(t, "human adventurer")
	pelt := Item{Name: "Pelt", Kind: Gear, Remains: true, Price: Coin}
	x.sheet.Buy(x.sc, pelt, 4*Coin, "")
	equal(t, x.sheet.Resale(pelt), 4*Coin)
	x.sheet.Loot(x.sc, pelt)
	x.sheet.Buy(x.sc, pelt, 4*Coin, "")
	equal(t, x.sheet.Resale(pelt), Coin)
}

func TestRule18_TenCopperMakeACoin(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.sheet.Change(x.sc, Copper, 15)
	equal(t, x.sheet.Read(Coins), 11)
	equal(t, x.sheet.Purse.Loose.String(), "11 Coins and 5 Copper")
	equal(t, Coin.String(), "1 Coin")
	equal(t, Money(3).String(), "3 Copper")
}

func TestRule18_APaymentUsesAsFewGoldCoinsAsItCan(t *testing.T) {
	purse := Purse{Loose: 10 * Coin, Gold: 2}
	for price, want := range map[Money]Purse{
		10 * Coin:    {Gold: 2},
		10*Coin + 1:  {Loose: 10 * Coin, Gold: 1},
		104 * Coin:   {Loose: 6 * Coin, Gold: 1},
		111 * Coin:   {Loose: 10 * Coin},
		2 * GoldCoin: {Loose: 10 * Coin},
		210 * Coin:   {},
	} {
		got, paid := purse.After(price, "")
		equal(t, paid, true)
		equal(t, got, want)
	}
	_, paid := purse.After(210*Coin+1, "")
	equal(t, paid, false)
}

func TestRule18_AGoldCoinCoversLaterPaymentsToTheSamePerson(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.sheet.Purse.Gold = 1
	x.sheet.Pay(x.dice(), 60*Coin, "the smith")
	x.said("You pay 60 Coins with 1 Gold Coin, and get no change.")
	x.sheet.Purse.MoveOn()

	_, paid := x.sheet.Purse.After(20*Coin, "the baker")
	equal(t, paid, false)
	later := x.sheet.Purse
	later.MoveOn() // a section in which the smith is not paid
	_, paid = later.After(20*Coin, "the smith")
	equal(t, paid, false)

	x.sheet.Pay(x.dice(), 43*Coin, "the smith")
	x.said("Your Gold Coin still covers 40 Coins with the smith.", "You pay 3 Coins more.")
	equal(t, x.sheet.Purse, Purse{Loose: 7 * Coin})
}
