package scene

import "github.com/rollbook/rollbook/dice"

// TypedDice are real dice, whose faces a player has typed in the order that a step needs them.
// From the first die that they do not give, other dice take over. The caller then decides if the step stands.
type TypedDice struct {
	Faces []int
	Used  int         // how many of the faces the step took
	Gap   *MissingDie // nil while every die has had a face

	scene *Scene
	other dice.Source
}

// A MissingDie is the first die of a step that had no typed face.
type MissingDie struct {
	Sides  int
	Why    Why
	Misfit bool // a face was typed, and this die cannot show it
	Events int  // the length of the account when it was rolled
}

// UseTyped makes the scene take these faces first, and its own dice after them.
func (sc *Scene) UseTyped(faces []int) *TypedDice {
	typed := &TypedDice{Faces: faces, scene: sc, other: sc.Dice}
	sc.Dice = typed
	return typed
}

// Roll gives the next typed face, or else rolls.
func (d *TypedDice) Roll(sides int) int {
	if d.Gap != nil {
		return d.other.Roll(sides)
	}
	typed := d.Used < len(d.Faces)
	if typed {
		face := d.Faces[d.Used]
		if face >= 1 && face <= sides {
			d.Used++
			return face
		}
	}
	d.Gap = &MissingDie{Sides: sides, Why: d.scene.why, Misfit: typed, Events: len(d.scene.Account)}
	return d.other.Roll(sides)
}
