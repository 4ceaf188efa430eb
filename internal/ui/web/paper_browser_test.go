package web

import (
	"testing"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestAPaperReaderTradesOnAPhoneWhileAnotherWindowActs(t *testing.T) {
	browser := browsertest.Start(t)
	tab := browser.Open(newSite(t).url+"/paper", 360)
	tab.Tap("Begin")
	tab.Shows("Buy an item")
	other := browser.OpenBeside(tab, browsertest.Eval[string](tab, "return location.href"), 1280)

	tab.Tap("Buy an item")
	tab.Fill("[name=name]", "Pelt")
	tab.Fill("[name=price]", "4 coins")
	tab.Tap("Potions, remains")
	tab.TapIn(".fold", "Remains")
	tab.Audit()

	other.Tap("Change money")
	other.Fill("[name=coins]", "20")
	other.Tap("Write it in")
	other.Shows("Purse: was 10 Coins, now 20 Coins.")

	tab.Tap("Buy it")
	tab.Shows("has changed since you opened this", "You have 20 Coins.")
	tab.Tap("Buy it")
	tab.Shows("Price of the Pelt: was none, now 4 Coins.")

	tab.Tap("Sell an item")
	tab.Fill("[name=item]", "Pelt, 4 Coins")
	tab.Tap("Sell it")
	tab.Tap("Journal")
	tab.Shows("By hand: Sell an item", "Purse: was 16 Coins, now 20 Coins.")
}
