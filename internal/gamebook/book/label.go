package book

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Result is how a section's test came out: a word, or the total of a roll.
type Result string

// The results of a fight, under any system that has them. One that was won stays won.
const (
	Win  Result = "win"
	Flee Result = "flee"
	Lose Result = "lose"
)

// Total gives the result of a roll.
func Total(n int) Result { return Result(strconv.Itoa(n)) }

// A Label says which results open a link. The zero Label is none.
type Label struct {
	Text      string   // as it is written
	Verb      string   // of the test that it belongs to
	Printed   string   // what opens its choice in print
	Results   []Result // of a label that is a word
	Low, High int      // of a roll's totals
}

// Selects reports if the link is offered for a result, which is empty where there was no test.
func (l *Label) Selects(r Result) bool {
	if l.Text == "" {
		return true
	}
	if l.Results != nil {
		return slices.Contains(l.Results, r)
	}
	total, err := strconv.Atoi(string(r))
	return err == nil && l.Low <= total && total <= l.High
}

var rangeLabel = regexp.MustCompile(`^(-?\d{1,4})(?: ?- ?(-?\d{1,4}))?$`)

func (p *Parser) label(text string) Label {
	word := source.Fold(text)
	if word == "" {
		return Label{}
	}
	if match := rangeLabel.FindStringSubmatch(word); match != nil {
		return p.totalsLabel(word, match[1], cmp.Or(match[2], match[1]))
	}
	var known []string
	for _, label := range p.book.vocabulary.Labels {
		if label.Text == word {
			return label
		}
		known = append(known, label.Text)
	}
	hasIt := func(v Vocabulary) bool {
		return slices.ContainsFunc(v.Labels, func(l Label) bool { return l.Text == word })
	}
	if !p.refuseForeign("the label "+word, hasIt) {
		remedy := "use " + prose.List(append(known, "totals such as 2-6"), "or")
		p.Fail("no label named %s; %s", text, source.Suggest(text, known, remedy))
	}
	return Label{}
}

// totalsLabel makes the label of a roll. low and high are digits.
func (p *Parser) totalsLabel(text, low, high string) Label {
	l := Label{Text: text, Verb: "roll"}
	l.Low, _ = strconv.Atoi(low)
	l.High, _ = strconv.Atoi(high)
	l.Printed = fmt.Sprint("On a roll of ", l.Low)
	if l.High > l.Low {
		l.Printed += fmt.Sprint(" to ", l.High)
	}
	if l.High < l.Low {
		p.Fail("the label %s runs backwards; write %d-%d", text, l.High, l.Low)
	}
	return l
}
