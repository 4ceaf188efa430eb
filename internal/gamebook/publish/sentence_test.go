package publish

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each case is section 1 of a book whose 31 is an ending.
var sentenceCases = []struct {
	name  string
	rules []string // the section's lines
	want  []string // its printed blocks
	aside []string // the blocks of the extra passage, numbered 2, if it needs one
}{
	{
		name:  "a condition",
		rules: []string{"- [Turn to 31](#31) @if K4"},
		want:  []string{"With code K4, turn to 31."},
	},
	{
		name:  "a compound condition and a payment",
		rules: []string{"- [Bribe him](#31) @if not K4 and (Elf or has Rope) @pay 5 to Warden"},
		want: []string{
			"Bribe him. If you do not have code K4 and (you are an Elf or you have the Rope), " +
				"pay 5 Coins to Warden and turn to 31.",
		},
	},
	{
		name:  "a special power",
		rules: []string{"- [Fly](#31) @special @if not (with Mira or coins >= 5) @lose 1 magic"},
		want: []string{
			"Fly. If (Mira is not with you and your Coins come to under 5) and your Magic is 1 or more, " +
				"lose 1 Magic and turn to 31.",
		},
	},
	{
		name:  "a link that runs once",
		rules: []string{"- [Rob](#31) @gain 1 gold @once"},
		want:  []string{"Rob. Turn to 31 (unless box ☐1 is ticked, first tick it and gain 1 Gold Coin)."},
	},
	{
		name:  "changes",
		rules: []string{"@take Tonic", "@gain 2 Alarm", "@lose 1d6 endurance, nonlethal", "@go 31"},
		want: []string{
			"Take the Tonic (potion; use it up to gain 1d6 Endurance).",
			"Raise Alarm by 2.",
			"Lose 1d6 Endurance (but keep at least 1).",
			"Turn to 31.",
		},
	},
	{
		name:  "loot and a first visit",
		rules: []string{"@loot Rope", "- [Again](#1) @if not visited"},
		want: []string{
			"Unless box ☐1 is ticked, tick it and take the Rope (you know it to be worth 3 Coins).",
			"Pick one of these, and only then tick box ☐2.",
			"Again. If box ☐2 is not ticked, turn to 1.",
		},
	},
	{
		name:  "memory and rest",
		rules: []string{"@memorize 31", "@rest", "- [Back](#memorized)"},
		want: []string{
			"Memorize the number 31.",
			"Rest: recover 2 Endurance and 1 Magic, and mark 1 Time.",
			"Back. Turn to the number that you memorized.",
		},
	},
	{
		name:  "a roll",
		rules: []string{"@roll 2d6", "- 2-6: [Low](#31)", "- 7: [Mid](#31)"},
		want:  []string{"Roll 2d6.", "On a roll of 2 to 6: Low. Turn to 31.", "On a roll of 7: Mid. Turn to 31."},
	},
	{
		name:  "a check",
		rules: []string{"@check Charm 9, -1 if K1", "- success: [In](#31)"},
		want: []string{
			"Make a check of Charm against 9. With code K1, take away 1.",
			"If you succeed: In. Turn to 31.",
		},
	},
	{
		name:  "a fight",
		rules: []string{"@fight Wolf, escape 8", "- win: [On](#31)"},
		want: []string{
			"Fight. You may try to escape, against 8. " +
				"If you win, take the Rope (you know it to be worth 3 Coins) and 5 Copper.",
			"[[ Dexterity Power Evasion Armor Endurance] [Wolf 3 2 0 0 4]]",
			"If you win: On. Turn to 31.",
		},
	},
	{
		name:  "a jump on a later visit",
		rules: []string{"@if visited", "@go 31", "@end", "- [Again](#1)"},
		want: []string{
			"If box ☐1 is ticked, tick box ☐1 and turn to 31. Otherwise read on.",
			"Pick one of these, and only then tick box ☐1.",
			"Again. Turn to 1.",
		},
	},
	{
		name:  "a link in prose above a rule",
		rules: []string{"You may [slip away](#31).", "@note K2"},
		want:  []string{"You may slip away.", "Note code K2.", "Slip away. Turn to 31."},
	},
	{
		name:  "a payment comes first",
		rules: []string{"- [Order](#31) @lose 108 coins @pay 5"},
		want:  []string{"Order. Pay 5 Coins, lose 108 Coins and turn to 31."},
	},
	{
		name:  "a label that already says the rule",
		rules: []string{"- [If you have code K4, go to 31.](#31) @if K4", "- [To pray, turn to 31](#31) @if K5"},
		want:  []string{"If you have code K4, go to 31.", "To pray, turn to 31. With code K5, turn to 31."},
	},
	{
		name:  "links in prose",
		rules: []string{"Go [down](#31), or turn to [31](#31)."},
		want:  []string{"Go down (turn to 31), or turn to 31."},
	},
	{
		name:  "prose that already says the rule",
		rules: []string{"Lose 2 Endurance.", "@lose 2 endurance", "@go 31"},
		want:  []string{"Lose 2 Endurance.", "Turn to 31."},
	},
	{
		name:  "if and else",
		rules: []string{"@if K4", "@go 31", "@else", "@erase K1", "@end", "@ending defeat"},
		want: []string{
			"With code K4, turn to 31. Otherwise erase code K1.",
			"You have lost. Your adventure is over.",
		},
	},
	{
		name:  "an aside with choices",
		rules: []string{"@if K4", "A secret.", "- [Pry](#31)", "@end", "- [Leave](#31)"},
		want:  []string{"With code K4, turn to 2. Otherwise read on.", "Leave. Turn to 31."},
		aside: []string{"A secret.", "Pry. Turn to 31.", "Leave. Turn to 31."},
	},
	{
		name:  "an aside with a check",
		rules: []string{"@if K4", "@check Power 8", "@end", "@lose 1 honor", "- fail: [Ouch](#31)"},
		want:  []string{"With code K4, turn to 2. Otherwise read on.", "Lose 1 Honor."},
		aside: []string{"Make a check of Power against 8.", "If you fail: Ouch. Turn to 31."},
	},
	{
		name:  "an aside to come back from",
		rules: []string{"@if K4", "A secret.", "- [Pry](#31)", "@end", "Rain.", "@note K1", "- [On](#31)"},
		want: []string{
			"With code K4, read 2 and come back.",
			"Rain.",
			"Note code K1.",
			"If you read 2 just now, you may take the choice that it offered. Turn to 31.",
			"On. Turn to 31.",
		},
		aside: []string{
			"A secret.",
			"Among the choices back there will be this one: Pry.",
			"Go back to 1, and read on from where you were.",
		},
	},
}

func TestEachRuleIsASentence(t *testing.T) {
	for _, c := range sentenceCases {
		t.Run(c.name, func(t *testing.T) {
			p := set(t, front+"## 1\n"+strings.Join(c.rules, "\n")+"\n## 31\n@ending victory\n", Numbers{})
			var got [][]string
			for _, passage := range p.Passages[:len(p.Passages)-1] {
				got = append(got, blockTexts(passage))
			}
			want := [][]string{c.want}
			if c.aside != nil {
				want = append(want, c.aside)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
