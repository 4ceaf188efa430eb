package glog

import (
	"errors"
	"sync"

	"github.com/rollbook/rollbook/internal/content"
	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

var packs = table.Packs[rules.Pack]{
	BuiltIn:     BuiltIn,
	BuiltInText: content.Pack("glog"),
	ReadOver:    stackOver,
	Bare:        bare,
	Complete:    complete,
	Kinds:       kinds,
}

// BuiltIn gives the pack that every table starts with.
var BuiltIn = sync.OnceValue(func() *rules.Pack {
	pack, err := readOver(rules.Pack{}, "glog.yaml", content.Pack("glog"))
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
	return readOver(*below, file, text)
}

// bare keeps the lists that the rules draw from, and which name nothing else.
func bare() *rules.Pack {
	builtIn := BuiltIn()
	return &rules.Pack{Names: builtIn.Names, Beliefs: builtIn.Beliefs, Catastrophes: builtIn.Catastrophes}
}

// complete asks for a class, as every character has one. Every hex has a terrain, for which a plain one will do.
func complete(pack *rules.Pack) (*rules.Pack, error) {
	if len(pack.Classes) == 0 {
		return nil, errors.New("no class would be left for a new character; add one first, in a form or a pack")
	}
	if len(pack.Terrains) == 0 {
		pack.Terrains = scene.Shelf[rules.Terrain]{{Named: scene.Named{Name: "Wilds"}, Mark: "·"}}
	}
	return pack, nil
}
