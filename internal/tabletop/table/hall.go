package table

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/token"
)

// A Hall holds the tables that are open. It is safe for concurrent use.
type Hall struct {
	keeper Keeper
	games  []*Game
	grants sync.Map // the lasting ones that have been used, by hash; they never change

	mu     sync.Mutex
	tables map[string]*Table
}

// NewHall gives a hall in which these games are played.
func NewHall(keeper Keeper, games ...*Game) *Hall {
	return &Hall{keeper: keeper, games: games, tables: map[string]*Table{}}
}

// Games lists what can be played.
func (h *Hall) Games() []*Game { return h.games }

// Game finds a game by its id.
func (h *Hall) Game(id string) (*Game, error) {
	var ids []string
	for _, g := range h.games {
		if ids = append(ids, g.ID); g.ID == id {
			return g, nil
		}
	}
	return nil, refusal.New(refusal.Invalid, "there are no rules named %.40q; %s", id, source.OneOf(id, ids))
}

// maxName is the most characters in the name of a table or a seat.
const maxName = 80

func cleanName(name string) (string, error) {
	name = strings.Join(strings.Fields(prose.Printable(strings.ToValidUTF8(name, "\uFFFD"))), " ")
	if name == "" || utf8.RuneCountInString(name) > maxName {
		return "", refusal.New(refusal.Invalid, "a name has from 1 to %d characters", maxName)
	}
	return name, nil
}

// Create makes a table, and gives the referee's token.
func (h *Hall) Create(ctx context.Context, rules, name string) (*Table, string, error) {
	game, err := h.Game(rules)
	if err != nil {
		return nil, "", err
	}
	referee := Seat{No: RefereeSeat, Name: game.Referee}
	r := Record{Rules: rules, Name: name, Seq: 1, Seats: []Seat{referee}}
	r.State, _ = json.Marshal(document{Game: game.NewState()}) // states are plain data
	first := Entry{Seq: 1, At: now(), Seat: referee.No, Name: referee.Name, Type: "open", Lines: []scene.Line{{Text: "The table is open."}}}
	return h.found(ctx, Commit{Record: r, Entries: []Entry{first}, Pack: &Pack{}})
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }

func (h *Hall) found(ctx context.Context, c Commit) (t *Table, secret string, err error) {
	if c.Name, err = cleanName(c.Name); err != nil {
		return nil, "", err
	}
	c.ID, c.Invite, secret = token.ID(), token.New(), token.New()
	c.Grant = &Grant{Hash: token.Hash(secret), Table: c.ID, Seat: RefereeSeat}
	if err := h.keeper.Commit(ctx, c); err != nil {
		return nil, "", err
	}
	t, err = h.Open(ctx, c.ID)
	return t, secret, err
}

// Open finds a table. Once open it stays in memory, which takes some tens of kB.
func (h *Hall) Open(ctx context.Context, id string) (*Table, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if t := h.tables[id]; t != nil {
		return t, nil
	}
	t := &Table{ID: id, hall: h}
	if err := t.load(ctx); err != nil {
		return nil, err
	}
	h.tables[id] = t
	return t, nil
}

// Delete deletes a table for good, and ends its streams.
func (h *Hall) Delete(ctx context.Context, id string) error {
	t, err := h.Open(ctx, id)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.keeper.DeleteTable(ctx, id); err != nil {
		return err
	}
	delete(h.tables, id)
	gone := *t.now.Load()
	gone.Seats = nil
	t.publish(&gone)
	return nil
}

// A Place is a seat at a table, proved by its token. All that a person sees and does goes through it.
type Place struct {
	*Table
	No int
}

// Seat gives the place's seat, or the zero Seat if it has been removed.
func (p Place) Seat() Seat {
	seat, _ := p.now.Load().seat(p.No)
	return seat
}

func (p Place) refereeOnly() error {
	if p.No != RefereeSeat {
		return forbidden("only the %s can do that", p.game.Referee)
	}
	return nil
}

// Link makes a one-time token for a seat.
func (p Place) Link(ctx context.Context, seat int) (string, error) {
	if err := p.refereeOnly(); err != nil {
		return "", err
	}
	return p.Issue(ctx, seat, true)
}

// Sit finds the place that a token is for.
func (h *Hall) Sit(ctx context.Context, secret string) (Place, error) {
	return h.sit(ctx, secret, false)
}

func (h *Hall) sit(ctx context.Context, secret string, once bool) (Place, error) {
	var t *Table
	grant, err := h.grant(ctx, token.Hash(secret), once)
	if err == nil {
		t, err = h.Open(ctx, grant.Table)
	}
	if errors.Is(err, ErrNotFound) {
		return Place{}, errNoSeat
	} else if err != nil {
		return Place{}, err
	}
	_, err = t.now.Load().seat(grant.Seat)
	return Place{t, grant.Seat}, err
}

func (h *Hall) grant(ctx context.Context, hash string, once bool) (Grant, error) {
	if known, ok := h.grants.Load(hash); ok && !once {
		return known.(Grant), nil
	}
	grant, err := h.keeper.UseGrant(ctx, hash, once)
	if err == nil && !once {
		h.grants.Store(hash, grant)
	}
	return grant, err
}

var errNoSeat = refusal.New(refusal.Unauthorized, "that is not, or is no longer, a seat at this table; ask the referee for a link")

// Rejoin trades a one-time token for one that lasts.
func (h *Hall) Rejoin(ctx context.Context, once string) (Place, string, error) {
	p, err := h.sit(ctx, once, true)
	if err != nil {
		return p, "", err
	}
	secret, err := p.Issue(ctx, p.No, false)
	return p, secret, err
}

// Issue makes a token for a seat. The caller must be the host or the referee.
func (t *Table) Issue(ctx context.Context, seat int, once bool) (string, error) {
	if !slices.ContainsFunc(t.now.Load().Seats, func(s Seat) bool { return s.No == seat && !s.Removed }) {
		return "", refusal.New(refusal.Invalid, "there is no seat %d", seat)
	}
	secret := token.New()
	return secret, t.hall.keeper.AddGrant(ctx, Grant{token.Hash(secret), t.ID, seat, once})
}
