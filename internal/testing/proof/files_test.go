package proof

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/tabletop/glog"
	"github.com/rollbook/rollbook/internal/tabletop/quill"
	"github.com/rollbook/rollbook/internal/text/source"
)

func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func encodedAs(e encoding.Encoding) func(string) string {
	return func(text string) string { text, _ = e.NewEncoder().String(text); return text }
}

func casing(pattern string, change func(string) string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllStringFunc(text, change) }
}

// savings are the ways in which people's editors and word processors change a file.
var savings = map[string]func(string) string{
	"CRLF": replacing("\n", "\r\n"), "CR": replacing("\n", "\r"), "a BOM": replacing(`\A`, "\ufeff"),
	"UTF-16 LE": encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), "UTF-16 BE": encodedAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"UTF-16 with no BOM": encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)), "Windows-1252": encodedAs(charmap.Windows1252),
	"tabs to indent": casing(`(?m)^(  )+`, func(s string) string { return strings.ReplaceAll(s, "  ", "\t") }), "tabs in rules": replacing(`(?m)^(@\w+) `, "$1\t"),
	"trailing spaces": replacing("\n", " \n"), "non-breaking spaces": casing(`(?m)^(@|##|  ).*`, func(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") }),
	"capitals": casing(`(?m)@.*|\(#.*?\)|^ *(format|rules|title|items|foes|monsters):|^- \w+:`, strings.ToUpper), "small letters": casing(`@.*`, strings.ToLower),
	"star bullets": replacing(`(?m)^( *)- `, "$1* "), "plus bullets": replacing(`(?m)^( *)- `, "$1+ "), "dash bullets": replacing(`(?m)^( *)- `, "$1– "),
	"curly single quotes": replacing(`(name|title): "(.*)"`, "$1: ‘$2’"),
	"curly quotes":        replacing(`"([^"\n]*)"`, "“$1”"), "curly apostrophes": casing(`@.*`, func(s string) string { return strings.ReplaceAll(s, "'", "’") }),
	"long dashes": strings.NewReplacer("\n---\n", "\n—\n", "2-6", "2–6", ", -1", ", –1", ": -1", ": –1", "two-handed", "two–handed").Replace,
	"decomposed":  norm.NFD.String, "decomposed in rules": casing(`@.*`, norm.NFD.String),
	"blank lines above": replacing(`\A`, "\n \n"), "no final newline": strings.TrimSpace,
}

const savedBook = `---
title: "Café: a tale"
items:
  Maître's Épée: {kind: weapon, size: two-handed, evasion: -1}
  "Salt and Pepper": {}
foes:
  Bête:
    endurance: 4
    loot: [Maître's Épée]
---

## entrée

A door.

@take "Salt and Pepper"
@roll 2d6

- 2-6: [Fight](#bête) @note K1
- 7-12: [Talk](#talk) @if not has Maître's Épée

## bête

@fight Bête, escape 9

- win: [On](#talk)
- flee: [Back](#entrée)

## talk

@check Charm 9, -1 if K1

- success: [Done](#end) @lose 1d6 endurance

## end

@ending victory
`

const savedGLOG = `format: 1
rules: glog
name: "Café: a pack"
items:
  Maître's Épée: {weapon: medium, text: "Long, and thin."}
monsters:
  Bête:
    hp: 2d4
    armor: 1
    text: |
      It wants:
      • meat
    attacks:
      - {name: Bite, dodge: easy, damage: 1d4-1}
`

const savedQuill = "format: 1\nrules: quill\nname: \"Café: a pack\"\ntraits:\n  - Élan\n  - Agility\nstarting dice: [d12, d6]\ncallings:\n  Bête: {traits: [Élan, Agility]}\n"

func TestAFileMeansTheSameHoweverItWasSaved(t *testing.T) {
	asJSON := func(pack any, err error) (string, error) { text, _ := json.Marshal(pack); return string(text), err }
	for plain, meaning := range map[string]func([]byte) (string, error){
		savedBook: func(data []byte) (string, error) {
			e, err := systems.All.Load("book.md", data, nil)
			if err != nil {
				return "", err
			}
			twee, err := publish.Twee(e) // which says every rule and link
			return string(twee), err
		},
		savedGLOG:  func(data []byte) (string, error) { return asJSON(glog.ReadPack("glog.yaml", data)) },
		savedQuill: func(data []byte) (string, error) { return asJSON(quill.ReadPack("quill.yaml", data)) },
	} {
		want, err := meaning([]byte(plain))
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(plain, "• meat") != strings.Contains(want, "• meat") {
			t.Errorf("a bullet in a text was changed: %s", want)
		}
		for name, save := range savings {
			if got, err := meaning([]byte(save(plain))); got != want || err != nil {
				t.Errorf("with %s, %.20q gives another result: %v", name, plain, err)
			}
		}
		if _, err := meaning([]byte(plain + "# é é \xe9\n")); err == nil || !strings.Contains(err.Error(), "is not UTF-8, though other lines are") {
			t.Errorf("a mix of encodings gives %v", err)
		}
	}
}

func FuzzPacks(f *testing.F) {
	for _, seed := range []string{savedGLOG, savedQuill, string(content.Pack("quill")), string(content.Pack("glog")[:6000])} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, first := glog.ReadPack("p.yaml", data)
		_, second := quill.ReadPack("p.yaml", data)
		for _, err := range []error{first, second} {
			if problems, _ := err.(source.Problems); err != nil && (problems == nil || problems[0].Line < 1) { //nolint:errorlint // it is never wrapped
				t.Errorf("an error with no line: %v", err)
			}
		}
	})
}

// Any book that loads can be printed.
func FuzzPrinting(f *testing.F) {
	f.Add([]byte(savedBook))
	f.Add(content.Starter("T"))
	f.Add([]byte("---\ntitle: T\nitems: {A: {use: take A}}\n---\n> [a *b*](#1)\n## 1\n@if visited\n1. [](#1) **[2](#memorized)**\n@take A\n@else\n@memorize 1\n@end\n- [On](#1) @take A @once"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if b, err := systems.All.Parse("b.md", data); err == nil && b.Unwritten == nil {
			e := &book.Edition{Book: b}
			p, err := publish.Set(e, publish.Numbers{})
			if _, twee := publish.Twee(e); err != nil || twee != nil || strings.Contains(string(p.HTML()), "<script") {
				t.Error(err, twee)
			}
		}
	})
}

func TestAPackNamesWhatIsBuiltInHoweverItIsTyped(t *testing.T) {
	const glogText = "format: 1\nitems:\n  Master's Tools: {worth: treasure}\nclasses:\n  Poacher:\n    equipment: [2 Bishop's Cordial]\n    spells: [Somebody Else's Load]\n"
	const quillText = "format: 1\ntraits: [Agility, Cat's Luck]\nnpcs:\n  Cat: {against: Cat's Luck}\n"
	meaning := func(typed *strings.Replacer) string {
		first, err := glog.ReadPack("p.yaml", []byte(typed.Replace(glogText)))
		second, other := quill.ReadPack("p.yaml", []byte(typed.Replace(quillText)))
		text, _ := json.Marshal([]any{first, second})
		return fmt.Sprint(err, other, string(text))
	}
	want := meaning(strings.NewReplacer())
	for name, typed := range map[string]*strings.Replacer{
		"curly apostrophes": strings.NewReplacer("'", "’"),
		"small letters":     strings.NewReplacer("Master", "master", "Poacher", "poacher", "Agility", "agility"),
	} {
		if got := meaning(typed); got != want || !strings.HasPrefix(got, "<nil> <nil>") {
			t.Errorf("with %s the packs are others: %.300s", name, got)
		}
	}
}
