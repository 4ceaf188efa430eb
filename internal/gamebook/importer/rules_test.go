package importer

import (
	"strings"
	"testing"
)

const ruleSentences = `1
You slip. Lose 2 Endurance. Note the code K4. Write down the codeword RAVEN.

It is shut. If you have code K4, turn to 2. If you do not have the codeword RAVEN, go to 3. Otherwise turn to 3.

2
If you drink, lose 3 Endurance. Lose 1 Endurance. Turn to 3.

3
Recover two Magic. You lose 1d6 Endurance points and turn to 2.`

func TestPlainRuleSentencesBecomeRules(t *testing.T) {
	r, b := imported(t, "a.txt", ruleSentences)
	expect(t, "rules", writtenRules(r), []string{
		"lose 2 endurance", "note K4", "note RAVEN",
		"if K4", "if not RAVEN", "if not (K4 or not RAVEN)",
		"gain 2 magic", "lose 1d6 endurance",
	})
	expect(t, "notes", notes(r), []string{
		`7: "If you drink, lose 3 Endurance." may be a rule; it is left to the reader`,
		`7: "Lose 1 Endurance." may be a rule; it is left to the reader`,
	})
	if !strings.Contains(shown(b), "It is shut. If you have code K4, turn to 2.") {
		t.Errorf("got %s", shown(b))
	}
}

func TestABookWithNoRulesKeepsCodesAndLeavesScoresAsProse(t *testing.T) {
	r, b := importedAs(t, "a.txt", ruleSentences, "none")
	expect(t, "rules", writtenRules(r), []string{
		"note K4", "note RAVEN", "if K4", "if not RAVEN", "if not (K4 or not RAVEN)",
	})
	const heroOnly = " is a rule only under the hero rules; it is left to the reader"
	expect(t, "notes", notes(r), []string{
		`2: "Lose 2 Endurance."` + heroOnly,
		`7: "If you drink, lose 3 Endurance." may be a rule; it is left to the reader`,
		`7: "Lose 1 Endurance." may be a rule; it is left to the reader`,
		`10: "Recover two Magic."` + heroOnly,
		`10: "You lose 1d6 Endurance points and turn to 2."` + heroOnly,
	})
	if !strings.Contains(shown(b), "You slip. Lose 2 Endurance.") {
		t.Errorf("got %s", shown(b))
	}
}

func TestNoBreakSpacesGiveTheSameRules(t *testing.T) {
	r, _ := imported(t, "a.txt", withText("Note the codeword\u00a0RAVEN. Lose\u00a02\u00a0Endurance."))
	expect(t, "rules", writtenRules(r), []string{"note RAVEN", "lose 2 endurance"})
}
