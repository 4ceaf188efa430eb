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
	pictureContents
	campaignContents
	// withState gives contents with the same pack, and with a state that is stored as a [document].
	withState(state json.RawMessage) contents
	// checkedState gives the state as this version writes it, or refuses it if the rules could not run it.
	checkedState() (json.RawMessage, error)
	// mendedState is checkedState for a state that the rules then allow. It lists the faults that it has mended.
	mendedState() (state json.RawMessage, faults []string, err error)
	// depends reports if a later change must be undone along with an earlier one.
	depends(later, earlier Change) bool
	// followPack fits the state to the pack, which has replaced that of the previous contents.
	followPack(s *step, previous contents) error
	// run carries out one of the game's own commands on a copy of the state, and leaves the result in the step.
	run(s *step, r Request) error
	// anyView gives the [View] that a seat has of the snapshot that holds these contents.
	anyView(snap *snapshot, seat Seat) (any, error)
}

// A document is a table's state as it is stored, which is all that undo can put back.
type document[S any] struct {
	Notes   string  `json:"notes,omitempty"` // the referee's
	Memory  Memory  `json:"memory,omitzero"`
	Gallery Gallery `json:"gallery,omitzero"`
	Game    *S      `json:"game"`
}

// changeDocument changes the parts of the state that every table has, and leaves the game's as it is.
func (s *step) changeDocument(change func(*document[json.RawMessage]) error) error {
	var doc document[json.RawMessage]
	if err := json.Unmarshal(s.record.State, &doc); err != nil {
		return err
	}
	if err := change(&doc); err != nil {
		return err
	}
	state, err := json.Marshal(doc)
	s.record.State = state
	return err
}

type gameContents[S, P any] struct {
	rules *Rules[S, P]
	pack  *P
	state json.RawMessage
	// shared decodes and mends the state once, for every view and step to copy. Nobody may change what it gives.
	shared func() (mendedDocument[S], error)
}

// A mendedDocument is one that the rules allow, with the faults that it had.
type mendedDocument[S any] struct {
	document[S]
	faults []string
}

// copied gives a document that can be changed.
func (d mendedDocument[S]) copied() document[S] {
	doc := d.document // a game's commands change only its own part
	doc.Game = clone(d.Game)
	return doc
}

func (r *Rules[S, P]) start(stack Stack) (contents, error) {
	pack, err := r.Packs.Read(stack)
	if err != nil {
		return nil, err
	}
	state, err := json.Marshal(document[S]{Game: r.NewState()})
	if err != nil {
		return nil, err
	}
	return r.contents(pack, state), nil
}

func (r *Rules[S, P]) contents(pack *P, state json.RawMessage) *gameContents[S, P] {
	c := &gameContents[S, P]{rules: r, pack: pack, state: state}
	c.shared = sync.OnceValues(c.mended)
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

func (c *gameContents[S, P]) mended() (mendedDocument[S], error) {
	doc, err := c.decode()
	if err != nil {
		return mendedDocument[S]{}, err
	}
	return mendedDocument[S]{document: doc, faults: c.mend(doc.Game)}, nil
}

func (c *gameContents[S, P]) mend(state *S) []string {
	if c.rules.Mend == nil {
		return nil
	}
	return c.rules.Mend(state, c.pack)
}

// checked gives a copy of the state, unless the rules could not run it.
func (c *gameContents[S, P]) checked() (document[S], error) {
	doc, err := c.decode()
	if err != nil {
		return doc, err
	}
	return doc, c.rules.Check(doc.Game)
}

func (c *gameContents[S, P]) checkedState() (json.RawMessage, error) {
	doc, err := c.checked()
	if err != nil {
		return nil, err
	}
	return json.Marshal(doc)
}

func (c *gameContents[S, P]) mendedState() (json.RawMessage, []string, error) {
	doc, err := c.checked()
	if err != nil {
		return nil, nil, err
	}
	faults := c.mend(doc.Game)
	state, err := json.Marshal(doc)
	return state, faults, err
}

// sayMended tells the referee of each fault that was mended.
func sayMended(sc *scene.Scene, faults []string) {
	for _, fault := range faults {
		sc.Whisper("Mended: %s", fault)
	}
}

func (c *gameContents[S, P]) depends(later, earlier Change) bool {
	if later.overlaps(earlier) {
		return true
	}
	if c.rules.Depends == nil || !later.Under("game") || !earlier.Under("game") {
		return false
	}
	later.Path = later.Path[1:]
	earlier.Path = earlier.Path[1:]
	return c.rules.Depends(later, earlier)
}

// idsPerStep is how many things one step can make. Their ids start at this many times the step's number.
const idsPerStep = 1000

func (c *gameContents[S, P]) newAct(s *step, state *S) *Act[S, P] {
	return &Act[S, P]{
		Scene:   s.scene,
		Seat:    s.seat,
		Seats:   s.record.Seats,
		State:   state,
		Pack:    c.pack,
		FirstID: scene.ID(s.entry.Seq * idsPerStep),
	}
}

func (c *gameContents[S, P]) run(s *step, r Request) error {
	start, err := c.shared()
	if err != nil {
		return err
	}
	doc := start.copied()
	if err := runCommand(c.rules.Commands, c.newAct(s, doc.Game), r); err != nil {
		return err
	}
	sayMended(s.scene, start.faults)
	s.start, err = json.Marshal(start.document)
	if err != nil {
		return err
	}
	s.record.State, err = json.Marshal(doc)
	return err
}

func (c *gameContents[S, P]) followPack(s *step, previous contents) error {
	if c.rules.FollowPack == nil {
		return nil
	}
	old := previous.(*gameContents[S, P]) // a table never changes its game
	start, err := old.shared()
	if err != nil {
		return err
	}
	doc := start.copied()
	c.rules.FollowPack(c.newAct(s, doc.Game), old.pack)
	sayMended(s.scene, start.faults)
	s.record.State, err = json.Marshal(doc)
	s.start = s.record.State
	return err
}

func (c *gameContents[S, P]) anyView(snap *snapshot, seat Seat) (any, error) {
	return c.view(snap, seat)
}
