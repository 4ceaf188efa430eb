// Package tables serves the refereed games: their pages, their live streams and the JSON API. It knows no one game.
package tables

import (
	"embed"
	"errors"
	"maps"
	"net/http"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

//go:embed templates
var files embed.FS

// commonTemplates draw the pages that need no game's templates.
var commonTemplates = page.Parse(files)

// A Site says what the server knows about visitors.
type Site interface {
	IsHost(r *http.Request) bool
	// SetCookie deletes the cookie if the value is empty.
	SetCookie(w http.ResponseWriter, name, value string)
	// Address gives the server's address for other people, and reports if they can reach it.
	Address(r *http.Request) (string, bool)
	// RefuseInLibrary answers one of the library's forms with the library again, and the reason.
	RefuseInLibrary(w http.ResponseWriter, r *http.Request, reason error) error
}

// Pages serves every table.
type Pages struct {
	Hall    *table.Hall
	site    Site
	screens map[string]Screen // by the game's id
	streams streamCounts
}

// New gives the pages of some games.
func New(site Site, keeper table.Keeper, screens ...Screen) *Pages {
	p := &Pages{site: site, screens: map[string]Screen{}}
	var games []*table.Game
	for _, screen := range screens {
		games = append(games, screen.game)
		p.screens[screen.game.ID] = screen
	}
	p.Hall = table.NewHall(keeper, games...)
	return p
}

// Register adds the routes.
func (p *Pages) Register(mux *http.ServeMux) {
	routes := map[string]page.Handler{
		"POST /tables":                         p.libraryForm(p.create),
		"POST /tables/import":                  p.libraryForm(p.importFile),
		"POST /tables/{table}/open":            p.libraryForm(p.open),
		"POST /tables/{table}/delete":          p.libraryForm(p.delete),
		"GET /join/{table}/{invite}":           p.invitation,
		"POST /join/{table}/{invite}":          p.join,
		"GET /rejoin/{token}":                  p.offerRejoin,
		"POST /rejoin/{token}":                 p.rejoin,
		"GET /tables/{table}/{seat}":           p.byCookie(p.show),
		"POST /tables/{table}/{seat}":          p.byCookie(p.act),
		"GET /tables/{table}/{seat}/events":    p.byCookie(p.stream),
		"GET /tables/{table}/{seat}/step":      p.byCookie(latestStep),
		"GET /tables/{table}/{seat}/export":    p.byCookie(export),
		"POST /tables/{table}/{seat}/pack":     p.byCookie(p.uploadPack),
		"POST /tables/{table}/{seat}/link":     p.byCookie(p.link),
		"POST /tables/{table}/{seat}/sign-out": p.byCookie(p.signOut),
		"GET /rules/{game}":                    p.summary,
	}
	maps.Copy(routes, p.homebrewPages())
	maps.Copy(routes, p.picturePages())
	maps.Copy(routes, p.campaignPages())
	for pattern, handler := range routes {
		mux.Handle(pattern, refuseMissingTable(handler))
	}
	p.registerAPI(mux)
}

// A placeHandler serves someone who has proved their seat.
type placeHandler func(http.ResponseWriter, *http.Request, table.Place) error

// orNoSuchTable turns the store's error for a missing table into a refusal.
func orNoSuchTable(err error) error {
	if errors.Is(err, table.ErrNotFound) {
		return refusal.New(refusal.NotFound, "there is no such table")
	}
	return err
}

func refuseMissingTable(next page.Handler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error { return orNoSuchTable(next(w, r)) }
}

func (p *Pages) hostOnly(next page.Handler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !p.site.IsHost(r) {
			return page.ErrHostOnly
		}
		return next(w, r)
	}
}

// libraryForm serves one of the host's forms in the library, which comes back if the form is refused.
func (p *Pages) libraryForm(next page.Handler) page.Handler {
	return p.hostOnly(func(w http.ResponseWriter, r *http.Request) error {
		if err := refuseMissingTable(next)(w, r); err != nil {
			return p.site.RefuseInLibrary(w, r, err)
		}
		return nil
	})
}
