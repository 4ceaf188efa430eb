package hero

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Grade is how a check went.
type Grade string

// The grades.
const (
	Fail     Grade = "fail"
	Moderate Grade = "moderate"
	Great    Grade = "great"
)

// Grades lists the worst first.
var Grades = []Grade{Fail, Moderate, Great}

// Success reports if the grade is enough where a book asks only for success (rule 10).
func (g Grade) Success() bool { return g == Moderate || g == Great }

func grade(total, difficulty int) Grade {
	switch {
	case total <= difficulty-2:
		return Fail
	case total >= difficulty+2:
		return Great
	}
	return Moderate
}

// The caps of rule 33.
const (
	MaxAssistants    = 4
	MaxNonCombatants = 5
)

// A Check is 2d6, scores and bonuses against a difficulty (rule 10).
type Check struct {
	Scores     immutable.List[Box] `json:"scores"`
	Difficulty int                 `json:"difficulty"`
	Bonus      int                 `json:"bonus,omitempty"`
	Party      bool                `json:"party,omitempty"` // companions affect it
}

// Name gives the scores, as in "Power + Charm".
func (c Check) Name() string {
	var names []string
	for _, box := range c.Scores.All() {
		names = append(names, string(box))
	}
	return cmp.Or(strings.Join(names, " + "), "Check")
}

// Terms lists what the hero adds to the dice.
func (c Check) Terms(s *Sheet) scene.Sum {
	scores := s.Scores()
	scores.Armor += scores.MagicArmor
	terms := make(scene.Sum, 0, 4)
	for _, box := range c.Scores.All() {
		terms = append(terms, scene.Term{Label: string(box), Value: *scores.At(box)})
	}
	if c.Bonus != 0 {
		terms = append(terms, scene.Term{Label: "bonus", Value: c.Bonus})
	}
	penalty := min(s.living(NonCombatant), MaxNonCombatants) // rule 34
	if c.Party && penalty > 0 {
		terms = append(terms, scene.Term{Label: "company", Value: -penalty})
	}
	return terms
}

// Roll makes the check, with a Magic die if the reader declared one.
func (c Check) Roll(sc *scene.Scene, s *Sheet, magic bool) Grade {
	magic = s.spendMagic(sc, magic)
	return rollCheck(sc, c.Name(), c.Terms(s), c.Difficulty, magic)
}

// rollCheck rolls 2d6, and a Magic die if one was paid for. In a search it picks the grade from its odds instead.
func rollCheck(sc *scene.Scene, name string, terms scene.Sum, difficulty int, magic bool) Grade {
	if c := sc.Shortcut(); c != nil {
		odds := c.Results(checkKey(terms.Total()-difficulty, magic), func(sc *scene.Scene) int {
			return slices.Index(Grades, rollCheck(sc, name, terms, difficulty, magic))
		})
		return Grades[c.Pick(odds)]
	}
	sum := scene.Sum{d6(sc, scene.You, "the check"), d6(sc, scene.You, "the check"), magicDie(sc, magic)}
	sum = append(sum, terms...)
	g := grade(sum.Total(), difficulty)
	switch g {
	case Great:
		sc.Say(scene.Good, "A great success.")
	case Moderate:
		sc.Say(scene.Neutral, "A moderate success.")
	case Fail:
		sc.Say(scene.Bad, "You fail.")
	}
	sc.Show(name, sum, scene.Sum{{Value: difficulty}})
	return g
}
