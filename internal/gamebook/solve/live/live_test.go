package live_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// liveAtStart writes the facts that are live on arriving in a book's first section, each with its cap.
func liveAtStart(t *testing.T, sections string) string {
	t.Helper()
	const front = "---;title: T;counters: {Tide: [0, 9]};items: {Key: {}, Rope: {price: 2}};---;## 1;"
	b, err := systems.All.Parse("t.md", []byte(strings.ReplaceAll(front+sections, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	var facts []string
	for fact, limit := range live.Of(b).At(b.Sections()[0]).Arriving {
		facts = append(facts, fact.Name+"="+prose.Either(limit == book.Unbounded, "any", strconv.Itoa(limit)))
	}
	slices.Sort(facts)
	return strings.Join(facts, " ")
}

func TestWhatIsLiveOnArriving(t *testing.T) {
	for _, c := range []struct{ why, sections, want string }{
		{"what is only written", "@note K1;@gain 1 time;- [On](#2);## 2", ""},
		{"what is read further on", "- [On](#2);## 2;- [On](#2) @if K1 or has Key", "K1=1 Key=1"},
		{"a block of prose decides nothing", "@if K1;Hello.;@end", ""},
		{"a certain overwrite", "@note K1;- [On](#1) @if K1", ""},
		{"an overwrite that may not run", "@if K2;@note K1;@end;- [On](#1) @if K1", "K1=1 K2=1"},
		{"an overwrite below a way out", "@if K2;@go 2;@end;@note K1;@go 2;## 2;- [On](#2) @if K1", "K1=1 K2=1"},
		{"an overwrite that runs once", "@note K1 @once;- [On](#1) @if K1", "1 note k1=1 K1=1"},
		{"a comparison's cap", "- [On](#1) @if Tide > 2", "Tide=3"},
		{"spending raises a cap", "@lose 1d4 Tide;- [On](#2) @if Tide >= 2;## 2", "Tide=6"},
		{"spending in a loop", "@lose 1 Tide;- [On](#1) @if Tide >= 2", "Tide=any"},
		{"spending what nothing reads", "@lose 1 Tide;- [On](#1)", ""},
		{"a price is read", "- [On](#2) @pay 3 coins;## 2", "Copper=30"},
		{"a ware that sells out", "@sells Rope @once", "1 sells rope=1 Copper=20"},
		{"a ware that does not", "@sells Rope", "Copper=any"},
		{"a remembered number", "- [On](#memorized);## 2;@memorize 3;## 3;- [On](#3) @if K3", "K3=1 memorized=1"},
	} {
		if got := liveAtStart(t, c.sections); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}
