package quill

import (
	"errors"
	"sync"

	"github.com/rollbook/rollbook/internal/content"
	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

var packs = table.Packs[rules.Pack]{
	BuiltIn:     BuiltIn,
	BuiltInText: content.Pack("quill"),
	ReadOver:    stackOver,
	Bare:        bare,
	Complete:    complete,
	Kinds:       kinds,
}

// BuiltIn gives the pack that every table starts with.
var BuiltIn = sync.OnceValue(func() *rules.Pack {
	pack, err := readOver(rules.Pack{}, "quill.yaml", content.Pack("quill"))
	if err != nil {
		panic(err) // the tests play with it
	}
	return pack
})

// ReadPack reads a pack over the built-in one.
func ReadPack(file string, text []byte) (*rules.Pack, error) {
	if text == nil {
		return BuiltIn(), nil
	}
	return stackOver(BuiltIn(), file, text)
}

func stackOver(below *rules.Pack, file string, text []byte) (*rules.Pack, error) {
	pack, err := readOver(*below, file, text)
	if err != nil {
		return pack, err
	}
	// The callings and NPCs that it inherits name the Traits of the packs below, which it may have replaced.
	traits := pack.Traits
	pack.Traits = below.Traits
	return pack.WithTraits(traits), nil
}

// bare keeps the house rules, without which the game has no numbers, and the names.
func bare() *rules.Pack { return &rules.Pack{House: BuiltIn().House, Names: BuiltIn().Names} }

// complete asks for a calling, from which a new Adventurer is made.
func complete(pack *rules.Pack) (*rules.Pack, error) {
	if len(pack.Callings) == 0 {
		return nil, errors.New("no calling would be left for a new Adventurer; add one first, in a form or a pack")
	}
	return pack, nil
}
