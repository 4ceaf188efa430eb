// Package web is the server: it decides who a visitor is and what they may do, and serves the library.
package web

import (
	"embed"
	"net/http"
	"net/url"

	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/ui/web/page"
	"github.com/rollbook/rollbook/internal/ui/web/reading"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
	"github.com/rollbook/rollbook/internal/ui/web/tables/glog"
	"github.com/rollbook/rollbook/internal/ui/web/tables/quill"
)

//go:embed templates
var files embed.FS

var templates = page.Parse(files)

// A Server serves every page.
type Server struct {
	Store   *store.Store
	Library *library.Library
	// PublicURL is the address of a proxy in front. With one, only the host link makes a visitor the host.
	PublicURL *url.URL
	// Shared is the address at which others reach the server, or "" if they cannot.
	Shared string

	lanes  lanes
	tables *tables.Pages
}

// Handler gives the routes behind their guards.
func (s *Server) Handler() http.Handler {
	s.lanes = newLanes()
	mux := http.NewServeMux()
	routes := map[string]page.Handler{
		"GET /{$}":                  s.library,
		"GET /host/{token}":         s.becomeHost,
		"POST /host/sign-out":       s.hostOnly(s.signOutHosts),
		"GET /static/{file}":        page.ServeStatic,
		"POST /books":               s.hostOnly(s.addBook),
		"POST /books/{book}/remove": s.hostOnly(s.removeBook),
		"GET /books/{book}/picture": s.picture,
		"POST /saves/{save}/delete": s.deleteSave,
		"POST /guests/clear":        s.hostOnly(s.deleteGuestSaves),
		"GET /dice":                 s.dice,
		"POST /dice":                s.dice,
		"GET /dice/{file}":          s.diceFile,
		"/":                         notFound,
	}
	for pattern, handler := range routes {
		mux.Handle(pattern, handler)
	}
	reading.Register(mux, shelf{s.Store, s})
	s.tables = tables.New(s, s.Store, glog.Screen, quill.Screen)
	s.tables.Register(mux)
	return s.guard(s.renewCookies(mux))
}

func notFound(http.ResponseWriter, *http.Request) error {
	return refusal.New(refusal.NotFound, "there is no such page")
}
