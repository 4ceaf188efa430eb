package hero

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Method is one of the three ways to start (rule 4).
type Method string

// The methods.
const (
	Quick  Method = "quick"
	Rolled Method = "rolled"
	Points Method = "points"
)

// PointsToShare is what the Points method shares among the Shared scores.
const PointsToShare = 12

// Shared are the four scores that are rolled on 1d6, or bought with points.
var Shared = []Box{Dexterity, Power, Evasion, Charm}

// A Recipe is the reader's choices for a new hero.
type Recipe struct {
	Name                         string
	Race, Class, Sex, Instrument Origin
	Method                       Method
	Points                       Scores
}

// ParseRecipe reads words such as "elf thief" or "female dwarf troubadour string rolled". The hero is quick-made,
// male and plays a wind instrument unless the words say otherwise.
func ParseRecipe(text string) (Recipe, error) {
	r := defaultRecipe()
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if race, ok := originNamed(Races, word); ok {
			r.Race = race
		} else if class, ok := originNamed(Classes, word); ok {
			r.Class = class
		} else if sex, ok := originNamed(Sexes, word); ok {
			r.Sex = sex
		} else if instrument, ok := originNamed(Instruments, word); ok {
			r.Instrument = instrument
		} else if method := Method(word); method == Quick || method == Rolled || method == Points {
			r.Method = method
		} else {
			return r, fmt.Errorf("%q is no race (%s), class (%s), sex (%s) or instrument (%s)",
				word, names(Races), names(Classes), names(Sexes), names(Instruments))
		}
	}
	if r.Race.Code == "" || r.Class.Code == "" {
		return r, errors.New(`a hero needs a race and a class, such as "elf thief"`)
	}
	return r, nil
}

// defaultRecipe has every choice but the race and the class.
func defaultRecipe() Recipe { return Recipe{Sex: Sexes[0], Instrument: Instruments[0], Method: Quick} }

func originNamed(origins []Origin, name string) (Origin, bool) {
	for _, o := range origins {
		if strings.EqualFold(o.Name, name) {
			return o, true
		}
	}
	return Origin{}, false
}

func names(origins []Origin) string {
	list := make([]string, len(origins))
	for i, o := range origins {
		list[i] = strings.ToLower(o.Name)
	}
	return strings.Join(list, ", ")
}

// QuickHeroes lists the 18 races and classes.
func QuickHeroes() (all []Recipe) {
	for _, race := range Races {
		for _, class := range Classes {
			r := defaultRecipe()
			r.Race = race
			r.Class = class
			all = append(all, r)
		}
	}
	return all
}

func (r Recipe) String() string { return strings.ToLower(r.Race.Name + " " + r.Class.Name) }

// Make fills in a new sheet (rules 4 to 8). Any of redefined takes the place of the starting gear of that name.
func (r Recipe) Make(sc *scene.Scene, redefined ...Item) (Sheet, error) {
	base, err := r.baseScores(sc)
	if err != nil {
		return Sheet{}, err
	}
	s := Sheet{
		Record: record.Record{Name: r.Name, Codes: immutable.SetOf(r.Race.Code, r.Class.Code, r.Sex.Code)},
		Max:    base.plus(r.Race.Bonus).plus(r.Class.Bonus),
		Purse:  Purse{Loose: StartingMoney},
		Honor:  DefaultBar,
		Infamy: DefaultBar,
	}
	s.Now = s.Max
	if s.Is(Troubadour) {
		s.Codes = s.Codes.With(r.Instrument.Code)
	}
	catalogue := slices.Concat(redefined, StartingGear)
	quiet := &scene.Scene{Quiet: true}
	for _, name := range slices.Concat(r.Class.Gear, r.Race.Gear) {
		if name == "Sword" && s.Is(Dwarf) {
			name = "Axe" // rule 7
		}
		i := slices.IndexFunc(catalogue, func(item Item) bool { return item.Named(name) })
		s.Take(quiet, catalogue[i])
	}
	return s, nil
}

// EnduranceFloor is the least that a rolled Endurance may be.
const EnduranceFloor = 6

// baseScores gives the scores before race and class are added (rule 4).
func (r Recipe) baseScores(sc *scene.Scene) (base Scores, err error) {
	switch r.Method {
	case Quick:
		return Scores{Dexterity: 3, Power: 3, Evasion: 3, Charm: 3, Endurance: 6}, nil
	case Points:
		base, err = sharePoints(r.Points)
		if err != nil {
			return Scores{}, err
		}
	}
	sc.Say(scene.Neutral, "You roll for your scores.")
	if r.Method == Rolled {
		for _, box := range Shared {
			die := d6(sc, scene.You, string(box))
			*base.At(box) = die.Value
			sc.Show(string(box), scene.Sum{die}, nil)
		}
	}
	base.Endurance = rollEndurance(sc)
	return base, nil
}

// sharePoints checks how the reader has shared their points, and gives the Shared scores alone.
func sharePoints(points Scores) (Scores, error) {
	var scores Scores
	for _, box := range Shared {
		n := *points.At(box)
		if n < 0 || n > PointsToShare {
			return Scores{}, fmt.Errorf("%s takes 0 to %d points, not %d", box, PointsToShare, n)
		}
		*scores.At(box) = n
	}
	if scores.Total() != PointsToShare {
		return Scores{}, fmt.Errorf("share exactly %d points; these add up to %d", PointsToShare, scores.Total())
	}
	return scores, nil
}

// rollEndurance rolls 2d6 until they come to EnduranceFloor or more.
func rollEndurance(sc *scene.Scene) int {
	for {
		roll := scene.Sum{d6(sc, scene.You, "Endurance"), d6(sc, scene.You, "Endurance")}
		if roll.Total() >= EnduranceFloor {
			sc.Show("Endurance", roll, nil)
			return roll.Total()
		}
		sc.Show("Too low", roll, nil)
	}
}
