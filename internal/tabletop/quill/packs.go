package quill

import (
	"sync"

	"github.com/rollbook/rollbook/internal/content"
	rules "github.com/rollbook/rollbook/internal/rules/quill"
)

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
	pack, err := readOver(*BuiltIn(), file, text)
	if err != nil {
		return pack, err
	}
	// The callings and NPCs that it inherits name the built-in Traits, which it may have replaced.
	traits := pack.Traits
	pack.Traits = BuiltIn().Traits
	return pack.WithTraits(traits), nil
}
