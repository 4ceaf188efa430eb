// Package tables serves the refereed games: their pages, their live streams and the JSON API. It knows no one game.
package tables

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

//go:embed templates
var files embed.FS

var plain = page.Parse(files)

// A Screen is one game's pages. Its templates define "table", "house-rules", "print" and "summary".
type Screen struct {
	game      *table.Game
	templates page.Templates
	view      func(Page) any
}

// NewScreen makes a screen. view gives its templates their data, which must embed the Page.
func NewScreen(game *table.Game, templates fs.FS, view func(Page) any) Screen {
	return Screen{game, page.Parse(files, templates), view}
}

// A Site says what the server knows about visitors.
type Site interface {
	IsHost(r *http.Request) bool
	SetCookie(w http.ResponseWriter, name, value string)
	// Address gives the server's address for other people, and reports if they can reach it.
	Address(r *http.Request) (string, bool)
}

// Pages serves every table.
type Pages struct {
	Hall    *table.Hall
	site    Site
	screens map[string]Screen
	streams sync.Map // how many are open, by place
}

// New gives the pages of some games.
func New(site Site, keeper table.Keeper, screens ...Screen) *Pages {
	p := &Pages{site: site, screens: map[string]Screen{}}
	var games []*table.Game
	for _, s := range screens {
		games, p.screens[s.game.ID] = append(games, s.game), s
	}
	p.Hall = table.NewHall(keeper, games...)
	return p
}

// Register adds the routes.
func (p *Pages) Register(mux *http.ServeMux) {
	for pattern, handler := range map[string]page.Handler{
		"POST /tables": p.hostOnly(p.create), "POST /tables/import": p.hostOnly(p.importFile),
		"POST /tables/{table}/open": p.hostOnly(p.open), "POST /tables/{table}/delete": p.hostOnly(p.delete),
		"GET /join/{table}/{invite}": p.invitation, "POST /join/{table}/{invite}": p.join,
		"GET /rejoin/{token}": p.offerRejoin, "POST /rejoin/{token}": p.rejoin,
		"GET /tables/{table}/{seat}": p.seated(p.show), "POST /tables/{table}/{seat}": p.seated(p.act),
		"GET /tables/{table}/{seat}/events": p.seated(p.stream), "GET /tables/{table}/{seat}/export": p.seated(export),
		"POST /tables/{table}/{seat}/pack": p.seated(p.uploadPack), "POST /tables/{table}/{seat}/link": p.seated(p.link),
		"GET /rules/{game}": p.summary,
	} {
		mux.Handle(pattern, page.Handler(func(w http.ResponseWriter, r *http.Request) error { return explain(handler(w, r)) }))
	}
	p.registerAPI(mux)
}

// explain turns a missing table into a refusal.
func explain(err error) error {
	if errors.Is(err, table.ErrNotFound) {
		return refusal.New(refusal.NotFound, "there is no such table")
	}
	return err
}

func (p *Pages) hostOnly(next page.Handler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !p.site.IsHost(r) {
			return page.ErrHostOnly
		}
		return next(w, r)
	}
}

const cookiePrefix = "rollbook-seat-"

// Each seat has a cookie of its own, so that one browser can hold several.
func cookieName(id string, seat any) string { return fmt.Sprint(cookiePrefix, id, "-", seat) }

// Path gives the address of a seat's page.
func Path(place table.Place) string { return fmt.Sprintf("/tables/%s/%d", place.ID, place.No) }

func (p *Pages) seat(w http.ResponseWriter, r *http.Request, place table.Place, secret string) error {
	p.site.SetCookie(w, cookieName(place.ID, place.No), secret)
	return page.SeeOther(w, r, Path(place))
}

type seatedHandler func(http.ResponseWriter, *http.Request, table.Place) error

func (p *Pages) seated(next seatedHandler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		secret := ""
		if cookie, err := r.Cookie(cookieName(r.PathValue("table"), r.PathValue("seat"))); err == nil {
			secret = cookie.Value
		}
		place, err := p.Hall.Sit(r.Context(), secret)
		if err != nil {
			return err
		}
		return next(w, r, place)
	}
}

// A Held is a seat that a browser holds.
type Held struct {
	ID, Path, Table, Game, Seat string
	Referee                     bool
}

// Held lists the visitor's seats.
func (p *Pages) Held(r *http.Request) (seats []Held) {
	for _, cookie := range r.Cookies() {
		if !strings.HasPrefix(cookie.Name, cookiePrefix) {
			continue
		}
		if place, err := p.Hall.Sit(r.Context(), cookie.Value); err == nil {
			seats = append(seats, Held{place.ID, Path(place), place.Name(), place.Game().Title, place.Seat().Name, place.Seat().Referee()})
		}
	}
	return seats
}
