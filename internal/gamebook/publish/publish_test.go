package publish

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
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

func words(passage *Passage) string {
	var texts []string
	for _, b := range passage.Blocks {
		if texts = append(texts, b.Text()); b.Rows != nil {
			texts[len(texts)-1] = fmt.Sprint(b.Rows)
		}
	}
	return strings.Join(texts, " | ")
}

// Each case is section 1 of a book whose 31 is an ending. Asides are numbered from 2, and follow after "//".
func TestEachRuleIsASentence(t *testing.T) {
	for rules, want := range map[string]string{ //nolint:gosec // "A secret" is a story's
		"- [Turn to 31](#31) @if K4": "With code K4, turn to 31.",
		"- [Bribe him](#31) @if not K4 and (Elf or has Rope) @pay 5 to Warden":  "Bribe him. If you do not have code K4 and (you are an Elf or you have the Rope), pay 5 Coins to Warden and turn to 31.",
		"- [Fly](#31) @special @if not (with Mira or coins >= 5) @lose 1 magic": "Fly. If (Mira is not with you and your Coins come to under 5) and your Magic is 1 or more, lose 1 Magic and turn to 31.",
		"- [Rob](#31) @gain 1 gold @once":                                       "Rob. Turn to 31 (unless box ☐1 is ticked, first tick it and gain 1 Gold Coin).",
		"@take Tonic\n@gain 2 Alarm\n@lose 1d6 endurance, nonlethal\n@go 31":    "Take the Tonic (potion; use it up to gain 1d6 Endurance). | Raise Alarm by 2. | Lose 1d6 Endurance (but keep at least 1). | Turn to 31.",
		"@loot Rope\n- [Again](#1) @if not visited":                             "Unless box ☐1 is ticked, tick it and take the Rope (you know it to be worth 3 Coins). | Pick one of these, and only then tick box ☐2. | Again. If box ☐2 is not ticked, turn to 1.",
		"@memorize 31\n@rest\n- [Back](#memorized)":                             "Memorize the number 31. | Rest: recover 2 Endurance and 1 Magic, and mark 1 Time. | Back. Turn to the number that you memorized.",
		"@roll 2d6\n- 2-6: [Low](#31)\n- 7: [Mid](#31)":                         "Roll 2d6. | On a roll of 2 to 6: Low. Turn to 31. | On a roll of 7: Mid. Turn to 31.",
		"@check Charm 9, -1 if K1\n- success: [In](#31)":                        "Make a check of Charm against 9. With code K1, take away 1. | If you succeed: In. Turn to 31.",
		"@fight Wolf, escape 8\n- win: [On](#31)": "Fight. You may try to escape, against 8. If you win, take the Rope (you know it to be worth 3 Coins) and 5 Copper. | " +
			"[[ Dexterity Power Evasion Armor Endurance] [Wolf 3 2 0 0 4]] | If you win: On. Turn to 31.",
		"@if visited\n@go 31\n@end\n- [Again](#1)":                                            "If box ☐1 is ticked, tick box ☐1 and turn to 31. Otherwise read on. | Pick one of these, and only then tick box ☐1. | Again. Turn to 1.",
		"You may [slip away](#31).\n@note K2":                                                 "You may slip away. | Note code K2. | Slip away. Turn to 31.",
		"- [Order](#31) @lose 108 coins @pay 5":                                               "Order. Pay 5 Coins, lose 108 Coins and turn to 31.",
		"- [If you have code K4, go to 31.](#31) @if K4\n- [To pray, turn to 31](#31) @if K5": "If you have code K4, go to 31. | To pray, turn to 31. With code K5, turn to 31.",
		"Go [down](#31), or turn to [31](#31).":                                               "Go down (turn to 31), or turn to 31.",
		"Lose 2 Endurance.\n@lose 2 endurance\n@go 31":                                        "Lose 2 Endurance. | Turn to 31.",
		"@if K4\n@go 31\n@else\n@erase K1\n@end\n@ending defeat":                              "With code K4, turn to 31. Otherwise erase code K1. | You have lost. Your adventure is over.",
		"@if K4\nA secret.\n- [Pry](#31)\n@end\n- [Leave](#31)":                               "With code K4, turn to 2. Otherwise read on. | Leave. Turn to 31. // A secret. | Pry. Turn to 31. | Leave. Turn to 31.",
		"@if K4\n@check Power 8\n@end\n@lose 1 honor\n- fail: [Ouch](#31)":                    "With code K4, turn to 2. Otherwise read on. | Lose 1 Honor. // Make a check of Power against 8. | If you fail: Ouch. Turn to 31.",
		"@if K4\nA secret.\n- [Pry](#31)\n@end\nRain.\n@note K1\n- [On](#31)": "With code K4, read 2 and come back. | Rain. | Note code K1. | If you read 2 just now, you may take the choice that it offered. Turn to 31. | On. Turn to 31. // " +
			"A secret. | Among the choices back there will be this one: Pry. | Go back to 1, and read on from where you were.",
	} {
		p, got := set(t, front+"## 1\n"+rules+"\n## 31\n@ending victory\n", Numbers{}), []string{}
		for _, passage := range p.Passages[:len(p.Passages)-1] {
			got = append(got, words(passage))
		}
		if strings.Join(got, " // ") != want {
			t.Errorf("%s\n got: %s\nwant: %s", rules, strings.Join(got, " // "), want)
		}
	}
}

func TestTheRulesAreThoseThatTheBookUses(t *testing.T) {
	plain, full := set(t, front+"## 1\n@ending victory", Numbers{}), set(t, string(content.Sample().Source), Numbers{})
	for _, topic := range []string{"Fights", "Checks", "Companions", "volleys", "Gold Coin", "Boxes"} {
		if strings.Contains(words(&plain.Rules), topic) || !strings.Contains(words(&full.Rules), topic) {
			t.Errorf("%s is in the wrong book's rules", topic)
		}
	}
}

func TestEveryWayOfTheSampleBookIsPrinted(t *testing.T) {
	p, labels := set(t, string(content.Sample().Source), Numbers{}), map[string]string{}
	printed, leads := map[string]string{}, map[string]bool{}
	for _, passage := range p.Passages {
		labels[passage.Label] = passage.Key
	}
	for _, passage := range p.Passages {
		section, _, _ := strings.Cut(passage.Key, " ")
		printed[section] += words(passage)
		for _, b := range passage.Blocks {
			for _, s := range b.Spans {
				if leads[section+">"+labels[s.Target]] = true; s.Target != "" && (labels[s.Target] == "" || s.Text != s.Target) {
					t.Errorf("%s has a bad link: %+v", passage.Key, s)
				}
			}
		}
	}
	for _, s := range p.Sections() {
		for n := range book.Nodes(s.Body) {
			if l, ok := n.(*book.Link); ok && p.Section(l.Target) != nil && !leads[s.Name+">"+l.Target] {
				t.Errorf("the link on line %d is not printed", l.Line)
			} else if text, ok := n.(*book.Prose); ok && !strings.Contains(printed[s.Name], prose.Blocks(text.Text)[0].Spans[0].Text) {
				t.Errorf("section %s lacks %q", s.Name, text.Text)
			}
		}
	}
}

func TestNumbersStayAcrossEdits(t *testing.T) {
	text, numbers := string(content.Sample().Source), Numbers{}
	set(t, text, numbers)
	before, err := ReadLock(numbers.Lock())
	if err != nil || before["10"] != 10 || before["70"] != 70 || before["writ"] == before["ledger"]+1 {
		t.Fatalf("%v: %v", err, before)
	}
	after, claimed := maps.Clone(before), fmt.Sprint(before["writ"])
	set(t, strings.Replace(text, "## office", "## new\n@go office\n## "+claimed+"\n@go office\n## office", 1), after)
	for key, number := range before {
		if (after[key] == number) == (key == "writ") {
			t.Errorf("%s was %d and is %d", key, number, after[key])
		}
	}
}

const hostile = "---\ntitle: \"</title><script>x</script> & ]]>\"\nauthor: <b>\nitems:\n  <img src=x>: {}\n---\n## 1\n@title <i>\n<script>alert(1)</script> [a](javascript:alert(1)) [b](http://a.example/\"x) ![\"><script>](a.svg) " +
	"(set: $a to 1) <<run>> [[x]]\n:: Evil [script]\n\n@take <img src=x>\n- [<script>](#StoryData)\n## StoryData\n@ending victory"

func TestABooksTextAndPicturesStayInert(t *testing.T) {
	p := set(t, hostile, Numbers{})
	twee, _ := Twee(p.Edition)
	if found := regexp.MustCompile(`<script|<img src=x|javascript:|<b>|svg\+xml`).Find(p.HTML()); found != nil {
		t.Errorf("the HTML has %s", found)
	}
	if found := regexp.MustCompile(`(?m)<|\(set:|\$a|\[\[x|^:: Evil`).Find(twee); found != nil || bytes.Count(twee, []byte(":: StoryData\n")) != 1 {
		t.Errorf("the Twee has %s:\n%s", found, twee)
	}
}

func TestTheEPUBPassesEpubcheck(t *testing.T) {
	t.Parallel()
	const jar = "/usr/share/java/epubcheck.jar"
	if _, err := os.Stat(jar); err != nil {
		browsertest.Missing(t, "Debian's epubcheck")
	}
	for _, text := range []string{string(content.Sample().Source), hostile} {
		path := filepath.Join(t.TempDir(), "book.epub")
		data, err := set(t, text, Numbers{}).EPUB()
		if err != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatal(err)
		}
		if out, err := exec.CommandContext(t.Context(), "java", "-jar", jar, "--failonwarnings", path).CombinedOutput(); err != nil { //nolint:gosec // a temporary path
			t.Errorf("%v: %s", err, out)
		}
	}
}
