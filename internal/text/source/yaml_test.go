package source

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type monster struct {
	Name, Size, Notes string
	HitPoints         int
	Flies             bool
	Loot              []string
	Attacks           map[string]int
}

// readMonster reads YAML that starts on line 11 of its file.
func readMonster(text string) (monster, Problems) {
	var m monster
	r := Report{File: "pack"}
	if root, ok := r.YAML(text, 11); ok {
		root.Read(Fields{
			"name":       TextInto(&m.Name),
			"notes":      TextInto(&m.Notes),
			"hit points": IntInto(&m.HitPoints, 1, 99),
			"flies":      BoolInto(&m.Flies),
			"size":       func(v Value) { m.Size = v.Word("small", "large") },
			"loot":       func(v Value) { m.Loot = v.Texts() },
			"attacks": Each(func(v Value) {
				if m.Attacks == nil {
					m.Attacks = map[string]int{}
				}
				m.Attacks[v.Key] = v.Int(-5, 5)
			}),
		})
	}
	problems, _ := errors.AsType[Problems](r.Err())
	return m, problems
}

func TestYAMLIsReadAsPeopleWriteIt(t *testing.T) {
	for text, want := range map[string]monster{
		"":                                   {},
		"# nothing yet\nloot:\nattacks:":     {},
		"Name: Bat\nSIZE: Small\nflies: Yes": {Name: "Bat", Size: "small", Flies: true},
		"hit_points: 7":                      {HitPoints: 7},
		"Hit-Points: 010":                    {HitPoints: 10},
		"name: no\nnotes: 010":               {Name: "no", Notes: "010"},
		"loot: fang":                         {Loot: []string{"fang"}},
		"name:\u00a0Bat  \nsize:\tlarge":     {Name: "Bat", Size: "large"},
		"attacks:\n\tbite: 2\n\ttail  whip: −1":         {Attacks: map[string]int{"bite": 2, "tail whip": -1}},
		"loot:\n  • fang\n\n  – hide\n  * ear":          {Loot: []string{"fang", "hide", "ear"}},
		"name: “Bat: a tale”":                           {Name: "Bat: a tale"},
		"loot: [‘bat’s ear’, “a, b”]":                   {Loot: []string{"bat’s ear", "a, b"}},
		"“name”: “Bat”":                                 {Name: "Bat"},
		"name: “Bat: ‘eek’, it says”":                   {Name: "Bat: ‘eek’, it says"},
		"notes: It says “eek” a lot":                    {Notes: "It says “eek” a lot"},
		"notes: |\n  It says:\n  – Eek.\nloot:\n• fang": {Notes: "It says:\n– Eek.", Loot: []string{"fang"}},
	} {
		got, problems := readMonster(text)
		if diff := cmp.Diff(want, got); diff != "" || problems != nil {
			t.Errorf("%q: %v\n%s", text, problems, diff)
		}
	}
}

func TestAFaultIsGivenWithItsLineInTheFile(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"name: Bat\nflys: yes", `pack:12: this file has no key "flys"; did you mean flies?`},
		{"colour: red", `pack:11: this file has no key "colour"; use one of attacks, flies, hit points, loot,`},
		{"name: Bat\n\nNAME: Rat", "pack:13: NAME is already given on line 11; remove or rename"},
		{"hit points: 100", `pack:11: hit points is "100"; write a whole number from 1 to 99`},
		{"attacks:\n  bite: 1\n  claw: lots", `pack:13: claw is "lots"; write a whole number from -5 to 5`},
		{"size: smal", `pack:11: size cannot be "smal"; did you mean small?`},
		{"flies: maybe", `pack:11: flies cannot be "maybe"; use one of true, false, yes, no`},
		{"attacks: bite", "pack:11: attacks should hold keys and values"},
		{"loot:\n- fang\n- ear: left", "pack:13: loot should be plain text; put quotes around it"},
		{"name: *bat", "pack:11: name uses a YAML anchor or tag"},
		{"size: small\nname: Bat: a tale", "pack:12: this is not valid YAML: "},
		{"size: small\nloot: [fang", "pack:12: this is not valid YAML: "},
		{"name: Bat\n---\nname: Rat", "pack:13: a second YAML document starts here"},
		{"size: small\nloot: " + strings.Repeat("[", 41), "pack:12: this is nested more than 40 deep"},
		{"loot:\n" + strings.Repeat("- ", 41) + "a", "pack:12: this is nested more than 40 deep"},
	} {
		_, problems := readMonster(c.text)
		if len(problems) != 1 || !strings.HasPrefix(problems.Error(), c.want) {
			t.Errorf("%q:\n got %v\nwant %s", c.text, problems, c.want)
		}
	}
}

func TestOnePassFindsEveryFaultAndReadsTheRest(t *testing.T) {
	got, problems := readMonster("hit points: -3\nname: Bat\nsize: huge\nlot: fang")
	var lines []int
	for _, p := range problems {
		lines = append(lines, p.Line)
	}
	if diff := cmp.Diff([]int{11, 13, 14}, lines); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(monster{Name: "Bat", HitPoints: 1}, got); diff != "" {
		t.Error(diff)
	}
}

// numbered repeats a line, with a new number in it each time.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// staircase nests a key in itself by indentation.
func staircase(key string, depth int) string {
	var text strings.Builder
	for i := range depth {
		text.WriteString(strings.Repeat(" ", i) + key + ":\n")
	}
	return text.String() + strings.Repeat(" ", depth)
}

func TestYAMLThatWouldCostFarMoreThanItsSizeIsRefusedUnparsed(t *testing.T) {
	const deep, costly, many = "nested more than 40 deep", "too many values under one key", "too many values to read"
	longKey := strings.Repeat("k", 20_000)
	longList := "[" + strings.Repeat("a,", 5000) + "]"
	for name, c := range map[string]struct{ text, want string }{
		"a long key over a list":       {longKey + ": " + longList, costly},
		"over an unindented list":      {longKey + ":\n" + strings.Repeat("- a\n", 5000), costly},
		"in quotes":                    {`"` + longKey + `": ` + longList, costly},
		"in brackets":                  {"{" + longKey + ": " + longList + "}", costly},
		"after a question mark":        {"? " + longKey + "\n: " + longList, costly},
		"after an anchor":              {"&anchor " + longKey + ":\n  a: " + longList, costly},
		"in a list":                    {"- " + longKey + ":\n   a: " + longList, costly},
		"keys that are long together":  {staircase(longKey[:700], 30) + longList, costly},
		"very many keys":               {numbered("k%d: a\n", 12_000), costly},
		"very many empty values":       {"{" + strings.Repeat("a,", 40_000) + "}", costly},
		"nesting by indentation":       {staircase("k", 41) + "a", deep},
		"nesting by keys on one line":  {strings.Repeat("a: ", 41), deep},
		"nesting of several kinds":     {staircase("k", 20) + strings.Repeat("[{a: ", 7), deep},
		"nesting by anchors":           {strings.Repeat("&a ", 41) + "a", deep},
		"very many values":             {"[" + strings.Repeat("a,", 110_000) + "]", many},
		"too many even to count those": {"[" + strings.Repeat("a,", 2_000_000) + "]", many},
	} {
		r := Report{File: "pack"}
		if _, sound := r.YAML(c.text, 1); sound || !strings.Contains(r.Err().Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, r.Err(), c.want)
		}
	}
}

func TestLargeYAMLOfAnOrdinaryShapeIsRead(t *testing.T) {
	const monster = "  Monster %d:\n    loot:\n    - fang\n    - {a: [b]}\n    notes:\n"
	for name, text := range map[string]string{
		"thousands of entries":  "monsters:\n" + numbered(monster, 2000),
		"a long list":           "loot:\n" + numbered("- item %d\n", 20_000),
		"a long key by itself":  strings.Repeat("k", 20_000) + ": a\nloot: [" + strings.Repeat("a,", 5000) + "]",
		"nesting to the limit":  staircase("k", 40) + "a",
		"many empty list items": "loot:\n" + strings.Repeat("-\n", 100),
	} {
		r := Report{File: "pack"}
		if _, sound := r.YAML(text, 1); !sound {
			t.Errorf("%s: %v", name, r.Err())
		}
	}
}
