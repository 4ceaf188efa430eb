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
const exportFormat = 1

// An Export is a whole table as one file. It holds secrets, but no token and no invitation.
type Export struct {
	Format int `json:"format"`
	Record
	Pack    Pack    `json:"pack,omitzero"`
	Entries []Entry `json:"entries"`
}

// Export gives the whole table.
func (p Place) Export(ctx context.Context) (Export, error) {
	if err := p.refereeOnly(); err != nil {
		return Export{}, err
	}
	p.mu.Lock() // an undo would mark entries that are read already
	defer p.mu.Unlock()
	m := p.now.Load()
	file := Export{Format: exportFormat, Record: m.Record, Pack: m.source}
	for e, err := range p.entries(ctx, 0) {
		if err != nil {
			return file, err
		}
		file.Entries = append(file.Entries, e)
	}
	return file, nil
}

// Import makes a new table from an export, and gives the referee's token. Players come back by the referee's links.
func (h *Hall) Import(ctx context.Context, r io.Reader) (*Table, string, error) {
	var file Export
	err := json.NewDecoder(source.Unmarked(r)).Decode(&file)
	if file.Format > exportFormat {
		return nil, "", refusal.New(refusal.Invalid, "this export is in format %d, and this Rollbook reads only format %d; get a newer Rollbook", file.Format, exportFormat)
	}
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		err = errors.New("it is not JSON; choose the file that Export made")
	} else if err == nil {
		err = h.check(&file)
	}
	if err != nil {
		return nil, "", refusal.New(refusal.Invalid, "this is not a whole export of a table: %w", err)
	}
	return h.found(ctx, Commit{Record: file.Record, Entries: file.Entries, Pack: &file.Pack})
}

func (h *Hall) check(file *Export) error {
	if file.Format < 1 || len(file.Seats) == 0 || file.Seats[0].Removed || len(file.Entries) == 0 || file.Seq != len(file.Entries) {
		return errors.New("its format, its referee or part of its log is missing")
	}
	game, err := h.Game(file.Rules)
	if err != nil {
		return err
	}
	for i, seat := range file.Seats {
		if seat.No != i+1 {
			return fmt.Errorf("seat %d is missing", i+1)
		}
	}
	for i, e := range file.Entries {
		if e.Seq != i+1 {
			return fmt.Errorf("entry %d is missing", i+1)
		}
	}
	if _, err := game.readPack(file.Pack); err != nil {
		return err
	}
	d, err := (&Table{game: game}).decode(file.State)
	if err != nil || d.Game == nil {
		return errors.Join(errors.New("its state cannot be read"), err)
	}
	file.State, _ = json.Marshal(d) // as this version writes it, so that the next step changes only what it touches
	return game.Check(d.Game)
}
