package packfile_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

type beast struct {
	scene.Named
	Size   string
	Bite   scene.Dice
	Tricks []scene.Named
}

type zoo struct {
	Name    string
	Keepers []string
	Beasts  scene.Shelf[beast]
}

func builtIn() zoo {
	return zoo{
		Name:    "Built in",
		Keepers: []string{"Ann"},
		Beasts: scene.Shelf[beast]{
			{Named: scene.Named{Name: "Keeper's Cat", Text: "Asleep."}, Size: "small"},
			{Named: scene.Named{Name: "Ox"}, Size: "large"},
		},
	}
}

func readTrick(v source.Value) scene.Named {
	var trick scene.Named
	packfile.ReadListed(v, &trick, source.Fields{})
	return trick
}

func readBeast(v source.Value) beast {
	var b beast
	packfile.ReadNamed(v, &b.Named, source.Fields{
		"size":   packfile.WordInto(&b.Size, "small", "large"),
		"bite":   packfile.DiceInto(&b.Bite),
		"tricks": packfile.ListInto(&b.Tricks, readTrick),
	})
	return b
}

// readOver reads a pack. Once all of it is read, it refuses more keepers than beasts.
func readOver(z zoo, text string) (zoo, error) {
	var keepers source.Value
	err := packfile.Read("z.yaml", []byte(text), packfile.Layout{
		Rules: "zoo",
		Name:  &z.Name,
		Fields: source.Fields{
			"beasts": packfile.ShelfInto(&z.Beasts, readBeast),
			"keepers": func(v source.Value) {
				keepers = v
				packfile.TextsInto(&z.Keepers)(v)
			},
		},
		Finish: func() {
			if len(z.Keepers) > len(z.Beasts) {
				keepers.Fail("too many keepers")
			}
		},
	})
	return z, err
}

func TestAPackAddsEntriesAndReplacesThoseOfTheSameName(t *testing.T) {
	base := builtIn()
	got, err := readOver(base, `
format: 1
rules: zoo
name: Mine
keepers: [Bob, Cy, Di]
beasts:
  KEEPER’S CAT: {size: Large, bite: 2d6–1}
  Goat:
    text: Hungry.
    tricks: [{name: Climb, text: Anything.}]
`)
	if err != nil {
		t.Fatal(err)
	}
	want := zoo{
		Name:    "Mine",
		Keepers: []string{"Bob", "Cy", "Di"},
		Beasts: scene.Shelf[beast]{
			{Named: scene.Named{Name: "Keeper's Cat"}, Size: "large", Bite: scene.Dice{Count: 2, Sides: 6, Plus: -1}},
			{Named: scene.Named{Name: "Ox"}, Size: "large"},
			{
				Named:  scene.Named{Name: "Goat", Text: "Hungry."},
				Tricks: []scene.Named{{Name: "Climb", Text: "Anything."}},
			},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(builtIn(), base); diff != "" {
		t.Errorf("the pack below has changed:\n%s", diff)
	}
}

func TestEachProblemHasItsLineAndSaysWhatToType(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"name: Mine", "z.yaml:1: the pack has no format number; start it with the line format: 1"},
		{"\x00\x00\x00", "z.yaml:1: this is not a text file; save it as plain text"},
		{
			"format: 2",
			"z.yaml:1: this pack is in format 2, and this Rollbook reads only format 1; get a newer Rollbook",
		},
		{"format: 1\nrules: chess", `z.yaml:2: rules cannot be "chess"; use one of zoo`},
		{"format: 1\nbeast: {}", `z.yaml:2: a pack has no key "beast"; did you mean beasts?`},
		{
			"format: 1\nkeepers: [A, B, C]\nbeasts:\n  Ox:\n    size: larg\n    bite: hard\n    tricks: [{text: Sit}]",
			"z.yaml:2: too many keepers\n" +
				`z.yaml:5: size cannot be "larg"; did you mean large?` + "\n" +
				`z.yaml:6: "hard" is not a number or plain dice such as 2d6+1, up to 20d100` + "\n" +
				"z.yaml:7: this has no name; add one such as name: Bite",
		},
	} {
		_, err := readOver(builtIn(), test.text)
		if got := fmt.Sprint(err); got != test.want {
			t.Errorf("%q gave\n%s\nwant\n%s", test.text, got, test.want)
		}
	}
}
