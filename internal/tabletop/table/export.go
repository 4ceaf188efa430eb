package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/source"
)

// exportFormat is the newest version of the export file that this program reads, and the one that it writes.
const exportFormat = 2

// An Export is a whole table as one file. It holds secrets, but no token and no invitation.
type Export struct {
	Format int `json:"format"`
	Record
	Pack           Pack            `json:"pack,omitzero"` // the lowest that was uploaded
	MorePacks      []Pack          `json:"morePacks,omitempty"`
	OwnPack        string          `json:"ownPack,omitempty"`
	WithoutBuiltIn bool            `json:"withoutBuiltIn,omitempty"`
	Entries        []Entry         `json:"entries"`
	Pictures       []StoredPicture `json:"pictures,omitempty"`
}

func (file *Export) setStack(stack Stack) {
	file.Pack = stack.lowest()
	if len(stack.Packs) > 1 {
		file.MorePacks = stack.Packs[1:]
	}
	file.OwnPack = stack.Own
	file.WithoutBuiltIn = stack.WithoutBuiltIn
}

func (file Export) stack() Stack {
	stack := Stack{Own: file.OwnPack, WithoutBuiltIn: file.WithoutBuiltIn}
	if file.Pack.Text != "" {
		stack.Packs = []Pack{file.Pack}
	}
	stack.Packs = append(stack.Packs, file.MorePacks...)
	return stack
}

// Export gives the referee the whole table.
func (p Place) Export(ctx context.Context) (Export, error) {
	if err := p.refereeOnly(); err != nil {
		return Export{}, err
	}
	t := p.Table
	t.mu.Lock() // an undo would mark entries that are read already
	defer t.mu.Unlock()
	snap := t.current.Load()
	file := Export{Format: exportFormat, Record: snap.record}
	file.setStack(snap.stack.Stack)
	for entry, err := range t.entries(ctx, 0) {
		if err != nil {
			return Export{}, err
		}
		file.Entries = append(file.Entries, entry)
	}
	if len(file.Entries) < file.Seq { // it is being deleted
		return Export{}, ErrNotFound
	}
	var err error
	file.Pictures, err = t.storedPictures(ctx)
	return file, err
}

// Import makes a new table from an export, and gives the referee's place and token. Players come back by the referee's
// links.
func (h *Hall) Import(ctx context.Context, r io.Reader) (Place, string, error) {
	file, err := readExport(r)
	if err != nil {
		return Place{}, "", err
	}
	file.State, err = h.importedState(file)
	if err != nil {
		return Place{}, "", notAnExport(err)
	}
	if err := checkPictures(file.Pictures); err != nil {
		return Place{}, "", notAnExport(err)
	}
	place, secret, err := h.add(ctx, file.Record, file.stack(), file.Entries)
	if err != nil {
		return Place{}, "", err
	}
	return place, secret, h.importPictures(ctx, place.Table, file.Pictures)
}

func notAnExport(cause error) error {
	return refusal.New(refusal.Invalid, "this is not a whole export of a table: %w", cause)
}

func readExport(r io.Reader) (Export, error) {
	var file Export
	input := &watchedReader{Reader: r}
	err := json.NewDecoder(source.Unmarked(input)).Decode(&file)
	// The format comes first, since a newer one may be why the rest could not be read.
	if file.Format > exportFormat {
		const message = "this export is in format %d, and this Rollbook reads only up to %d; get a newer Rollbook"
		return Export{}, refusal.New(refusal.Invalid, message, file.Format, exportFormat)
	}
	if input.err != nil {
		return Export{}, input.err
	}
	if err != nil {
		return Export{}, notAnExport(explainJSON(err))
	}
	if err := file.checkWhole(); err != nil {
		return Export{}, notAnExport(err)
	}
	return file, nil
}

// A watchedReader remembers its failure, which is then no fault of what was being read.
type watchedReader struct {
	io.Reader
	err error
}

func (r *watchedReader) Read(into []byte) (int, error) {
	n, err := r.Reader.Read(into)
	if err != io.EOF {
		r.err = err
	}
	return n, err
}

// explainJSON says in plain words why an export, or the state in it, cannot be decoded.
func explainJSON(err error) error {
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	misfit, isMisfit := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the file stops partway; export the table again")
	case notJSON:
		return errors.New("it is not JSON; choose the file that Export made")
	case isMisfit && misfit.Field != "":
		return fmt.Errorf("%.80q holds the wrong kind of value", misfit.Field)
	}
	return errors.New("it holds something that Export does not write; choose the file that Export made")
}

// checkWhole refuses an export that lacks any of its seats or entries.
func (file Export) checkWhole() error {
	hasReferee := len(file.Seats) > 0 && !file.Seats[0].Removed
	hasLog := len(file.Entries) > 0 && file.Seq == len(file.Entries)
	if file.Format < 1 || !hasReferee || !hasLog {
		return errors.New("its format, its referee or part of its log is missing")
	}
	for i, seat := range file.Seats {
		if seat.No != i+1 {
			return fmt.Errorf("seat %d is missing", i+1)
		}
	}
	for i, entry := range file.Entries {
		if entry.Seq != i+1 {
			return fmt.Errorf("entry %d is missing", i+1)
		}
	}
	return nil
}

// importedState checks an export's pack and state with its game. It gives the state as this version writes it, so that
// the next step changes only what it touches.
func (h *Hall) importedState(file Export) (json.RawMessage, error) {
	game, err := h.game(file.Rules)
	if err != nil {
		return nil, err
	}
	started, err := game.start(file.stack())
	if err != nil {
		return nil, err
	}
	state, err := started.withState(file.State).checkedState()
	if errors.Is(err, errUnreadableState) {
		return nil, fmt.Errorf("%w: %w", errUnreadableState, explainJSON(err))
	}
	return state, err
}
