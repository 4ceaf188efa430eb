package web

import (
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// The most bytes in a request: a form or command, a pack, and the host's upload of a book or a table.
const (
	maxForm   = 256 << 10
	maxPack   = 2 << 20
	maxUpload = 1 << 30
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guard refuses requests that another site has made a browser send.
func (s *Server) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	if s.PublicURL != nil {
		_ = origins.AddTrustedOrigin(s.PublicURL.Scheme + "://" + s.PublicURL.Host) // it has both
	}
	machine, _ := os.Hostname()
	return page.Handler(func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		if !s.answersTo(hostname(r), strings.ToLower(machine)) {
			return refusal.New(refusal.WrongHost, "this server does not go by that name; start it with --public-url to give it one")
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
		w.Header().Set("Content-Security-Policy", strings.Replace(contentPolicy, "frame-ancestors 'none'", "frame-ancestors 'self'; frame-src 'self'", 1))
		next.ServeHTTP(w, r)
		return nil
	}))
}

func (s *Server) bodyLimit(r *http.Request) int64 {
	switch {
	case strings.HasSuffix(r.URL.Path, "/pack"):
		return maxPack
	case (r.URL.Path == "/books" || strings.HasSuffix(r.URL.Path, "/import")) && s.IsHost(r):
		return maxUpload
	}
	return maxForm
}

func hostname(r *http.Request) string {
	name, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		name = strings.Trim(r.Host, "[]")
	}
	return strings.ToLower(name)
}

// answersTo reports if a name is one that no other site's DNS can point here.
func (s *Server) answersTo(name, machine string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	return name == "localhost" || strings.HasSuffix(name, ".localhost") || strings.TrimSuffix(name, ".local") == strings.TrimSuffix(machine, ".local") ||
		s.PublicURL != nil && strings.EqualFold(name, s.PublicURL.Hostname())
}
