package hero

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"text/template"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// The topics that the rules chapter explains only if the book uses them. So is each box, and each kind of item.
const (
	checkTopic      = "check"
	fightTopic      = "fight"
	escapeTopic     = "escape"
	helpersTopic    = "helpers"
	companionsTopic = "companions"
	restTopic       = "rest"
	tradeTopic      = "trade"
)

//go:embed manual.md.tmpl
var chapterText string

// Manual is part of [book.Rules].
func (r *Rules) Manual(w *book.Wording) book.Manual {
	m := book.Manual{
		Making: "Make your hero",
		Needs: "You need a pencil, an eraser and two ordinary dice. " +
			"*1d6* means one die, and *2d6+1* two dice and 1 more.",
		Choices: "A choice is open only if you meet what it asks, and can pay what it costs.",
		Chapter: r.chapter(w),
	}
	if w.Uses(book.OtherDiceTopic) {
		m.Needs += " A few rolls call for other dice: the number after the *d* is their sides."
	}
	if w.Uses(string(rules.Time)) {
		m.Records = []string{"**Time** starts at 0, and counts up as you mark it."}
	}
	if w.Uses(string(rules.Honor)) || w.Uses(escapeTopic) {
		m.Counters = append(m.Counters, record.Counter{Name: rules.Honor, Bar: r.Honor})
	}
	if w.Uses(string(rules.Infamy)) {
		m.Counters = append(m.Counters, record.Counter{Name: rules.Infamy, Bar: r.Infamy})
	}
	m.Counters = append(m.Counters, w.Book.Counters...)
	m.Forms = forms(w, m.Counters)
	return m
}

func (r *Rules) chapter(w *book.Wording) string {
	// The starting gear is worded first, since it can bring topics of its own.
	figures := map[string]any{
		"origins":    r.originWords(w),
		"axe":        r.gearWords(w, "Axe"),
		"points":     rules.PointsToShare,
		"floor":      rules.EnduranceFloor,
		"purse":      rules.StartingMoney,
		"pack":       rules.PackLimit,
		"party":      rules.PartyLimit,
		"unarmed":    rules.UnarmedPenalty,
		"assistants": rules.MaxAssistants,
		"burdens":    rules.MaxNonCombatants,
		"escapeCost": rules.EscapeCost,
		"coin":       int(rules.Coin),
		"gold":       rules.GoldCoin,
	}
	chapter := template.Must(template.New("").Funcs(template.FuncMap{"uses": w.Uses}).Parse(chapterText))
	var text strings.Builder
	if err := chapter.Execute(&text, figures); err != nil {
		panic(err) // no book can change the template or the types of its figures
	}
	return text.String()
}

// gearWords is itemWords for a piece of starting gear, whose name is not bold.
func (r *Rules) gearWords(w *book.Wording, name string) string {
	item, _ := r.items.Get(name)
	return strings.Replace(itemWords(w, item), book.Bold(item.Name), item.Name, 1)
}

// originWords says what each race and class gives.
func (r *Rules) originWords(w *book.Wording) (lines []string) {
	for _, o := range slices.Concat(rules.Races, rules.Classes) {
		var gifts []string
		if bonuses := (rules.Origin{Bonus: o.Bonus}).Summary(); bonuses != "" {
			gifts = append(gifts, bonuses)
		}
		for _, name := range o.Gear {
			gifts = append(gifts, r.gearWords(w, name))
		}
		lines = append(lines, book.Bold(o.Name)+": "+cmp.Or(strings.Join(gifts, "; "), "nothing more")+".")
	}
	return lines
}

// forms gives the adventure sheet.
func forms(w *book.Wording, counters []record.Counter) []book.Table {
	scores := []string{""}
	for _, box := range rules.Characteristics {
		scores = append(scores, string(box))
	}
	numbers := []string{string(rules.Coins)}
	for _, box := range []rules.Box{rules.Copper, rules.Gold, rules.Time} {
		if w.Uses(string(box)) {
			numbers = append(numbers, string(box))
		}
	}
	for _, counter := range counters {
		numbers = append(numbers, string(counter.Name))
	}
	tables := []book.Table{
		book.BlankTable([]string{"Name", "Race", "Class", "Sex"}, ""),
		book.BlankTable(scores, "Max", "Now"),
	}
	tables = append(tables, w.NumberTables(numbers)...)
	tables = append(tables,
		book.BlankTable([]string{"Equipment", "Equipment"}, make([]string, rules.PackLimit/2)...),
		book.BlankTable([]string{"Treasures", prose.Either(w.Uses(book.CodesTopic), "Codes", "Notes")}, "", ""),
	)
	if w.Uses(companionsTopic) {
		headings := []string{"Companion", "Dexterity", "Power", "Evasion", "Armor", "Endurance", "Traits"}
		tables = append(tables, book.BlankTable(headings, make([]string, rules.PartyLimit)...))
	}
	return tables
}
