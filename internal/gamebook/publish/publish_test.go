package publish

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/prose"
)

const front = `---
title: T
counters: {Alarm: [0, 3]}
items:
  Rope: {price: 3}
  Tonic: {kind: potion, use: gain 1d6 endurance}
foes:
  Wolf: {dexterity: 3, power: 2, endurance: 4, loot: [Rope, 5 copper]}
companions:
  Mira: {code: C1, endurance: 3, traits: [Noble]}
---
`

// set lays a book out for paper. Every picture that it names is an SVG with a script in it.
func set(t *testing.T, text string, numbers Numbers) *Paper {
	t.Helper()
	e, err := systems.All.Load("t.md", []byte(text), func(string) ([]byte, error) {
		return []byte(`<svg viewBox="0 0 9 9"><script>alert(1)</script><rect width="4" height="4"/></svg>`), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	p, err := Set(e, numbers)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// blockTexts gives the text of each of a passage's blocks, and the rows of one that is a table.
func blockTexts(passage *Passage) []string {
	var texts []string
	for _, b := range passage.Blocks {
		if b.Rows != nil {
			texts = append(texts, fmt.Sprint(b.Rows))
		} else {
			texts = append(texts, b.Text())
		}
	}
	return texts
}

func words(passage *Passage) string { return strings.Join(blockTexts(passage), "\n") }

func TestTheRulesAreThoseThatTheBookUses(t *testing.T) {
	bare := set(t, front+"## 1\n@ending victory", Numbers{})
	sample := set(t, string(content.Sample().Source), Numbers{})
	for _, topic := range []string{"Fights", "Checks", "Companions", "volleys", "Gold Coin", "Boxes"} {
		if strings.Contains(words(&bare.Rules), topic) {
			t.Errorf("a book with no rules explains %s", topic)
		}
		if !strings.Contains(words(&sample.Rules), topic) {
			t.Errorf("the sample book does not explain %s", topic)
		}
	}
}

func TestEveryWayOfTheSampleBookIsPrinted(t *testing.T) {
	p := set(t, string(content.Sample().Source), Numbers{})
	keys := map[string]string{} // by printed number
	for _, passage := range p.Passages {
		keys[passage.Label] = passage.Key
	}

	type link struct{ from, to string }
	printedLinks := map[link]bool{}
	printedText := map[string]string{} // by section, with its asides
	for _, passage := range p.Passages {
		section, _, _ := strings.Cut(passage.Key, " ")
		printedText[section] += words(passage)
		for _, b := range passage.Blocks {
			for _, s := range b.Spans {
				if s.Target == "" {
					continue
				}
				printedLinks[link{section, keys[s.Target]}] = true
				if keys[s.Target] == "" {
					t.Errorf("%s links to %s, which is not printed", passage.Key, s.Target)
				}
				if s.Text != s.Target {
					t.Errorf("%s says %s and links to %s", passage.Key, s.Text, s.Target)
				}
			}
		}
	}

	for _, s := range p.Sections() {
		for node := range book.Nodes(s.Body) {
			switch node := node.(type) {
			case *book.Link:
				if p.Section(node.Target) != nil && !printedLinks[link{s.Name, node.Target}] {
					t.Errorf("the link on line %d is not printed", node.Line)
				}
			case *book.Prose:
				opening := prose.Blocks(node.Text)[0].Spans[0].Text
				if !strings.Contains(printedText[s.Name], opening) {
					t.Errorf("section %s lacks %q", s.Name, node.Text)
				}
			}
		}
	}
}

func TestNumbersStayAcrossEdits(t *testing.T) {
	text := string(content.Sample().Source)
	numbers := Numbers{}
	set(t, text, numbers)
	before, err := ReadLock(numbers.Lock())
	if err != nil {
		t.Fatal(err)
	}
	if before["10"] != 10 || before["70"] != 70 {
		t.Errorf("sections 10 and 70 are printed as %d and %d", before["10"], before["70"])
	}
	if before["writ"] == before["ledger"]+1 {
		t.Error("named sections are not shuffled: writ follows ledger")
	}

	// The edit adds two sections, and one of them claims the number that writ had.
	added := fmt.Sprintf("## new\n@go office\n## %d\n@go office\n", before["writ"])
	after := maps.Clone(before)
	set(t, strings.Replace(text, "## office", added+"## office", 1), after)
	if after["writ"] == before["writ"] {
		t.Errorf("writ keeps %d, which another section has claimed", after["writ"])
	}
	for key, number := range before {
		if key != "writ" && after[key] != number {
			t.Errorf("%s was %d and is %d", key, number, after[key])
		}
	}
}
