package importer

import (
	"strings"
	"testing"
)

// endings gives the endings that an import lists, by section.
func endings(r *Result) map[string]string {
	listed := map[string]string{}
	for _, note := range r.Notes {
		if note.Ending != "" {
			listed[note.Section] = note.Ending
		}
	}
	return listed
}

// endingsIn gives the endings that a book's text has, by section.
func endingsIn(text []byte) map[string]string {
	written := map[string]string{}
	section := ""
	for line := range strings.SplitSeq(string(text), "\n") {
		if name, ok := strings.CutPrefix(line, "## "); ok {
			section = name
		}
		if ending, ok := strings.CutPrefix(line, "@ending "); ok {
			written[section] = ending
		}
	}
	return written
}

// endingOf gives the note of section 1's ending, and checks that the book has what the notes list.
func endingOf(t *testing.T, name, text string) Note {
	t.Helper()
	r, _ := imported(t, name, text)
	expect(t, text, endingsIn(r.Book), endings(r))
	for _, note := range r.Notes {
		if note.Section == "1" {
			return note
		}
	}
	return Note{}
}

func TestAnEndingIsWonOrLostOnlyInPlainWords(t *testing.T) {
	for want, texts := range map[string][]string{
		"victory": {
			"You reach the far bank. You have won. THE END", "Well done, you win!", "*You’ve won the game.*",
			"The gate falls, and you\nare victorious.", "Your quest is complete.",
			"You have won. Your adventure ends here.", "You carry 12 pearls home. You have won.",
		},
		"defeat": {
			"The current has you. Your adventure ends here.", "You are dead.", "You slip, and you die.", "GAME OVER",
			"**You have lost.** Your adventure is over.",
		},
		"neutral": {
			"THE END", "You walk home.", "Your adventure is over.", "You win the toss.", "You have lost your hat.",
			"You think you have won.", "You have not won.", "If the die shows a six, you win.", "Have you won?",
			"She says: “Well played. You win.”", "You are dead tired.", "You have won. You are dead.",
			"You win. The dealer draws a knife. Your adventure ends here.", "**Your adventure ends here**.",
		},
		"": {"You have won. Turn to 12.", "Turn to 99, or turn to 12."},
	} {
		for _, text := range texts {
			expect(t, text, endingOf(t, "a.txt", withText(text)).Ending, want)
		}
	}
}

func TestAnEndingSaysWhenItMayBeAMisreading(t *testing.T) {
	const unread = " may be a link that was not read"
	markdown := func(text string) string { return "## 1\n" + text + "\n## 12\nEnd." }
	twee := func(text string) string { return ":: 1\n" + text + "\n:: 12\nEnd." }
	for _, c := range []struct{ name, text, sign string }{
		{"a.txt", withText("You win. Turn to 99."), `its link to "99" is broken`},
		{"a.txt", withText("Turn to 98 or go to 99."), `its links to "98", "99" are broken`},
		{"a.txt", withText("Try again: turn to 1."), "it links to itself"},
		{"a.txt", withText("You win. Onward: 12"), "the number 12 in it" + unread},
		{"a.txt", withText("Go to 12 quickly."), "the number 12 in it" + unread},
		{"a.txt", withText("Turn to 99. Or: 12."), `its link to "99" is broken, and the number 12 in it` + unread},
		{"a.txt", withText("Turn to the number you noted."), `"Turn to the number"` + unread},
		{"a.txt", withText(""), "it has no text either"},
		{"a.md", markdown("`Turn to 12.`"), `its link to "12" stays as text`},
		{"a.md", markdown("[On](two.md)"), `"[On](two.md)"` + unread},
		{"a.md", markdown(`<a href="#end">On</a>`), `"<a href="#end">"` + unread},
		{"a.twee", twee("Turn to 12."), "the number 12 in it" + unread},
		{"a.twee", twee(`(set: $a to true)(go-to: $next)`), `"(go-to: $next)"` + unread},
		{"a.twee", twee("You are dead.\n<<back>>"), `"<<back>>"` + unread},
	} {
		note := endingOf(t, c.name, c.text)
		expect(t, c.text, note.Ending, "neutral")
		expect(t, c.text, note.Message,
			"section 1 has no way on, but "+c.sign+"; it is a neutral ending, so delete its @ending if it leads on")
	}
}

func TestAFlagOutweighsWordsAndLinks(t *testing.T) {
	lgc := func(flag string) string {
		return `<entities><entity name="1" type="chapter"><attribute name="` + flag + `">true</attribute></entity>` +
			`</entities>`
	}
	for _, c := range []struct{ name, text, ending, message string }{
		{"a.xlgc", lgc("flag_final"), "victory", "section 1 is marked as a victory"},
		{"a.xlgc", lgc("flag_death"), "defeat", "section 1 is marked as a defeat"},
		{"a.md", "### 1\nYou win.\n![][flag-death]\n### 2\nEnd.", "defeat", "section 1 is marked as a defeat"},
		{
			"a.md", "### 1\n![][flag-final]\nSee [2].\n### 2\nEnd.", "victory",
			"section 1 is marked as a victory; its links cannot be followed unless you delete its @ending",
		},
	} {
		note := endingOf(t, c.name, c.text)
		expect(t, c.text, []string{note.Ending, note.Message}, []string{c.ending, c.message})
	}
}
