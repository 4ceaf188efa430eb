package packfile

import (
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Conditions reads a pack's conditions, and the saves and conditions that its other entries call for.
type Conditions struct {
	Shelf    *scene.Shelf[scene.Condition]
	SaveWith func(source.Value) string // reads the name of one of the game's stats or Traits
	CanHalve bool                      // the game has damage that a save can halve

	uses []source.Value // that name a condition, which can be given further down
}

// Field gives the field for the pack's key "conditions".
func (r *Conditions) Field() func(source.Value) {
	return ShelfInto(r.Shelf, func(v source.Value) (c scene.Condition) {
		fields := source.Fields{
			"rolls":      WordInto(&c.Rolls, scene.Better, scene.Worse),
			"attacks":    WordInto(&c.Attacks, scene.Better, scene.Worse),
			"defence":    WordInto(&c.Defence, scene.Better, scene.Worse),
			"loses turn": source.BoolInto(&c.LosesTurn),
			"damage":     DiceInto(&c.Damage),
		}
		r.addSaveAndLength(&c.Save, &c.Length, fields)
		ReadNamed(v, &c.Named, fields)
		return c
	})
}

func (r *Conditions) addSaveAndLength(save *scene.Save, length *scene.Length, fields source.Fields) {
	fields["save"] = func(v source.Value) { save.With = r.SaveWith(v) }
	fields["save difficulty"] = WordInto(&save.Difficulty, scene.SaveDifficulties...)
	fields["rounds"] = DiceInto(&length.Rounds)
	fields["minutes"] = DiceInto(&length.Minutes)
}

// Threat adds the keys of a save to an entry's fields, and gives those.
func (r *Conditions) Threat(dst *scene.Threat, fields source.Fields) source.Fields {
	r.addSaveAndLength(&dst.Save, &dst.Length, fields)
	if r.CanHalve {
		fields["save halves"] = source.BoolInto(&dst.Halves)
	}
	fields["inflicts"] = func(v source.Value) { dst.Inflicts = r.Name(v) }
	return fields
}

// Name reads the name of a condition, which [Conditions.Check] then looks for.
func (r *Conditions) Name(v source.Value) string {
	r.uses = append(r.uses, v)
	return Name(v)
}

// Check runs once the whole pack is read.
func (r *Conditions) Check() {
	var names []string
	for _, c := range *r.Shelf {
		names = append(names, c.Name)
	}
	for _, v := range r.uses {
		if name := Name(v); r.Shelf.Index(name) < 0 {
			FailMissing(v, "condition", name, names, "add it to the pack's conditions")
		}
	}
}
