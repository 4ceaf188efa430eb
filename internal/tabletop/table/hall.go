package table

import (
	"context"
	"sync"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/token"
)

// A Hall makes, opens and deletes tables, and keeps those that are open in memory. It is safe for concurrent use.
type Hall struct {
	keeper Keeper
	games  []*Game
	grants sync.Map // the lasting Grants that have been used, by hash

	mu     sync.Mutex        // never held while the keeper works
	tables map[string]*Table // nil for one that is deleted
}

// NewHall gives a hall in which these games are played.
func NewHall(keeper Keeper, games ...*Game) *Hall {
	return &Hall{keeper: keeper, games: games, tables: map[string]*Table{}}
}

// Games lists what can be played.
func (h *Hall) Games() []*Game { return h.games }

// game finds a game by its id.
func (h *Hall) game(id string) (*Game, error) {
	var ids []string
	for _, game := range h.games {
		if game.ID == id {
			return game, nil
		}
		ids = append(ids, game.ID)
	}
	return nil, refusal.New(refusal.Invalid, "there are no rules named %.40q; %s", id, source.OneOf(id, ids))
}

// maxName is the most characters in the name of a table or a seat.
const maxName = 80

func cleanName(typed string) (string, error) {
	name := form.CleanLine(typed)
	if name == "" || utf8.RuneCountInString(name) > maxName {
		return "", refusal.New(refusal.Invalid, "a name has from 1 to %d characters", maxName)
	}
	return name, nil
}

// Create makes a table, and gives the referee's place and token.
func (h *Hall) Create(ctx context.Context, rules, name string) (Place, string, error) {
	game, err := h.game(rules)
	if err != nil {
		return Place{}, "", err
	}
	started, err := game.start(Stack{})
	if err != nil {
		return Place{}, "", err
	}
	state, err := started.checkedState()
	if err != nil {
		return Place{}, "", err
	}
	referee := Seat{No: RefereeSeat, Name: game.Referee}
	record := Record{Rules: rules, Name: name, Seq: 1, Seats: []Seat{referee}, State: state}
	first := Entry{
		Seq:   1,
		At:    now(),
		Seat:  referee.No,
		Name:  referee.Name,
		Type:  "open",
		Lines: []scene.Line{{Text: "The table is open."}},
	}
	return h.add(ctx, record, Stack{}, []Entry{first})
}

// add stores a table under a new id and invitation, and gives the referee's place and token.
func (h *Hall) add(ctx context.Context, record Record, stack Stack, entries []Entry) (Place, string, error) {
	name, err := cleanName(record.Name)
	if err != nil {
		return Place{}, "", err
	}
	record.Name = name
	record.ID = token.ID()
	record.Invite = token.New()
	secret := token.New()
	grant := Grant{Hash: token.Hash(secret), Table: record.ID, Seat: RefereeSeat}
	if err := h.keeper.Commit(ctx, Commit{Record: record, Entries: entries, Stack: &stack, Grant: &grant}); err != nil {
		return Place{}, "", err
	}
	t, err := h.Open(ctx, record.ID)
	if err != nil {
		return Place{}, "", err
	}
	return Place{Table: t, No: RefereeSeat, tokenHash: grant.Hash}, secret, nil
}

// Open finds a table. Once open it stays in memory, which takes some tens of kB.
func (h *Hall) Open(ctx context.Context, id string) (*Table, error) {
	h.mu.Lock()
	t, known := h.tables[id]
	h.mu.Unlock()
	if !known {
		loaded, err := h.load(ctx, id)
		if err != nil {
			return nil, err
		}
		t = h.remember(loaded)
	}
	if t == nil {
		return nil, ErrNotFound
	}
	return t, nil
}

// load reads a table from the keeper. With a long pack that takes a while.
func (h *Hall) load(ctx context.Context, id string) (*Table, error) {
	record, stack, err := h.keeper.Table(ctx, id)
	if err != nil {
		return nil, err
	}
	game, err := h.game(record.Rules)
	if err != nil {
		return nil, err
	}
	t := &Table{ID: id, keeper: h.keeper, game: game, playerWrites: newWriteLimiter()}
	return t, t.load(ctx, record, stack)
}

// remember keeps a table that was just read, unless it was opened or deleted meanwhile. It gives the one that is kept.
func (h *Hall) remember(loaded *Table) *Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	if t, known := h.tables[loaded.ID]; known {
		return t
	}
	h.tables[loaded.ID] = loaded
	return loaded
}

// Delete deletes a table for good, even one that cannot be opened, and ends its streams.
func (h *Hall) Delete(ctx context.Context, id string) error {
	if err := h.keeper.DeleteTable(context.WithoutCancel(ctx), id); err != nil {
		return err
	}
	h.mu.Lock()
	t := h.tables[id]
	h.tables[id] = nil
	h.mu.Unlock()
	if t == nil {
		return nil
	}
	// Whoever still holds a place at it finds that their seat is gone.
	t.mu.Lock()
	defer t.mu.Unlock()
	last := *t.current.Load()
	last.record.Seats = nil
	t.publish(last)
	return nil
}
