package reader

import (
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/form"
)

// A HeroForm is the questions that make a hero.
type HeroForm struct {
	Name, Race, Class, Sex, Instrument string
	Method                             hero.Method
	Points                             hero.Scores
}

// NewHero gives the form with its first answers chosen.
func NewHero() *HeroForm {
	return &HeroForm{
		Race: hero.Races[0].Name, Class: hero.Classes[0].Name, Sex: hero.Sexes[0].Name, Instrument: hero.Instruments[0].Name,
		Method: hero.Quick, Points: hero.Scores{Dexterity: 3, Power: 3, Evasion: 3, Charm: 3},
	}
}

func origins(label string, chosen *string, options []hero.Origin) form.Field {
	var names, hints []string
	for _, o := range options {
		if names = append(names, o.Name); o.Summary() != "" {
			hints = append(hints, o.Name+": "+o.Summary())
		}
	}
	return form.Choice(label, chosen, names...).Hinted(strings.Join(hints, "\n"))
}

// Fields asks everything but the points.
func (h *HeroForm) Fields() []form.Field {
	return []form.Field{
		form.Line("Name", &h.Name, play.MaxName), origins("Race", &h.Race, hero.Races), origins("Class", &h.Class, hero.Classes),
		origins("Instrument", &h.Instrument, hero.Instruments), origins("Sex", &h.Sex, hero.Sexes),
		form.Choice("Scores", &h.Method, hero.Quick, hero.Rolled, hero.Points),
	}
}

// PointFields asks how the points are shared.
func (h *HeroForm) PointFields() (fields []form.Field) {
	for _, box := range hero.Shared {
		fields = append(fields, form.Number(string(box), h.Points.At(box), 0, hero.PointsToShare))
	}
	return fields
}

// Recipe gives the answers.
func (h *HeroForm) Recipe() hero.Recipe {
	r, _ := hero.ParseRecipe(strings.Join([]string{h.Race, h.Class, h.Sex, h.Instrument, string(h.Method)}, " ")) // the fields allow nothing else
	r.Name, r.Points = h.Name, h.Points
	return r
}
