package web

import (
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/store"
)

// A site is a server on loopback with a data folder of its own.
type site struct {
	*Server
	t        *testing.T
	url, dir string
	stop     func()
}

func newSite(t *testing.T) *site {
	t.Helper()
	s := &site{t: t, dir: t.TempDir(), url: "http://localhost:0"}
	lastSeed.Store(0)
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

var (
	lastSeed atomic.Uint64
	seedOnce sync.Once
)

// seedDice gives every game, at every site, the same dice in each run of a test.
func (s *site) seedDice() {
	for _, game := range s.tables.Hall.Games() {
		game.Dice = func() dice.Source { return dice.Seeded(lastSeed.Add(1)) }
	}
}

// start serves the data folder, at the same address as before.
func (s *site) start() {
	db, err := store.Open(s.t.Context(), s.dir)
	if err != nil {
		s.t.Fatal(err)
	}
	address := strings.Replace(s.url, "http://localhost", "127.0.0.1", 1)
	listener, err := new(net.ListenConfig).Listen(s.t.Context(), "tcp", address)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Server = &Server{Store: db, Library: library.New(db)}
	s.url = strings.Replace(listener.Addr().String(), "127.0.0.1", "http://localhost", 1)
	server := &http.Server{Handler: s.Handler(), ReadHeaderTimeout: time.Minute}
	seedOnce.Do(s.seedDice)
	go func() { _ = server.Serve(listener) }()
	s.stop = func() {
		_ = server.Close()
		_ = db.Close()
	}
}

// A visitor has cookies, and remembers the last answer.
type visitor struct {
	site   *site
	client *http.Client
	header http.Header
	status int
	path   string
	body   string
	answer http.Header
}

func (s *site) host() *visitor {
	jar, _ := cookiejar.New(nil)
	return &visitor{site: s, client: &http.Client{Jar: jar}, header: http.Header{}}
}

// guest comes through a proxy, and so is not taken for the host.
func (s *site) guest() *visitor {
	v := s.host()
	v.header.Set("X-Forwarded-For", "192.0.2.1")
	return v
}

func (v *visitor) send(method, path, contentType string, body io.Reader) *visitor {
	t := v.site.t
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, v.site.url+path, body)
	request.Header, request.Host = v.header.Clone(), v.header.Get("Host")
	request.Header.Set("Content-Type", contentType)
	response, err := v.client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	v.status = response.StatusCode
	v.path = response.Request.URL.EscapedPath()
	v.body = string(data)
	v.answer = response.Header
	return v
}

func (v *visitor) get(path string) *visitor { return v.send(http.MethodGet, path, "", nil) }

func (v *visitor) post(path, form string) *visitor {
	return v.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form))
}

func (v *visitor) upload(path string, files map[string]string) *visitor {
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for name, text := range files {
		part, _ := parts.CreateFormFile("files", name)
		_, _ = io.WriteString(part, text)
	}
	_ = parts.Close()
	return v.send(http.MethodPost, path, parts.FormDataContentType(), &body)
}

// field gives the value of a hidden field on the last page.
func (v *visitor) field(name string) string {
	return url.QueryEscape(regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(v.body)[1])
}

func (v *visitor) sees(status int, texts ...string) *visitor {
	t := v.site.t
	t.Helper()
	if v.status != status {
		t.Fatalf("got status %d, want %d:\n%s", v.status, status, v.body)
	}
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(v.body), text) {
			t.Errorf("the page lacks %q:\n%s", text, v.body)
		}
	}
	return v
}
