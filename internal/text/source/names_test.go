package source

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNamesMatchHoweverTheyAreTyped(t *testing.T) {
	for a, b := range map[string]string{
		"Iron Key":   " iron   KEY ",
		"Ogre's axe": "Ogre’s Axe",
		"half-elf":   "Half–Elf",
		"café":       "CAFE\u0301",
		"Straße":     "STRASSE",
	} {
		if Fold(a) != Fold(b) {
			t.Errorf("%q folds to %q, and %q to %q", a, Fold(a), b, Fold(b))
		}
	}
	if Fold("cafe") == Fold("café") {
		t.Error("an accent should make another name")
	}
}

func TestNamesKeepTheirOrderAndFirstSpelling(t *testing.T) {
	var n Names[int]
	if _, ok := n.Get("rope"); ok {
		t.Error("an empty list has rope")
	}
	isNew := []bool{n.Add("Rope", 1), n.Add("Lamp", 2), n.Add("ROPE", 3)}
	if !slices.Equal(isNew, []bool{true, true, false}) {
		t.Errorf("new: %v", isNew)
	}
	if !slices.Equal(n.Names(), []string{"Rope", "Lamp"}) || !slices.Equal(n.Values(), []int{3, 2}) {
		t.Errorf("got %v and %v", n.Names(), n.Values())
	}
	for name, want := range map[string]int{"Rope": 3, "rope": 3, "LAMP": 2, "Sword": 0} {
		if got, ok := n.Get(name); got != want || ok != (want != 0) {
			t.Errorf("%q: got %d, %t", name, got, ok)
		}
	}
}

func TestANearMissGetsASuggestion(t *testing.T) {
	known := []string{"Endurance", "Power", "Tower", "Luck"}
	for seen, want := range map[string]string{
		"endurence": "did you mean Endurance?",
		"indurense": "did you mean Endurance?", // a long word may have three mistakes
		"Poewr":     "did you mean Power?",
		"towre":     "did you mean Tower?", // the nearest
		"Lower":     "did you mean Power?", // the first of two that are as near
		"Luk":       "did you mean Luck?",
		"Lk":        "add it", // a short word may have only one
		"Charisma":  "add it",
		"":          "add it",
	} {
		if got := Suggest(seen, known, "add it"); got != want {
			t.Errorf("%q: got %q, want %q", seen, got, want)
		}
	}
	if got := OneOf("sideways", []string{"up", "down"}); got != "use one of up, down" {
		t.Errorf("got %q", got)
	}
}

// plainDistance tries every edit at the start of the words.
func plainDistance(a, b []rune) int {
	if len(a) == 0 || len(b) == 0 {
		return len(a) + len(b)
	}
	best := 1 + min(plainDistance(a[1:], b), plainDistance(a, b[1:]), plainDistance(a[1:], b[1:]))
	if a[0] == b[0] {
		best = min(best, plainDistance(a[1:], b[1:]))
	}
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		best = min(best, 1+plainDistance(a[2:], b[2:]))
	}
	return best
}

func TestDistanceEqualsTryingEveryEdit(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	word := func() []rune {
		letters := make([]rune, r.IntN(6))
		for i := range letters {
			letters[i] = 'a' + r.Int32N(3)
		}
		return letters
	}
	for range 1000 {
		a, b := word(), word()
		limit := 1 + r.IntN(4)
		got := min(distance(a, b, limit), limit)
		if want := min(plainDistance(a, b), limit); got != want {
			t.Errorf("%q and %q, up to %d: got %d, want %d", string(a), string(b), limit, got, want)
		}
	}
}
