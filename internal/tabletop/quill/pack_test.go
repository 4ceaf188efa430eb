package quill_test

import (
	"strings"
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/quill"
)

func TestAPackIsReadOverTheBuiltInOne(t *testing.T) {
	pack, err := quill.ReadPack("p.yaml", []byte(`
format: 1
callings:
  Gambler: {traits: [Luck], skills: {Cards: 2}, abilities: [{name: Bluff, trait: Luck}]}
npcs:
  Rat: {}
traits: [AGILITY, Luck]
starting dice: [d20]
points: 0
`))
	if err != nil {
		t.Fatal(err)
	}
	house := quill.BuiltIn().House
	equal(t, "the built-in Traits", house.Traits, []string{"Agility", "Might", "Wits", "Heart"})
	equal(t, "the built-in points", *house.Points, 3)
	house.Traits = []string{"Agility", "Luck"}
	house.StartingDice = []rules.Die{20}
	house.Points = new(0)
	equal(t, "the house rules", pack.House, house)

	gambler, _ := pack.Callings.Find("calling", "Gambler")
	equal(t, "the calling", gambler, rules.Calling{
		Named:     scene.Named{Name: "Gambler"},
		Traits:    []string{"Luck"},
		Skills:    []rules.Skill{{Named: scene.Named{Name: "Cards"}, Bonus: 2}},
		Abilities: []rules.Ability{{Named: scene.Named{Name: "Bluff"}, Bumps: rules.OwnDie, Steps: 1, Trait: "Luck"}},
	})
	rat, _ := pack.NPCs.Find("NPC", "Rat")
	equal(t, "the NPC", rat, rules.NPC{
		Named:   scene.Named{Name: "Rat"},
		Health:  1,
		Defence: 6,
		Attack:  6,
		Against: "Agility",
		Damage:  scene.D(4),
	})
}

func TestAPacksMistakeIsOneProblemThatSaysWhatToDo(t *testing.T) {
	const badTraits = "name up to 12 different Traits, with Agility among them"
	for _, test := range []struct{ line, want string }{
		{"rules: glog", "use one of quill"},
		{"helth: 3", "did you mean health?"},
		{"traits: [Might]", badTraits},
		{"traits: [Agility, Luck, luck]", badTraits},
		{"traits: [Agility, A, B, C, D, E, F, G, H, I, J, K, L]", badTraits},
		{"starting dice: []", "list at least one die"},
		{"starting dice: [d7]", "a d7 is not on the ladder"},
		{"npcs: {Rat: {defence: big}}", `"big" is not a die`},
		{"npcs: {Rat: {against: Wit}}", "no Trait named Wit; did you mean Wits?"},
		{"callings: {Cook: {traits: [Taste]}}", "no Trait named Taste"},
		{"callings: {Cook: {abilities: [{name: Sip, trait: Taste}]}}", "no Trait named Taste"},
	} {
		_, err := quill.ReadPack("p.yaml", []byte("format: 1\n"+test.line))
		if err == nil {
			t.Errorf("%s is read", test.line)
			continue
		}
		got := err.Error()
		if !strings.HasPrefix(got, "p.yaml:2: ") || !strings.Contains(got, test.want) || strings.Contains(got, "\n") {
			t.Errorf("%s gave %q, want one problem with %q", test.line, got, test.want)
		}
	}
}
