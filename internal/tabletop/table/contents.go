package table

import (
	"encoding/json"
	"errors"
	"sync"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// contents are the part of a table whose types depend on its game: its state and its pack. They never change.
//
// One hall holds tables of different games, so a [Table] cannot have those types. It has this interface, and
// [gameContents], the only type that implements it, has them.
type contents interface {
	// withState gives contents with the same pack, and with a state that is stored as a [document].
	withState(state json.RawMessage) contents
	// checkedState gives the state as this version writes it, or refuses it if the rules could not run it.
	checkedState() (json.RawMessage, error)
	// run carries out one of the game's own commands on a copy of the state, and leaves the result in the step.
	run(s *step, r Request) error
	// anyView gives the [View] that a seat has of the snapshot that holds these contents.
	anyView(snap *snapshot, seat Seat) (any, error)
}

// A document is a table's state as it is stored, which is all that undo can put back.
type document[S any] struct {
	Notes string `json:"notes,omitempty"` // the referee's
	Game  *S     `json:"game"`
}

type gameContents[S, P any] struct {
	rules *Rules[S, P]
	pack  *P
	state json.RawMessage
	// shared decodes the state once, for every view to copy. Nobody may change what it gives.
	shared func() (document[S], error)
}

func (r *Rules[S, P]) start(file Pack) (contents, error) {
	pack, err := r.readPack(file)
	if err != nil {
		return nil, err
	}
	state, err := json.Marshal(document[S]{Game: r.NewState()})
	if err != nil {
		return nil, err
	}
	return r.contents(pack, state), nil
}

func (r *Rules[S, P]) readPack(file Pack) (*P, error) {
	if file.Text == "" {
		return r.ReadPack("", nil)
	}
	return r.ReadPack(file.File, []byte(file.Text))
}

func (r *Rules[S, P]) contents(pack *P, state json.RawMessage) *gameContents[S, P] {
	c := &gameContents[S, P]{rules: r, pack: pack, state: state}
	c.shared = sync.OnceValues(c.decode)
	return c
}

func (c *gameContents[S, P]) withState(state json.RawMessage) contents {
	return c.rules.contents(c.pack, state)
}

var errUnreadableState = errors.New("its state cannot be read")

// decode gives a copy of the state. What the JSON lacks keeps the value that it has at a new table.
func (c *gameContents[S, P]) decode() (document[S], error) {
	doc := document[S]{Game: c.rules.NewState()}
	err := json.Unmarshal(c.state, &doc)
	if err != nil || doc.Game == nil {
		return doc, errors.Join(errUnreadableState, err)
	}
	return doc, nil
}

func (c *gameContents[S, P]) checkedState() (json.RawMessage, error) {
	doc, err := c.decode()
	if err != nil {
		return nil, err
	}
	if err := c.rules.Check(doc.Game); err != nil {
		return nil, err
	}
	return json.Marshal(doc)
}

// idsPerStep is how many things one step can make. Their ids start at this many times the step's number.
const idsPerStep = 1000

func (c *gameContents[S, P]) run(s *step, r Request) error {
	doc, err := c.decode()
	if err != nil {
		return err
	}
	act := &Act[S, P]{
		Scene:   s.scene,
		Seat:    s.seat,
		Seats:   s.record.Seats,
		State:   doc.Game,
		Pack:    c.pack,
		FirstID: scene.ID(s.entry.Seq * idsPerStep),
	}
	if err := runCommand(c.rules.Commands, act, r); err != nil {
		return err
	}
	s.record.State, err = json.Marshal(doc)
	return err
}

func (c *gameContents[S, P]) anyView(snap *snapshot, seat Seat) (any, error) {
	return c.view(snap, seat)
}
