package proof

import (
	"encoding/json"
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

// An edit changes the text of a file.
type edit func(string) string

func replacing(pattern, with string) edit {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

// within makes an edit only in the parts that match a pattern.
func within(pattern string, change edit) edit {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllStringFunc(text, change) }
}

func encodedAs(e encoding.Encoding) edit {
	return func(text string) string {
		encoded, _ := e.NewEncoder().String(text)
		return encoded
	}
}

// keywords matches rules, the targets of links, the main keys and the results that label links.
const keywords = `(?m)@.*|\(#.*?\)|^ *(format|rules|title|items|foes|monsters):|^- \w+:`

// editorChanges are the ways in which people's editors and word processors change a file.
var editorChanges = map[string]edit{
	"CRLF":                replacing("\n", "\r\n"),
	"CR":                  replacing("\n", "\r"),
	"a BOM":               replacing(`\A`, "\ufeff"),
	"UTF-16 LE":           encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16 BE":           encodedAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"UTF-16 with no BOM":  encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
	"Windows-1252":        encodedAs(charmap.Windows1252),
	"decomposed":          norm.NFD.String,
	"decomposed in rules": within(`@.*`, norm.NFD.String),

	"tabs to indent":      within(`(?m)^(  )+`, replacing("  ", "\t")),
	"tabs in rules":       replacing(`(?m)^(@\w+) `, "$1\t"),
	"trailing spaces":     replacing("\n", " \n"),
	"non-breaking spaces": within(`(?m)^(@|##|  ).*`, replacing(" ", "\u00a0")),
	"blank lines above":   replacing(`\A`, "\n \n"),
	"no final newline":    strings.TrimSpace,

	"capitals":      within(keywords, strings.ToUpper),
	"small letters": within(`@.*`, strings.ToLower),

	"star bullets":        replacing(`(?m)^( *)- `, "$1* "),
	"plus bullets":        replacing(`(?m)^( *)- `, "$1+ "),
	"dash bullets":        replacing(`(?m)^( *)- `, "$1– "),
	"curly single quotes": replacing(`(name|title): "(.*)"`, "$1: ‘$2’"),
	"curly quotes":        replacing(`"([^"\n]*)"`, "“$1”"),
	"curly apostrophes":   within(`@.*`, replacing("'", "’")),
	"long dashes": strings.NewReplacer(
		"\n---\n", "\n—\n",
		"2-6", "2–6",
		", -1", ", –1",
		": -1", ": –1",
		"two-handed", "two–handed",
	).Replace,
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

const savedQuill = `format: 1
rules: quill
name: "Café: a pack"
traits:
  - Élan
  - Agility
starting dice: [d12, d6]
callings:
  Bête: {traits: [Élan, Agility]}
`

// A meaning reads a file, and gives a text that is the same for files that mean the same.
type meaning func(file string) (string, error)

// bookMeaning gives a book as Twee, which says every rule and link.
func bookMeaning(file string) (string, error) {
	e, err := systems.All.Load("book.md", []byte(file), nil)
	if err != nil {
		return "", err
	}
	twee, err := publish.Twee(e)
	return string(twee), err
}

// packMeaning gives a pack as JSON.
func packMeaning[Pack any](read func(name string, data []byte) (Pack, error)) meaning {
	return func(file string) (string, error) {
		pack, err := read("pack.yaml", []byte(file))
		if err != nil {
			return "", err
		}
		text, err := json.Marshal(pack)
		return string(text), err
	}
}

// checkSameMeaning fails if any of the edits changes what a file means.
func checkSameMeaning(t *testing.T, file string, meaningOf meaning, edits map[string]edit) {
	t.Helper()
	want, err := meaningOf(file)
	if err != nil {
		t.Fatal(err)
	}
	for name, change := range edits {
		got, err := meaningOf(change(file))
		if err != nil {
			t.Errorf("with %s: %v", name, err)
		} else if got != want {
			t.Errorf("with %s it means something else: %.300s", name, got)
		}
	}
}

func TestAFileMeansTheSameHoweverItWasSaved(t *testing.T) {
	for _, c := range []struct {
		name, file string
		meaningOf  meaning
	}{
		{"book", savedBook, bookMeaning},
		{"glog", savedGLOG, packMeaning(glog.ReadPack)},
		{"quill", savedQuill, packMeaning(quill.ReadPack)},
	} {
		t.Run(c.name, func(t *testing.T) {
			checkSameMeaning(t, c.file, c.meaningOf, editorChanges)

			const want = "is not UTF-8, though other lines are"
			_, err := c.meaningOf(c.file + "# é é \xe9\n")
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("a mix of encodings gives %v, want %q", err, want)
			}
		})
	}
}

func TestABulletInAPacksTextStaysABullet(t *testing.T) {
	got, err := packMeaning(glog.ReadPack)(savedGLOG)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(got, "• meat") {
		t.Errorf("the bullet was changed: %s", got)
	}
}

func TestAPackNamesWhatIsBuiltInHoweverItIsTyped(t *testing.T) {
	const glogPack = `format: 1
items:
  Master's Tools: {worth: treasure}
classes:
  Poacher:
    equipment: [2 Bishop's Cordial]
    spells: [Somebody Else's Load]
`
	const quillPack = `format: 1
traits: [Agility, Cat's Luck]
npcs:
  Cat: {against: Cat's Luck}
`
	edits := map[string]edit{
		"curly apostrophes": replacing("'", "’"),
		"small letters":     within(`Master|Poacher|Agility`, strings.ToLower),
	}
	checkSameMeaning(t, glogPack, packMeaning(glog.ReadPack), edits)
	checkSameMeaning(t, quillPack, packMeaning(quill.ReadPack), edits)
}

// Every error in a pack names its line.
func FuzzPacks(f *testing.F) {
	f.Add([]byte(savedGLOG))
	f.Add([]byte(savedQuill))
	f.Add(content.Pack("quill"))
	f.Add(content.Pack("glog")[:6000])
	f.Fuzz(func(t *testing.T, data []byte) {
		_, glogErr := glog.ReadPack("p.yaml", data)
		_, quillErr := quill.ReadPack("p.yaml", data)
		for _, err := range []error{glogErr, quillErr} {
			if err == nil {
				continue
			}
			problems, _ := err.(source.Problems) //nolint:errorlint // it is never wrapped
			if len(problems) == 0 || problems[0].Line < 1 {
				t.Errorf("an error with no line: %v", err)
			}
		}
	})
}

// awkwardBook has links and rules in the places that are hardest to print.
const awkwardBook = `---
title: T
items: {A: {use: take A}}
---
> [a *b*](#1)
## 1
@if visited
1. [](#1) **[2](#memorized)**
@take A
@else
@memorize 1
@end
- [On](#1) @take A @once`

// Any book that loads can be printed.
func FuzzPrinting(f *testing.F) {
	f.Add([]byte(savedBook))
	f.Add(content.Starter("T"))
	f.Add([]byte(awkwardBook))
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := systems.All.Parse("b.md", data)
		if err != nil || b.Unwritten != nil {
			return
		}
		e := &book.Edition{Book: b}
		p, err := publish.Set(e, publish.Numbers{})
		if err != nil {
			t.Fatalf("it cannot be set: %v", err)
		}
		if _, err := publish.Twee(e); err != nil {
			t.Errorf("it cannot be written as Twee: %v", err)
		}
		if strings.Contains(string(p.HTML()), "<script") {
			t.Error("its HTML has a script")
		}
	})
}
