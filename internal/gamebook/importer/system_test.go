package importer

import (
	"bytes"
	"testing"
)

func TestTheHeroRulesAreWrittenOnlyOnEvidence(t *testing.T) {
	const (
		notFound  = "no hero rules were found"
		otherGame = ", which belongs to another game's rules"
	)
	for _, c := range []struct{ text, rules, reason string }{
		{"You walk on.", "none", notFound},
		{"Note code K4. Gain 5 Coins.", "none", notFound},
		{"It is a test of endurance. You gain one magic sword, and lose two honor guards.", "none", notFound},
		{"Gain 1 Honor. Lose 1 Honor.", "none", notFound},
		{"Lose 2 Stamina.", "none", notFound},
		{"Lose **2 Endurance**.", "hero", `section 1 has "Lose 2 Endurance"`},
		{"If you fall, lose 1d6\nEndurance.", "hero", `section 1 has "lose 1d6 Endurance"`},
		{"Lose 1 Honor. Gain 2 Infamy.", "hero", `section 1 has "Gain 2 Infamy"`},
		{"Make a **check of Charm** against **9**.", "hero", `section 1 has "Make a check of Charm against 9"`},
		{"Make your hero, and turn to 12.", "hero", `section 1 has "Make your hero, and turn to"`},
		{
			"Eel: Dexterity 3, Power 2, Evasion 4. Test your luck.",
			"hero", `section 1 has "Dexterity 3, Power 2, Evasion 4"`,
		},
		{"Lose 2 ENDURANCE. Eel: COMBAT SKILL 14.", "none", `section 1 has "COMBAT SKILL"` + otherGame},
		{"Lose 2 Endurance. Gain 1 Luck.", "none", `section 1 has "1 Luck"` + otherGame},
	} {
		r, _ := imported(t, "a.txt", withText(c.text))
		expect(t, c.text, []string{r.Rules, r.RulesReason}, []string{c.rules, c.reason})
		if !bytes.Contains(r.Book, []byte("\nrules: "+c.rules+"\n")) {
			t.Errorf("%q gives\n%s", c.text, r.Book)
		}
	}
}

func TestEvidenceCanStandInThePrefaceButNotInCode(t *testing.T) {
	r, _ := imported(t, "a.txt", "When you are hit, lose 2 Endurance.\n\n"+withText("You walk on."))
	expect(t, "the preface", r.RulesReason, `the preface has "lose 2 Endurance"`)
	r, _ = imported(t, "a.twee", ":: Start\nYou walk on.\n:: Code [script]\n// Lose 2 Endurance.")
	expect(t, "a script", r.Rules, "none")
}

func TestRulesThatAreAskedForAreWritten(t *testing.T) {
	r, _ := importedAs(t, "a.txt", withText("Gain 5 Coins."), "hero")
	expect(t, "the choice", []string{r.Rules, r.RulesReason}, []string{"hero", "you asked for that"})
	expect(t, "rules", writtenRules(r), []string{"gain 5 coins"})
}
