package table

// The entries of a table's packs, as they are written.

import (
	"maps"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Written is an entry of a pack, such as one monster, in the highest pack that has it.
type Written struct {
	Name     string      `json:"name"`
	Pack     string      `json:"pack"`               // its id
	Replaces string      `json:"replaces,omitempty"` // the id of a lower pack that has the name too
	Body     source.Tree `json:"entry"`
}

// IsOwn reports if it is in the table's own pack.
func (w Written) IsOwn() bool { return w.Pack == OwnPack }

// Kind finds a kind of entry by its key.
func (g *Game) Kind(key string) (packfile.Kind, error) {
	var keys []string
	for _, kind := range g.Kinds {
		if kind.Key == key {
			return kind, nil
		}
		keys = append(keys, kind.Key)
	}
	advice := source.OneOf(key, keys)
	return packfile.Kind{}, refusal.New(refusal.NotFound, "a pack has no entries of the kind %.40q; %s", key, advice)
}

// written lists the entries of a kind that are in force, by name.
func (o *openStack) written(kind packfile.Kind) []Written {
	byName := map[string]Written{}
	for _, layer := range o.layers() {
		if layer.Off {
			continue
		}
		for _, body := range layer.tree.At(kind.Key).Entries() {
			name := source.Fold(body.Key)
			byName[name] = Written{Name: body.Key, Pack: layer.ID, Replaces: byName[name].Pack, Body: body}
		}
	}
	list := make([]Written, 0, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		list = append(list, byName[name])
	}
	return list
}

func (o *openStack) find(kind packfile.Kind, name string) (Written, error) {
	folded := source.Fold(name)
	for _, entry := range o.written(kind) {
		if source.Fold(entry.Name) == folded {
			return entry, nil
		}
	}
	return Written{}, refusal.New(refusal.NotFound, "there is no %s named %.80q", kind.One, strings.TrimSpace(name))
}

// Written lists the entries of a kind for the referee, by name.
func (p Place) Written(kind packfile.Kind) ([]Written, error) {
	stack, err := p.stack()
	if err != nil {
		return nil, err
	}
	return stack.written(kind), nil
}

// An Address names an entry of the packs, or with a number from 1, a numbered part of it such as a dungeon's room.
type Address struct {
	Kind, Name string
	No         int
}

// Find gives the referee what is at an address.
func (p Place) Find(at Address) (Written, error) {
	stack, err := p.stack()
	if err != nil {
		return Written{}, err
	}
	kind, err := stack.game.Kind(at.Kind)
	if err != nil {
		return Written{}, err
	}
	entry, err := stack.find(kind, at.Name)
	if err != nil || at.No == 0 {
		return entry, err
	}
	parts, err := numberedParts(kind, entry, at.No, 0)
	if err != nil {
		return Written{}, err
	}
	entry.Body = parts[at.No-1]
	return entry, nil
}

// numberedParts gives a copy of an entry's parts, unless no is more than spare beyond the last of them.
func numberedParts(kind packfile.Kind, entry Written, no, spare int) ([]source.Tree, error) {
	if kind.Numbered == nil {
		return nil, refusal.New(refusal.NotFound, "%s has no numbered parts", entry.Name)
	}
	parts := entry.Body.At(kind.Numbered.Key).Items()
	if no < 1 || no > len(parts)+spare {
		return nil, refusal.New(refusal.NotFound, "%s has no %s %d", entry.Name, kind.Numbered.One, no)
	}
	return slices.Clone(parts), nil
}
