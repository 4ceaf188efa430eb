package hero

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// Usual is the hero of a command that names none.
const Usual = "human adventurer"

// A recipe is the reader's choices, with the book whose starting gear they get.
type recipe struct {
	choices rules.Recipe
	gear    []rules.Item
}

func (r recipe) Make(sc *scene.Scene) (play.State, error) {
	sheet, err := r.choices.Make(sc, r.gear...)
	return &State{Hero: sheet}, err
}

func (r recipe) Rolls() bool { return r.choices.Method != rules.Quick }

func (r recipe) Typical() play.State {
	r.choices.Method = rules.Quick
	state, _ := r.Make(&scene.Scene{Quiet: true}) // a quick hero rolls nothing, and cannot fail
	return state
}

// RecipeOf gives the recipe of some choices.
func (r *Rules) RecipeOf(choices rules.Recipe) play.Recipe { return recipe{choices, r.items.Values()} }

// Recipe is part of [play.Rules].
func (r *Rules) Recipe(words string) (play.Recipe, error) {
	choices, err := rules.ParseRecipe(cmp.Or(words, Usual))
	if err != nil {
		return nil, err
	}
	return r.RecipeOf(choices), nil
}

// Presets is part of [play.Rules].
func (r *Rules) Presets() play.Presets {
	presets := play.Presets{Corner: "Class", Rows: namesOf(rules.Classes), Columns: namesOf(rules.Races)}
	for _, choices := range rules.QuickHeroes() {
		presets.Recipes = append(presets.Recipes, r.RecipeOf(choices))
	}
	return presets
}

func namesOf(origins []rules.Origin) (names []string) {
	for _, o := range origins {
		names = append(names, o.Name)
	}
	return names
}

// A heroForm is the answers that make a hero.
type heroForm struct {
	rules                              *Rules
	name, race, class, sex, instrument string
	method                             rules.Method
	points                             rules.Scores
}

// NewForm is part of [play.HeroMaker].
func (r *Rules) NewForm() play.HeroForm {
	f := &heroForm{
		rules:      r,
		race:       rules.Races[0].Name,
		class:      rules.Classes[0].Name,
		sex:        rules.Sexes[0].Name,
		instrument: rules.Instruments[0].Name,
		method:     rules.Quick,
	}
	for _, box := range rules.Shared {
		*f.points.At(box) = rules.PointsToShare / len(rules.Shared)
	}
	return f
}

func (f *heroForm) Questions() []view.Question {
	class := askOrigin("Class", &f.class, rules.Classes)
	class.After = rules.Troubadour.Name
	class.FollowUps = []view.Question{askOrigin("Instrument", &f.instrument, rules.Instruments)}
	return []view.Question{
		{Fields: []form.Field{form.Line("Name", &f.name, play.MaxName).Hinted("You can leave it empty.")}},
		askOrigin("Race", &f.race, rules.Races),
		class,
		askOrigin("Sex", &f.sex, rules.Sexes),
		f.askScores(),
	}
}

func askOrigin(label string, chosen *string, options []rules.Origin) view.Question {
	q := view.Question{Fields: []form.Field{form.Choice(label, chosen, namesOf(options)...)}}
	for _, o := range options {
		q.Cards = append(q.Cards, view.Card{Value: o.Name, Title: o.Name, Note: o.Summary()})
	}
	return q
}

func (f *heroForm) askScores() view.Question {
	sharing := fmt.Sprintf("Share %d points, and roll Endurance", rules.PointsToShare)
	q := view.Question{
		Fields: []form.Field{form.Choice("Scores", &f.method, rules.Quick, rules.Rolled, rules.Points)},
		Cards: []view.Card{
			{Value: string(rules.Quick), Title: "Quick", Note: "As if every die showed 3"},
			{Value: string(rules.Rolled), Title: "Rolled", Note: "Take what the dice give"},
			{Value: string(rules.Points), Title: "Points", Note: sharing},
		},
		After: string(rules.Points),
	}
	var points view.Question
	for _, box := range rules.Shared {
		points.Fields = append(points.Fields, form.Number(string(box), f.points.At(box), 0, rules.PointsToShare))
	}
	q.FollowUps = []view.Question{points}
	return q
}

func (f *heroForm) Recipe() play.Recipe {
	words := strings.Join([]string{f.race, f.class, f.sex, f.instrument, string(f.method)}, " ")
	choices, _ := rules.ParseRecipe(words) // the fields allow no word that it refuses
	choices.Name = f.name
	choices.Points = f.points
	return f.rules.RecipeOf(choices)
}
