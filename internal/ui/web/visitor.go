package web

import (
	"cmp"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/token"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

const (
	hostCookie  = "rollbook-host"
	guestCookie = "rollbook-guest"
	cookieLife  = 400 * 24 * time.Hour // the most that browsers allow
)

// IsHost reports if the visitor came over loopback as localhost, or has followed the host link.
func (s *Server) IsHost(r *http.Request) bool {
	return s.hasHostToken(r) || s.isFromThisMachine(r)
}

// hasHostToken looks in the host's cookie, or if there is none, in the Authorization header.
func (s *Server) hasHostToken(r *http.Request) bool {
	secret := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	if cookie, err := r.Cookie(hostCookie); err == nil {
		secret = cookie.Value
	}
	if secret == "" || s.Store == nil {
		return false
	}
	valid, _ := s.Store.IsHostToken(r.Context(), secret) // a token that cannot be checked proves nothing
	return valid
}

// isFromThisMachine reports if a request came over loopback, and calls the server by a loopback name. Behind a proxy
// everyone's requests come over loopback, so then none counts.
func (s *Server) isFromThisMachine(r *http.Request) bool {
	if s.PublicURL != nil || r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != "" {
		return false
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	if !peer.Addr().IsLoopback() {
		return false
	}
	name := hostname(r)
	address, _ := netip.ParseAddr(name)
	return name == "localhost" || address.IsLoopback()
}

func (s *Server) hostOnly(next page.Handler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !s.IsHost(r) {
			return page.ErrHostOnly
		}
		return next(w, r)
	}
}

// becomeHost answers the host link.
func (s *Server) becomeHost(w http.ResponseWriter, r *http.Request) error {
	secret := r.PathValue("token")
	valid, err := s.Store.IsHostToken(r.Context(), secret)
	if err != nil {
		return err
	}
	if !valid {
		return refusal.New(refusal.Forbidden,
			"that host link is not valid; the command rollbook links prints a new one")
	}
	s.SetCookie(w, hostCookie, secret)
	return page.SeeOther(w, r, "/")
}

// signOutHosts ends every host link, and so signs out every browser that has used one, except the visitor's.
func (s *Server) signOutHosts(w http.ResponseWriter, r *http.Request) error {
	secret, err := s.Store.RevokeHostTokens(r.Context())
	if err != nil {
		return err
	}
	s.SetCookie(w, hostCookie, secret)
	return page.SeeOther(w, r, "/?signed-out#host-links")
}

// renewCookies gives the host's and a guest's cookie their whole life again, whenever a page is fetched. Files are left
// out, since a proxy may keep those for other visitors.
func (s *Server) renewCookies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isFile := strings.HasPrefix(r.URL.Path, "/static/") || strings.HasPrefix(r.URL.Path, "/dice/") ||
			strings.HasSuffix(r.URL.Path, "/picture")
		if r.Method == http.MethodGet && !isFile {
			for _, name := range []string{hostCookie, guestCookie} {
				if cookie, err := r.Cookie(name); err == nil {
					s.SetCookie(w, name, cookie.Value)
				}
			}
		}
		next.ServeHTTP(w, r)
	})
}

// Address gives the server's address for other people, and reports if they can reach it.
func (s *Server) Address(r *http.Request) (string, bool) {
	return cmp.Or(s.Shared, "http://"+r.Host), s.Shared != ""
}

// SetCookie keeps a secret in the visitor's browser. An empty one deletes the cookie.
func (s *Server) SetCookie(w http.ResponseWriter, name, value string) {
	maxAge := int(cookieLife.Seconds())
	if value == "" {
		maxAge = -1
	}
	http.SetCookie(w, &http.Cookie{ //nolint:gosec // phones on a home network get plain HTTP
		Name:     name,
		Value:    value,
		Path:     "/",
		MaxAge:   maxAge,
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		Secure:   s.PublicURL != nil && s.PublicURL.Scheme == "https",
	})
}

// owner names whoever the visitor's saves belong to, or gives "" for a guest who has no cookie yet.
func (s *Server) owner(r *http.Request) string {
	if s.IsHost(r) {
		return store.Host
	}
	if cookie, err := r.Cookie(guestCookie); err == nil && cookie.Value != "" {
		return token.Hash(cookie.Value)
	}
	return ""
}

// welcome is [Server.owner], but first gives a cookie to a guest who has none.
func (s *Server) welcome(w http.ResponseWriter, r *http.Request) string {
	if owner := s.owner(r); owner != "" {
		return owner
	}
	secret := token.New()
	s.SetCookie(w, guestCookie, secret)
	return token.Hash(secret)
}
