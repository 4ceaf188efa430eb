package table

// Every change to a table is a step, and they all go the same way:
//
//  1. Lock the table. If the request has a key that its seat has used, give the first answer again.
//  2. Copy the table's record into a step, and let the command change that copy.
//  3. Compare the state before and after, and write the differences and the account into a new entry of the log.
//  4. Check the limits, and store the record and the entry in one transaction.
//  5. Publish a new snapshot. Only then can anyone see the step.
//
// If another program has stored a step meanwhile, the table is read again and the command is tried once more.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A step is a change in the making.
type step struct {
	seat  Seat // the sender's, or the zero Seat for a newcomer
	scene *scene.Scene
	typed *scene.TypedDice
	log   func(after int) iter.Seq2[Entry, error] // reads the entries that are stored

	// start is the state from which the step's changes are counted. What is mended or fitted to a new pack goes into it
	// as well as into the record, so that no undo takes that back.
	start json.RawMessage

	record   Record   // a copy, for the command to change
	contents contents // the state before the step, and the pack to use after it
	entry    Entry
	stack    *openStack // the packs to use after it
	grant    *Grant     // if the step seats someone
}

// newcomer stands for the number of a seat when someone who has none takes a step.
const newcomer = 0

// takeStep runs one step, and gives its entry's number once that is stored.
func (t *Table) takeStep(ctx context.Context, seatNo int, r Request, change func(*step) error) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	seq, err := t.tryStep(ctx, seatNo, r, change)
	if !errors.Is(err, ErrBehind) {
		return seq, err
	}
	if err := t.reload(ctx); err != nil {
		return 0, err
	}
	return t.tryStep(ctx, seatNo, r, change)
}

func (t *Table) tryStep(ctx context.Context, seatNo int, r Request, change func(*step) error) (int, error) {
	before := t.current.Load()
	seat, err := before.seat(seatNo)
	if err != nil && seatNo != newcomer {
		return 0, err
	}
	if r.Key != "" {
		seq, err := t.keeper.Keyed(ctx, t.ID, seatNo, r.Key)
		if !errors.Is(err, ErrNotFound) {
			return seq, err
		}
	}

	s := t.newStep(ctx, before, seat, r)
	err = change(s)
	if err == nil && s.stack != before.stack {
		err = s.contents.followPack(s, before.contents)
	}
	if errors.Is(err, errUnreadableState) { // a fault of the store, and not of the request
		return 0, err
	}
	err = errors.Join(checkTypedDice(s.typed), err)
	if err != nil {
		return 0, refusal.Mark(err)
	}
	s.finishEntry()
	if err := t.checkLimits(before, s); err != nil {
		return 0, err
	}

	commit := Commit{Record: s.record, Entries: []Entry{s.entry}, Key: r.Key, Grant: s.grant}
	if s.stack != before.stack {
		commit.Stack = &s.stack.Stack
	}
	// A phone that drops off at this point must not leave the step stored but unseen.
	if err := t.keeper.Commit(context.WithoutCancel(ctx), commit); err != nil {
		return 0, err
	}
	t.publish(before.after(s))
	return s.entry.Seq, nil
}

func (t *Table) newStep(ctx context.Context, before *snapshot, seat Seat, r Request) *step {
	record := before.record
	record.Seq++
	record.Seats = slices.Clone(record.Seats)
	sc := &scene.Scene{Dice: t.game.Dice(), Behind: t.game.Dice()}
	typed := sc.UseTyped(r.Dice)
	return &step{
		seat:     seat,
		scene:    sc,
		typed:    typed,
		log:      func(after int) iter.Seq2[Entry, error] { return t.entries(ctx, after) },
		start:    record.State,
		record:   record,
		contents: before.contents,
		stack:    before.stack,
		entry:    Entry{Seq: record.Seq, At: now(), Seat: seat.No, Name: seat.Name, Type: r.Type},
	}
}

// now gives the time as an entry stores it.
func now() time.Time { return time.Now().UTC().Truncate(time.Second) }

// checkTypedDice refuses a typed face that its die cannot show.
func checkTypedDice(typed *scene.TypedDice) error {
	if typed.Gap == nil || !typed.Gap.Misfit {
		return nil
	}
	face := typed.Faces[typed.Used]
	return fmt.Errorf("real die number %d is a d%d, which cannot show %d", typed.Used+1, typed.Gap.Sides, face)
}

// finishEntry records what the command said, changed and rolled.
func (s *step) finishEntry() {
	s.entry.Lines = s.scene.Lines()
	s.entry.Changes = diff(nil, s.start, s.record.State)
	s.entry.RealDice = s.typed.Used > 0
	s.entry.Spare = s.typed.Faces[s.typed.Used:]
}

// after gives the snapshot that follows from a step.
func (snap *snapshot) after(s *step) snapshot {
	next := snapshot{record: s.record, stack: s.stack, contents: s.contents.withState(s.record.State)}
	dropped := max(0, len(snap.recent)+1-recentEntries)
	next.recent = slices.Concat(snap.recent[dropped:], []Entry{s.entry})
	for i, entry := range next.recent {
		if slices.Contains(s.entry.Undoes, entry.Seq) {
			next.recent[i].Undone = true
		}
	}
	return next
}
