package web

import (
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// The most bytes in a request. Each has room for the longest text that it may hold, however that is written: an emoji
// takes 12 bytes in a form or as JSON escapes, and JSON can spend 6 bytes on each byte of a pack.
const (
	maxForm          = 1 << 20 // a form or a command, of which the longest has 50,000 characters of notes
	maxPackForm      = table.MaxPack + wrapping
	maxPackJSON      = 6*table.MaxPack + wrapping
	maxPackZip       = packfile.MaxZip + wrapping
	maxPictureUpload = 24 << 20
	maxUpload        = 1 << 30  // the host's upload of a book or a table
	wrapping         = 64 << 10 // what a form or JSON puts round a file
)

// The content security policies. Pages load nothing from elsewhere, and only those behind [Local] may be in frames.
const (
	ownContentOnly = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; "
	contentPolicy      = ownContentOnly + "frame-ancestors 'none'"
	localContentPolicy = ownContentOnly + "frame-ancestors 'self'; frame-src 'self'"
)

var errWrongHost = refusal.New(refusal.WrongHost,
	"this server does not go by that name; start it with --public-url to give it one")

// guard refuses requests that another site has made a browser send, and limits the size of the others.
func (s *Server) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	if s.PublicURL != nil {
		origin := s.PublicURL.Scheme + "://" + s.PublicURL.Host
		_ = origins.AddTrustedOrigin(origin) // it fails only if the scheme or the host is missing
	}
	machine, _ := os.Hostname()
	return page.Handler(func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		if !s.answersTo(hostname(r), strings.ToLower(machine)) {
			return errWrongHost
		}
		if origins.Check(r) != nil {
			return refusal.New(refusal.Forbidden, "that request came from another site")
		}
		r.Body = http.MaxBytesReader(w, r.Body, s.bodyLimit(r))
		next.ServeHTTP(w, r)
		return nil
	})
}

// Local guards pages that are for this machine alone, and that show one another in frames.
func Local(next http.Handler) http.Handler {
	s := &Server{}
	return s.guard(s.hostOnly(func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Security-Policy", localContentPolicy)
		next.ServeHTTP(w, r)
		return nil
	}))
}

func (s *Server) bodyLimit(r *http.Request) int64 {
	isUpload := r.URL.Path == "/books" || strings.HasSuffix(r.URL.Path, "/import")
	isPack := strings.HasSuffix(r.URL.Path, "/pack")
	isPacks := strings.HasSuffix(r.URL.Path, "/packs")
	isAPI := strings.HasPrefix(r.URL.Path, "/api/")
	switch {
	case isAPI && strings.Contains(r.URL.Path, "/content/"): // which ends in a name that could be any of those below
		return maxForm
	case isAPI && (isPack || isPacks):
		return maxPackJSON
	case isPacks || strings.HasSuffix(r.URL.Path, "/packs/zip"):
		return maxPackZip
	case isPack:
		return maxPackForm
	case strings.HasSuffix(r.URL.Path, "/pictures"):
		return maxPictureUpload
	case isUpload && s.IsHost(r):
		return maxUpload
	}
	return maxForm
}

// hostname gives the name by which a request calls the server, in lower case and without its port.
func hostname(r *http.Request) string {
	name, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		name = strings.Trim(r.Host, "[]")
	}
	return strings.ToLower(name)
}

// answersTo reports if a name is one that no other site's DNS can point here. That stops DNS rebinding, in which a
// site gives its own name this server's address, so that a browser lets its scripts read our pages.
func (s *Server) answersTo(name, machine string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	isLocalhost := name == "localhost" || strings.HasSuffix(name, ".localhost")
	isMachine := strings.TrimSuffix(name, ".local") == strings.TrimSuffix(machine, ".local")
	isPublic := s.PublicURL != nil && strings.EqualFold(name, s.PublicURL.Hostname())
	return isLocalhost || isMachine || isPublic
}
