package packfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

func readTables(text string) (shelf scene.Shelf[scene.RandomTable], err error) {
	tables := packfile.Tables{Shelf: &shelf}
	cave := func(v source.Value) { v.Read(tables.Attach(new(scene.Attached), source.Fields{})) }
	fields := source.Fields{"tables": tables.Field(), "cave": cave}
	err = packfile.Read("t", []byte("format: 1\n"+text), packfile.Layout{Fields: fields, Finish: tables.Check})
	return shelf, err
}

// pasted gives a pack whose table T has a list from line 5 on.
func pasted(list string) string {
	return "tables:\n  T:\n    entries: |\n      " + strings.ReplaceAll(list, "\n", "\n      ")
}

func TestListsAreReadAsTheyArePasted(t *testing.T) {
	for text, want := range map[string]string{
		pasted("Owl\n3 bats\n1d6 rats"):                            "d3 1=Owl 2=3 bats 3=1d6 rats",
		pasted("1d6 rats\nOwl"):                                    "d2 1=1d6 rats 2=Owl",
		pasted("**D2 Birds**\n1. Owl\n1. Jay"):                     "d2 1=Owl 2=Jay",
		pasted("1) Owl, with\n10 chicks\n\n2) Jay"):                "d2 1=Owl, with 10 chicks 2=Jay",
		pasted("1-3 Owl\n4 Jay\n5 – 6 Tit"):                        "d6 1-3=Owl 4=Jay 5-6=Tit",
		pasted("01–05\tOwl\n06-95\tJay\n96-00\tTit"):               "d100 1-5=Owl 6-95=Jay 96-100=Tit",
		pasted("00-49: Owl\n50-99: Jay"):                           "d100-1 0-49=Owl 50-99=Jay",
		pasted("1-9. Owl\n0. Jay"):                                 "d10 1-9=Owl 10=Jay",
		pasted("2-10. Owl\n11+  Jay"):                              "2d6 2-10=Owl 11-12=Jay",
		pasted("2d6\n6 or less: Owl\n7+: Jay"):                     "2d6 2-6=Owl 7-12=Jay",
		pasted("3-9. Owl\n10-18. Jay"):                             "3d6 3-9=Owl 10-18=Jay",
		pasted("11-36 Owl\n41-65 Jay\n66 Tit"):                     "d66 11-36=Owl 41-65=Jay 66=Tit",
		pasted("Birds\n• 2 owls\nasleep\n• 5 jays"):                "d2 1=2 owls asleep 2=5 jays",
		pasted("- 1-2. Owl\n- 3-4. Jay"):                           "d4 1-2=Owl 3-4=Jay",
		pasted("**1,** Owl\n**2. Jay** sings"):                     "d2 1=Owl 2=**Jay** sings",
		pasted("| d4 | Bird |\n|-|-|\n| 1 | Owl |\n|2-4|Jay|Blue"): "d4 1=Owl 2-4=Jay; Blue",
		pasted("1. Owl\n   1. Old\n   2. Young\n2. Jay"):           "d2 1=Owl\n1. Old\n2. Young 2=Jay",
		pasted("1. Owl\n  1. Old\n1. Jay\n3. Tit"):                 "d3 1=Owl\n1. Old 2=Jay 3=Tit",
		pasted("1-2. Owl\n3-5. Jay\n  6. Tit"):                     "d6 1-2=Owl 3-5=Jay 6=Tit",
		pasted("1\nOwl\n2\nJay"):                                   "d2 1=Owl 2=Jay",
		"tables: {T: {entries: [3 owls, 9 jays]}}":                 "d2 1=3 owls 2=9 jays",
		"tables: {T: {entries: [1-5 Owl, 6 Jay]}}":                 "d6 1-5=Owl 6=Jay",
		"tables: {T: {entries: {1-5: Owl, 6: Jay}}}":               "d6 1-5=Owl 6=Jay",
	} {
		shelf, err := readTables(text)
		if err != nil {
			t.Errorf("%s\ngave %v", text, err)
			continue
		}
		got := shelf[0].Die()
		for _, entry := range shelf[0].Entries {
			got += " " + entry.Numbers() + "=" + entry.Text
		}
		if got != want {
			t.Errorf("%s\ngave %q, want %q", text, got, want)
		}
	}
}

func TestAFaultyListGetsItsLine(t *testing.T) {
	for text, want := range map[string]string{
		pasted("1. Owl\n\n3. Jay"):         `t:7: T has no entry for 2, before "Jay"`,
		pasted("1-3. Owl\n3-6. Jay"):       `t:6: T numbers "Jay" as 3-6, where 4 comes next`,
		pasted("1 Owl\n2 Jay\n4 Tit"):      `t:7: T has no entry for 3`,
		pasted("1. Owl\n6-2. Jay"):         "t:6: T has the range 6-2, which runs backwards",
		pasted("d6\nOwl\nJay"):             "t:7: T ends at 2, but d6 ends at 6",
		pasted("# d4\n2. Owl\n3-4. Jay"):   "t:6: T starts at 2, but d4 starts at 1",
		pasted("5. Owl\n6. Jay"):           "t:5: T runs from 5 to 6, which no dice do",
		pasted("1. Owl\n2."):               "t:6: T has no text for 2",
		pasted("1. Owl 2. Jay"):            "all on one line",
		pasted("Owl\n[[Trees]]"):           `t:6: there is no table named "Trees"`,
		"tables: {T: {}}":                  "t:2: the table T has no entries",
		"cave:\n  tables: [Echoes, Drips]": `t:3: there is no table named "Echoes"`,
	} {
		_, err := readTables(text)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngave %v, want %s", text, err, want)
		}
	}
}

func TestARollTakesInDiceAndTablesWithinBounds(t *testing.T) {
	shelf, err := readTables(`tables:
  Flock: {entries: ["1D6+1 [[owl’s kin]] for [dice]d6", None]}
  Owl's kin: {entries: {11-36: owls, 41-66: jays}}
  Echo: {entries: "[[Echo]] [[Echo]]"}`)
	if err != nil {
		t.Fatal(err)
	}
	sc := &scene.Scene{Dice: dice.Random()}
	sc.UseTyped([]int{1, 4, 4, 1})
	if got, want := shelf[0].Roll(sc, shelf), "5 (1D6+1) jays for [dice]d6"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := shelf[2].Roll(sc, shelf); len(got) > 1000 || !strings.Contains(got, "(roll on Echo)") {
		t.Errorf("a table that never ends gave %q", got)
	}
}

func TestAPasteKeepsItsListsApartAndItsProse(t *testing.T) {
	const bold = "**Bird**\n1. Owl\n1. Jay\n\n**Mood**\n1. Shy\n1. Sly"
	const two = "Bird d2 Owl,Jay; Mood d2 Shy,Sly; "
	for list, want := range map[string]string{
		bold: two,
		"Bird\n1. Owl\n2. Jay\nMood\n1. Shy\n2. Sly":     two,
		"Bird:\n- Owl\n- Jay\nMood:\n- Shy\n- Sly":       two,
		"# Bird\nOwl\nJay\n# Mood\nShy\nSly":             two,
		"# 2D2 Fowl\n\n" + bold:                          two + "# 2D2 Fowl",
		"Look up.\n\n1. Owl\n1. Jay\n\nThey fly off.":    " d2 Owl,Jay; Look up.\n\nThey fly off.",
		"There are 1d4 nests in the tree.\n- Owl\n- Jay": " d2 Owl,Jay; There are 1d4 nests in the tree.",
		"Owl\nJay\n\nAll of them fly off at dawn.":       " d2 Owl,Jay; All of them fly off at dawn.",
		"1. Owl\n\nIt hoots.\n\n2. Jay\n\nIt jeers.":     " d2 Owl\nIt hoots.,Jay\nIt jeers.; ",
		"1. Owl\n\n**Rare**\n2. Jay":                     " d2 Owl,Jay; **Rare**",
	} {
		shelf, err := readTables(pasted(list))
		if err != nil {
			t.Errorf("%s\ngave %v", list, err)
			continue
		}
		got := ""
		for _, l := range shelf[0].Lists() {
			var texts []string
			for _, entry := range l.Entries {
				texts = append(texts, entry.Text)
			}
			got += fmt.Sprintf("%s %s %s; ", l.Heading, l.Die(), strings.Join(texts, ","))
		}
		if got += shelf[0].Text; got != want {
			t.Errorf("%s\ngave %q, want %q", list, got, want)
		}
	}
}
