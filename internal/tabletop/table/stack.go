package table

// A table's content is a stack of packs: the built-in one, those that the referee has added, and the table's own. Each
// is read over those below it, so it can use their names and replace their entries. Whatever changes, the whole stack
// is read again, and the change is refused if any pack then has a fault.

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Packs says how a game's packs, which are of type P, are read and edited.
type Packs[P any] struct {
	BuiltIn     func() *P
	BuiltInText []byte
	// ReadOver reads a pack over those below it, which it must not change.
	ReadOver func(below *P, file string, text []byte) (*P, error)
	// Bare gives what is left of the built-in pack when its content is switched off.
	Bare func() *P
	// Complete makes a stack that was read over Bare fit for play, or says what it lacks.
	Complete func(*P) (*P, error)
	// Kinds are the entries that the referee can write in a form.
	Kinds []packfile.Kind
}

// Read reads a stack from the bottom up.
func (p Packs[P]) Read(stack Stack) (*P, error) {
	if err := stack.checkSize(); err != nil {
		return nil, err
	}
	pack := p.BuiltIn()
	if stack.WithoutBuiltIn {
		pack = p.Bare()
	}
	for _, file := range stack.files() {
		var err error
		pack, err = p.ReadOver(pack, file.File, []byte(file.Text))
		if err != nil {
			return nil, err
		}
	}
	if stack.WithoutBuiltIn {
		return p.Complete(pack)
	}
	return pack, nil
}

// A Pack is a file that a referee uploaded. The zero Pack is none.
type Pack struct {
	File string `json:"file"`
	Text string `json:"text"`
}

// The ids of the two packs that every table has. Any other pack's id is the name of its file.
const (
	BuiltInPack = "built-in"
	OwnPack     = "own"
)

const ownFile = "own-pack.yaml"

// id gives the file's name, unless that could not stand for the pack in an address.
func (p Pack) id() string {
	if slices.Contains([]string{"", ".", "..", "/", BuiltInPack, OwnPack}, p.File) {
		return "pack.yaml"
	}
	return p.File
}

// A Stack is all the content that a referee has given a table. The zero Stack is the built-in pack alone.
type Stack struct {
	WithoutBuiltIn bool   `json:"withoutBuiltIn,omitempty"`
	Packs          []Pack `json:"packs,omitempty"` // the lowest first
	Own            string `json:"own,omitempty"`   // the YAML of what was written in forms
}

// files lists the packs that are read over the built-in one, in order.
func (s Stack) files() []Pack {
	if s.Own == "" {
		return s.Packs
	}
	return append(slices.Clip(s.Packs), Pack{File: ownFile, Text: s.Own})
}

// lowest gives the first of the uploaded packs, if there are any.
func (s Stack) lowest() Pack {
	if len(s.Packs) == 0 {
		return Pack{}
	}
	return s.Packs[0]
}

func (s Stack) index(id string) int {
	return slices.IndexFunc(s.Packs, func(p Pack) bool { return p.id() == id })
}

func (s Stack) checkSize() error {
	if len(s.Packs) > maxPacks {
		return refusal.New(refusal.TooMany, "a table can have at most %d packs; remove or join some", maxPacks)
	}
	total := 0
	for _, file := range s.files() {
		if len(file.Text) > MaxPack {
			return refusal.New(refusal.TooLarge, "a pack can have at most %d MB", MaxPack>>20)
		}
		total += len(file.Text)
	}
	if total > maxStack {
		return refusal.New(refusal.TooLarge, "a table's packs can have at most %d MB in all", maxStack>>20)
	}
	return nil
}

// A Layer is one pack of a stack.
type Layer struct {
	ID       string `json:"id"`
	File     string `json:"file"`
	Name     string `json:"name,omitempty"`
	Off      bool   `json:"off,omitempty"`
	Entries  int    `json:"entries"`
	Pictures bool   `json:"pictures,omitempty"` // it names some

	text string
	tree source.Tree
}

// An openStack is a stack with its packs as they are written, which only the referee's forms need.
type openStack struct {
	Stack
	game *Game
	// layers lists the packs, from the built-in one up to the table's own.
	layers func() []Layer
}

func (g *Game) open(stack Stack) *openStack {
	layers := sync.OnceValue(func() []Layer {
		builtIn := g.builtIn()
		builtIn.Off = stack.WithoutBuiltIn
		layers := []Layer{builtIn}
		for _, pack := range stack.Packs {
			layers = append(layers, g.layer(pack.id(), pack.id(), pack.Text))
		}
		return append(layers, g.layer(OwnPack, ownFile, cmp.Or(stack.Own, packfile.Empty(g.ID))))
	})
	return &openStack{Stack: stack, game: g, layers: layers}
}

func (g *Game) layer(id, file, text string) Layer {
	// The game has read this text, so neither can fail.
	decoded, _ := source.Decode([]byte(text))
	tree, _ := source.ParseTree(file, decoded)
	layer := Layer{ID: id, File: file, Name: strings.TrimSpace(tree.At("name").Text), text: text, tree: tree}
	layer.Pictures = len(packfile.PictureNames(tree)) > 0
	for _, kind := range g.Kinds {
		layer.Entries += len(tree.At(kind.Key).Entries())
	}
	return layer
}
