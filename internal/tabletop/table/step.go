package table

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/token"
)

// The limits on a table, far above any campaign.
const (
	maxSeats   = 200
	maxState   = 1 << 20 // bytes
	maxEntries = 2_000_000
	idsPerStep = 1000
)

// A step is a change in the making.
type step struct {
	table    *Table
	record   Record
	document document
	entry    Entry
	pack     *Pack
	grant    *Grant
	entries  func(after int) iter.Seq2[Entry, error]
}

// take runs one step, stores it, and only then lets anyone see it. Seat 0 is a newcomer.
func (t *Table) take(ctx context.Context, seat int, r Request, do func(*Act) error) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	seq, err := t.try(ctx, seat, r, do)
	if errors.Is(err, ErrBehind) {
		if err = t.load(ctx); err == nil {
			return t.try(ctx, seat, r, do)
		}
	}
	return seq, err
}

func (t *Table) try(ctx context.Context, seat int, r Request, do func(*Act) error) (int, error) {
	m := *t.now.Load()
	actor, err := m.seat(seat)
	if err != nil && seat != 0 {
		return 0, err
	}
	if r.Key != "" {
		if seq, err := t.hall.keeper.Keyed(ctx, t.ID, seat, r.Key); !errors.Is(err, ErrNotFound) {
			return seq, err
		}
	}
	s := &step{table: t, record: m.Record, entry: Entry{Seq: m.Seq + 1, At: now(), Seat: actor.No, Name: actor.Name, Type: r.Type}}
	s.record.Seats, s.entries = slices.Clone(m.Seats), func(after int) iter.Seq2[Entry, error] { return t.entries(ctx, after) }
	if s.document, err = t.decode(m.State); err != nil {
		return 0, err
	}
	sc := &scene.Scene{Dice: dice.Random(), Behind: dice.Random()}
	typed := sc.UseTyped(r.Dice)
	a := &Act{
		Scene: sc, Seat: actor, Seats: s.record.Seats, State: s.document.Game, Pack: m.pack,
		FirstID: scene.ID(s.entry.Seq * idsPerStep), step: s,
	}
	err = do(a)
	if err := errors.Join(misfit(typed), err); err != nil {
		return 0, refusal.Mark(err)
	}
	if s.record.State, err = json.Marshal(s.document); err != nil {
		return 0, err
	}
	s.record.Seq, s.entry.Lines, s.entry.Changes = s.entry.Seq, a.Lines(), diff(nil, m.State, s.record.State)
	s.entry.RealDice, s.entry.Spare = typed.Used > 0, typed.Faces[typed.Used:]
	if err := t.allow(actor, s); err != nil {
		return 0, err
	}
	// A phone that drops off now must not leave the step stored but unseen.
	if err := t.hall.keeper.Commit(context.WithoutCancel(ctx), Commit{s.record, []Entry{s.entry}, r.Key, s.pack, s.grant}); err != nil {
		return 0, err
	}
	m.Record, m.pack, m.recent = s.record, a.Pack, append(slices.Clone(m.recent[max(0, len(m.recent)-recentEntries+1):]), s.entry)
	for i, e := range m.recent {
		m.recent[i].Undone = e.Undone || slices.Contains(s.entry.Undoes, e.Seq)
	}
	if s.pack != nil {
		m.source = *s.pack
	}
	t.publish(&m)
	return m.Seq, nil
}

// misfit refuses a typed face that its die cannot show.
func misfit(typed *scene.TypedDice) error {
	if typed.Gap == nil || !typed.Gap.Misfit {
		return nil
	}
	face := typed.Faces[typed.Used]
	return fmt.Errorf("real die number %d is a d%d, which cannot show %d", typed.Used+1, typed.Gap.Sides, face)
}

// A pace is how much a table's players may still write. It fills again with time.
type pace struct {
	bytes float64
	at    time.Time
}

// They can write a burst of 32 MB, which is some 30,000 steps, and then 50 MB a day.
const (
	burstBytes     = 32 << 20
	bytesPerSecond = 600
)

// allow keeps a table within its limits, and a player from filling the disk.
func (t *Table) allow(actor Seat, s *step) error {
	if grows := len(s.record.State) > len(t.now.Load().State); grows && len(s.record.State) > maxState || s.entry.Seq > maxEntries {
		return refusal.New(refusal.TooMany, "this table is full; remove what is no longer needed, or start another")
	}
	if actor.Referee() {
		return nil
	}
	if t.pace.at.IsZero() {
		t.pace.bytes = burstBytes
	}
	written, _ := json.Marshal(s.entry)
	t.pace.bytes, t.pace.at = min(burstBytes, t.pace.bytes+time.Since(t.pace.at).Seconds()*bytesPerSecond), time.Now()
	if t.pace.bytes < float64(len(written)) {
		return refusal.New(refusal.TooMany, "the players have written too much too quickly; wait a moment")
	}
	t.pace.bytes -= float64(len(written))
	return nil
}

// entries yields the whole log after a number.
func (t *Table) entries(ctx context.Context, after int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for {
			page, err := t.hall.keeper.Entries(ctx, t.ID, after, math.MaxInt32, logPage, false)
			if err != nil {
				yield(Entry{}, err)
			}
			for _, e := range page {
				if after = e.Seq; !yield(e, nil) {
					return
				}
			}
			if len(page) < logPage {
				return
			}
		}
	}
}

// Do carries out a command, and gives its entry's number once that is on disk.
func (p Place) Do(ctx context.Context, r Request) (int, error) {
	return p.take(ctx, p.No, r, func(a *Act) error {
		c, err := p.game.command(r.Type)
		if err != nil {
			return err
		}
		if err := p.refereeOnly(); c.RefereeOnly && err != nil {
			return err
		}
		args, err := c.read(r)
		if err != nil {
			return err
		}
		return c.run(a, args)
	})
}

// Invites reports if that is the table's invitation.
func (t *Table) Invites(invite string) error {
	if subtle.ConstantTimeCompare([]byte(invite), []byte(t.now.Load().Invite)) != 1 {
		return forbidden("that invitation is not, or is no longer, good; ask the %s for the new one", t.game.Referee)
	}
	return nil
}

// Join seats a newcomer, and gives their token.
func (t *Table) Join(ctx context.Context, invite, name string) (Place, string, error) {
	p, secret := Place{Table: t}, token.New()
	_, err := t.take(ctx, 0, Request{Type: "join"}, func(a *Act) (err error) {
		s := a.step
		if err := t.Invites(invite); err != nil {
			return err
		}
		if name, err = cleanName(name); err != nil {
			return err
		}
		if p.No = len(a.Seats) + 1; p.No > maxSeats {
			return refusal.New(refusal.TooMany, "a table has at most %d seats", maxSeats)
		}
		s.record.Seats, s.entry.Seat, s.entry.Name = append(s.record.Seats, Seat{No: p.No, Name: name}), p.No, name
		s.grant = &Grant{Hash: token.Hash(secret), Table: t.ID, Seat: p.No}
		a.Say(scene.Neutral, "%s joins the table.", name)
		return nil
	})
	return p, secret, err
}

// SetPack gives the table a pack of the referee's, or the built-in one if it is empty. A pack's faults are its error.
func (p Place) SetPack(ctx context.Context, pack Pack) error {
	if err := p.refereeOnly(); err != nil {
		return err
	}
	parsed, err := p.game.readPack(pack)
	if err != nil {
		return refusal.Mark(err)
	}
	_, err = p.take(ctx, p.No, Request{Type: "pack"}, func(a *Act) error {
		a.Pack, a.step.pack = parsed, &pack
		a.Say(scene.Neutral, "The table has a new pack.")
		return nil
	})
	return err
}
