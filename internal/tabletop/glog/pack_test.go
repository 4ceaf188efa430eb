package glog_test

import (
	"fmt"
	"strings"
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/glog"
)

func TestAPackIsReadOverTheBuiltInOne(t *testing.T) {
	pack, err := glog.ReadPack("p.yaml", []byte(`
format: 1
encounters:
  Attic: [{monsters: [1d4 Imp]}]
monsters:
  Imp: {hp: 2d4, attacks: [{name: Bite, damage: d6}]}
items:
  sword: {weapon: heavy}
`))
	if err != nil {
		t.Fatal(err)
	}
	imp, _ := pack.Monsters.Find("monster", "Imp")
	equal(t, "the new monster", imp, rules.Monster{
		Named:   scene.Named{Name: "Imp"},
		HitDice: scene.Dice{Count: 2, Sides: 4},
		Hit:     rules.Normal,
		PerTurn: 1,
		Attacks: []rules.Attack{{Named: scene.Named{Name: "Bite"}, Dodge: rules.Normal, Damage: scene.D(6)}},
	})
	equal(t, "the number of monsters", len(pack.Monsters), len(glog.BuiltIn().Monsters)+1)
	sword, _ := pack.Items.Find("item", "Sword")
	want := rules.Item{Named: scene.Named{Name: "Sword"}, Count: 1, Worth: rules.Mundane, Weapon: "heavy"}
	want.Common = true // as the one that it replaces is
	equal(t, "the sword", sword, want)
	sword, _ = glog.BuiltIn().Items.Find("item", "Sword")
	equal(t, "the built-in sword", sword.Weapon, "medium")
}

func TestAPacksMistakeIsOneProblemThatSaysWhatToDo(t *testing.T) {
	for _, test := range []struct{ line, want string }{
		{"classes: {Cook: {equipment: [2 Sord]}}", "no item named Sord; did you mean Sword?"},
		{"classes: {Cook: {spells: [Souffle]}}", "no spell named Souffle; add it to the pack"},
		{"classes: {Cook: {templates: {A: [{name: Stir, bonus: 1}]}}}", "Stir helps no roll"},
		{"classes: {Cook: {templates: {A: [{name: Stir, on: [atack]}]}}}", "did you mean attack?"},
		{"carousing: {Bake: {needs: Oven}}", "no item named Oven"},
		{"monsters: {Imp: {armor: 1}}", "Imp has no HP"},
		{"monsters: {Imp: {hp: 0}}", "Imp has no HP"},
		{"monsters: {Imp: {hp: lots}}", `"lots" is not a number or plain dice`},
		{`spells: {Zap: {text: "It does [sum +]."}}`, "in the text of Zap"},
		{"spells: {Zap: {damage: lots}}", "lots"},
		{"encounters: {Attic: [{monsters: [Jabberwock]}]}", "no monster named Jabberwock"},
		{"terrains: {Ice: {encounters: Glacier}}", "no table of encounters named Glacier"},
		{"terrains: {Ice: {mark: ice}}", "the mark of Ice is too long"},
		{"dungeons: {Hut: {rooms: [{exits: [2]}]}}", "from 1 to 1"},
		{"catastrophes: []", "needs at least one stage"},
	} {
		_, err := glog.ReadPack("p.yaml", []byte("format: 1\n"+test.line))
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

func TestALotMayStartWithANumberOrDice(t *testing.T) {
	one := scene.Dice{Plus: 1}
	for text, want := range map[string]rules.Lot{
		"Torch":       {Count: one, Name: "Torch"},
		"Bag of Gems": {Count: one, Name: "Bag of Gems"},
		"3":           {Count: one, Name: "3"},
		"3  Torch":    {Count: scene.Dice{Plus: 3}, Name: "Torch"},
		"1d4 Old Rat": {Count: scene.D(4), Name: "Old Rat"},
	} {
		equal(t, text, glog.ParseLot(text), want)
	}
}

func TestAFileThatDoesNotSayWhatIsCommonHasItGuessed(t *testing.T) {
	const text = `
format: 1
items:
  Oar: {%s}
  Net: {worth: useful}
  Pearl: {worth: valuable}
  Key: {}
  Egg: {}
carousing:
  Hatch: {needs: Egg}
dungeons:
  Cove: {rooms: [{name: Pool, loot: [2 Key]}]}
`
	for keys, want := range map[string][]string{"": {"Oar", "Net"}, "common: true": {"Oar"}} {
		pack, err := glog.ReadPack("p.yaml", fmt.Appendf(nil, text, keys))
		if err != nil {
			t.Fatal(err)
		}
		var added []string
		for _, item := range pack.CommonItems()[len(glog.BuiltIn().CommonItems()):] {
			added = append(added, item.Name)
		}
		equal(t, "the common items with "+keys, added, want)
	}
}
