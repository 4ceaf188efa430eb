package table

// What the referee does with whole packs.

import (
	"context"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/picture"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
)

// A stackChange is a stack that its game has read without fault.
type stackChange struct {
	stack    Stack
	contents contents
	note     string // for the referee's log, since the names in a pack are secret
	isPublic bool   // players are told that there was a change
}

// changeTo reads a stack. The faults of its packs are its error.
func (o *openStack) changeTo(stack Stack, note string) (stackChange, error) {
	started, err := o.game.start(stack)
	return stackChange{stack: stack, contents: started, note: note}, refusal.Mark(err)
}

func (s *step) applyStack(change stackChange) {
	s.contents = change.contents.withState(s.record.State)
	s.stack = s.stack.game.open(change.stack)
	if change.isPublic {
		s.scene.Say(scene.Neutral, "The table has a new pack.")
	}
	if change.note != "" {
		s.scene.Whisper("%s", change.note)
	}
}

// changeStack takes a step that changes the packs. Pictures are added only once the packs are known to be sound.
func (p Place) changeStack(
	ctx context.Context, pictures map[string][]byte, prepare func(*openStack) (stackChange, error),
) error {
	before, err := p.stack()
	if err != nil {
		return err
	}
	change, err := prepare(before) // before the step, so that a long pack holds nobody up
	if err != nil {
		return err
	}
	if len(pictures) > 0 {
		if err := p.AddPictures(ctx, pictures); err != nil {
			return err
		}
	}
	_, err = p.Table.takeStep(ctx, p.No, Request{Type: "pack"}, func(s *step) error {
		if s.stack != before { // another change came first
			change, err = prepare(s.stack)
			if err != nil {
				return err
			}
		}
		s.applyStack(change)
		return nil
	})
	return err
}

// stack gives the referee the table's packs.
func (p Place) stack() (*openStack, error) {
	if err := p.refereeOnly(); err != nil {
		return nil, err
	}
	return p.Table.current.Load().stack, nil
}

// SetPack leaves the table with one pack over the built-in one, or with none if it is empty. The table's own pack
// stays. A pack's faults are its error.
func (p Place) SetPack(ctx context.Context, pack Pack) error {
	return p.SetBundle(ctx, packfile.Bundle{File: pack.File, Text: pack.Text})
}

// SetBundle is [Place.SetPack] for a pack that may come with pictures.
func (p Place) SetBundle(ctx context.Context, bundle packfile.Bundle) error {
	return p.changeStack(ctx, bundle.Pictures, func(o *openStack) (stackChange, error) {
		stack := Stack{Own: o.Own}
		if bundle.Text != "" {
			stack.Packs = []Pack{{File: bundle.File, Text: bundle.Text}}
		}
		change, err := o.changeTo(stack, "")
		change.isPublic = true
		return change, err
	})
}

// maxFileName is the most bytes in the name of a pack's file.
const maxFileName = 255

// AddPack puts a pack over those that were uploaded, or in the place of the one whose file has the same name.
func (p Place) AddPack(ctx context.Context, bundle packfile.Bundle) error {
	pack := Pack{File: bundle.File, Text: bundle.Text}
	return p.changeStack(ctx, bundle.Pictures, func(o *openStack) (stackChange, error) {
		if pack.File != pack.id() || len(pack.File) > maxFileName {
			return stackChange{}, refusal.New(refusal.Invalid, "give the pack a file name, such as swamp.yaml")
		}
		if pack.Text == "" {
			return stackChange{}, refusal.New(refusal.Invalid, "%s: the file is empty", pack.File)
		}
		stack := o.Stack
		stack.Packs = slices.Clone(o.Packs)
		if i := stack.index(pack.File); i >= 0 {
			stack.Packs[i] = pack
			return o.changeTo(stack, "The pack "+pack.File+" is replaced.")
		}
		stack.Packs = append(stack.Packs, pack)
		return o.changeTo(stack, "The pack "+pack.File+" is added.")
	})
}

// CheckPicture gives the error with which a table would refuse a picture of a zip.
func CheckPicture(name string, data []byte) error {
	if _, err := cleanPictureName(name); err != nil {
		return err
	}
	if _, err := picture.Fit(data, maxPictureSide); err != nil {
		return fmt.Errorf("cannot use the picture %s: %w; save it again as a PNG or a JPEG", name, err)
	}
	return nil
}

func noSuchPack(id string) error {
	return refusal.New(refusal.NotFound, "no pack that was added is named %.80q", id)
}

// explainBreak says why a change is refused for faults in a pack that it did not touch.
func explainBreak(change stackChange, err error) (stackChange, error) {
	if err != nil {
		const message = "the table could not run after that, so nothing is changed:\n%w"
		return change, refusal.New(refusal.Invalid, message, err)
	}
	return change, nil
}

// RemovePack takes an uploaded pack off the table.
func (p Place) RemovePack(ctx context.Context, id string) error {
	return p.changeStack(ctx, nil, func(o *openStack) (stackChange, error) {
		i := o.index(id)
		if i < 0 {
			return stackChange{}, noSuchPack(id)
		}
		stack := o.Stack
		stack.Packs = slices.Concat(o.Packs[:i], o.Packs[i+1:])
		return explainBreak(o.changeTo(stack, "The pack "+id+" is removed."))
	})
}

// MovePack gives an uploaded pack another position among those, where 1 is the lowest.
func (p Place) MovePack(ctx context.Context, id string, to int) error {
	return p.changeStack(ctx, nil, func(o *openStack) (stackChange, error) {
		i := o.index(id)
		if i < 0 {
			return stackChange{}, noSuchPack(id)
		}
		if to < 1 || to > len(o.Packs) {
			return stackChange{}, refusal.New(refusal.Invalid, "a pack's position is from 1 to %d", len(o.Packs))
		}
		stack := o.Stack
		stack.Packs = slices.Insert(slices.Concat(o.Packs[:i], o.Packs[i+1:]), to-1, o.Packs[i])
		return explainBreak(o.changeTo(stack, "The pack "+id+" is moved."))
	})
}

// UseBuiltIn switches the built-in content on or off.
func (p Place) UseBuiltIn(ctx context.Context, on bool) error {
	return p.changeStack(ctx, nil, func(o *openStack) (stackChange, error) {
		stack := o.Stack
		stack.WithoutBuiltIn = !on
		note := "The built-in content is switched off."
		if on {
			note = "The built-in content is switched on."
		}
		return explainBreak(o.changeTo(stack, note))
	})
}

// Layers lists the packs for the referee, from the built-in one up to the table's own.
func (p Place) Layers() ([]Layer, error) {
	stack, err := p.stack()
	if err != nil {
		return nil, err
	}
	return slices.Clone(stack.layers()), nil
}

// Bundle gives the referee a pack's file, and the pictures that it names if those are wanted.
func (p Place) Bundle(ctx context.Context, id string, withPictures bool) (packfile.Bundle, error) {
	layers, err := p.Layers()
	if err != nil {
		return packfile.Bundle{}, err
	}
	i := slices.IndexFunc(layers, func(layer Layer) bool { return layer.ID == id })
	if i < 0 {
		return packfile.Bundle{}, noSuchPack(id)
	}
	bundle := packfile.Bundle{File: layers[i].File, Text: layers[i].text}
	if !withPictures {
		return bundle, nil
	}
	names := slices.Compact(slices.Sorted(slices.Values(packfile.PictureNames(layers[i].tree))))
	bundle.Pictures, err = p.PictureFiles(ctx, names)
	return bundle, err
}
