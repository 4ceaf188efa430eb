package importer

import (
	"strings"
	"testing"
)

// withText gives a manuscript with sections 1 and 12, of which the first has the text.
func withText(text string) string { return "1\n" + text + "\n\n12\nEnd." }

func TestLinksAreToldFromAmounts(t *testing.T) {
	for want, texts := range map[string][]string{
		"12": {
			"Turn to 12.", "TURN TO 12", "go to location 12", "If so, see 12.", "(see 12)", "Rendez-vous au 12.",
			"vai al 12", "Weiter bei 12.", "Pasa al 12.", "Turn back to paragraph 12 at once.", "Run for it (→ 12).",
			"Turn to 12 if you dare.", "Pay 5 Coins and turn to 12.", "Turn to 12 immediately.", "turn to **12**",
		},
		"12,1": {"Go west to 12, or east to 1."},
		"1,12": {"Turn to 1 or 12.", "On 1-3 turn to 1; on 4-6, to 12."},
		"12,":  {"Turn to 12, or turn to 99."}, // a broken link has no target
	} {
		for _, text := range texts {
			_, b := imported(t, "a.txt", withText(text))
			expect(t, text, targets(b.Section("1")), want)
		}
	}
	for _, text := range []string{
		"You find 12 Coins.", "The price goes up to 12 Coins.", "You see 12 goblins.", "You can see 1 or 2 lights.",
		"Go to 12 houses.", "Return your Endurance to 12.", "Count to 12.", "The hands turn to 12 o'clock.",
		"Go to 12th Street.", "It will run to 12,000.", "Go at 12.", "From 1 to 12.", "Roll 1d6.",
	} {
		r, _ := imported(t, "a.txt", withText(text))
		expect(t, text, r.Links, 0)
	}
}

func TestANumberThatLooksLikeALinkIsListed(t *testing.T) {
	const wayOn = "Turn to 12. "
	for _, text := range []string{"Salta al 12.", "Lies Abschnitt 12.", "Or try p. 12.", "Or take #12.", "Flee [12]."} {
		r, b := imported(t, "a.txt", withText(wayOn+text))
		expect(t, text, targets(b.Section("1")), "12")
		expect(t, text, notes(r), []string{"2: 12 may be a link; if so, write [12](#12)"})
	}
	for _, text := range []string{
		"Salta al 13.", "You find 12 Coins.", "It shows a 12.", "Pick from 3 to 12.", "Set your score to 12.",
		"There are 12.", "Chapter 12",
	} {
		r, _ := imported(t, "a.txt", withText(wayOn+text))
		expect(t, text, notes(r), nil)
	}
}

func TestAManuscriptIsNotReadTooEagerly(t *testing.T) {
	r, b := imported(t, "a.txt", "1\nA sign says: \"Keep off. Lose 2 Endurance.\" It was dug in\n1842\n"+
		"by miners. Gain 1 Honor if you stay. Go left (2).\n\n2\nEnd.")
	expect(t, "links", graph(b), "1> 2>")
	expect(t, "rules", writtenRules(r), nil)
	expect(t, "notes", notes(r), []string{
		`2: "Lose 2 Endurance."" may be a rule; it is left to the reader`,
		`2: "Gain 1 Honor if you stay." may be a rule; it is left to the reader`,
		"4: (2) may be a link; if so, write [2](#2)",
	})
}

func TestOnlyAShortPhraseAfterANumberIsATitle(t *testing.T) {
	_, b := imported(t, "a.txt", "Section 1: The Platform\nYou wait.\n\nSection 2: Home at last, you sleep.")
	expect(t, "the first title", b.Section("1").Title, "The Platform")
	expect(t, "the second title", b.Section("2").Title, "")
}

func TestSubheadingsListsAndTablesStayInTheirSection(t *testing.T) {
	r, b := imported(t, "a.md", "## 1\n### A note\n* [a](#2) or [b](#2) @home\n\n"+
		"| Roll | Then |\n|---|---|\n| 6 | turn to 2 |\n## 2\nEnd.")
	if !strings.HasPrefix(shown(b), "  A note\n\n• a or b @home\n\nRoll | Then\n\n6 | turn to 2") {
		t.Errorf("got %q\n%s", shown(b), r.Book)
	}
	expect(t, "links", graph(b), "1>2,2,2 2>")
	expect(t, "notes", notes(r), []string{
		"5: a table's row stays as a line of text",
		"7: a table's row stays as a line of text",
	})
}
