package book

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Result is how a section's check, roll or fight came out: a grade, a total, or one of the three below.
type Result string

// The results of a fight.
const (
	Win  Result = "win"
	Flee Result = "flee"
	Lose Result = "lose"
)

const success = "success"

var (
	checkLabels = []string{string(hero.Great), string(hero.Moderate), string(hero.Fail), success}
	fightLabels = []string{string(Win), string(Flee), string(Lose)}
	rangeLabel  = regexp.MustCompile(`^(-?\d{1,4})(?: ?- ?(-?\d{1,4}))?$`)
)

// A Label says which results open a link. The zero Label is none.
type Label struct {
	Text      string
	Low, High int // of a roll's totals
}

// Selects reports if the link is offered for a result, which is empty where there was no check, roll or fight.
func (l Label) Selects(r Result) bool {
	if l.Text == "" || l.Text == string(r) {
		return true
	}
	if l.Text == success {
		return hero.Grade(r).Success()
	}
	if !l.Fits(Roll{}) {
		return false
	}
	total, err := strconv.Atoi(string(r))
	return err == nil && l.Low <= total && total <= l.High
}

// Fits reports if the label is of the kind that the test gives.
func (l Label) Fits(test Effect) bool {
	check, fight := slices.Contains(checkLabels, l.Text), slices.Contains(fightLabels, l.Text)
	switch test.(type) {
	case Check:
		return check
	case Fight:
		return fight
	case Roll:
		return !check && !fight
	}
	return false
}

func (p *parser) label(text string) Label {
	l := Label{Text: source.Fold(text)}
	known := slices.Concat(checkLabels, fightLabels)
	if m := rangeLabel.FindStringSubmatch(l.Text); m != nil {
		l.Low, _ = strconv.Atoi(m[1])
		if l.High = l.Low; m[2] != "" {
			l.High, _ = strconv.Atoi(m[2])
		}
		if l.High < l.Low {
			p.fail("the label %s runs backwards; write %d-%d", text, l.High, l.Low)
		}
	} else if l.Text != "" && !slices.Contains(known, l.Text) {
		p.fail("no label named %s; %s", text, source.Suggest(text, known, "use great, moderate, fail, success, win, flee, lose, or totals such as 2-6"))
		return Label{}
	}
	return l
}
