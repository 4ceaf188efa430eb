package web

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// rawError matches what Go and its libraries say, which is not for people.
var rawError = regexp.MustCompile(`EOF|json:|http: |multipart:|mime:|sql:|context canceled|invalid (URL|semicolon)`)

func checkPlainWords(t *testing.T, status int, body, want string) {
	t.Helper()
	_, shown, isPage := strings.Cut(body, "<title>")
	if !isPage {
		shown = body
	}
	if status < 400 || !strings.Contains(shown, want) {
		t.Errorf("got %d, want a refusal with %q:\n%s", status, want, body)
	}
	if strings.Contains(shown, http.StatusText(status)) || rawError.MatchString(shown) {
		t.Errorf("the answer is not in plain words:\n%s", body)
	}
}

func TestNoAnswerHasAStatusNameOrARawError(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("glog")
	host := s.host()
	seatPage := host.post(referee.linkTo(1), "").path
	const filePart = "--b\r\nContent-Disposition: form-data; name=files; filename=a.md\r\n\r\n{"
	const upload, form = "multipart/form-data; boundary=b", "application/x-www-form-urlencoded"
	for _, test := range []struct{ path, contentType, body, want string }{
		{"/nowhere", form, "", "no such page"},
		{"/tables/gone/1", form, "", "ask the referee for a link"},
		{seatPage, form, "text=100%zz", "write a % as %25"},
		{seatPage, form, "a;b", "The form cannot be read"},
		{seatPage, form, strings.Repeat("a", maxForm+1), "limit of 1 MB"},
		{seatPage + "/link", form, "seat=9", "no seat 9"},
		{seatPage + "/pack", upload, filePart, "Only part of that arrived"},
		{seatPage + "/pack", upload, filePart + strings.Repeat("a", maxPackForm), "limit of 2 MB"},
		{"/books", upload, filePart, "Only part of that arrived"},
		{"/books", upload, "Dear diary", "Only part of that arrived"},
		{"/books", form, "", "Choose a file"},
		{"/tables/import", upload, filePart, "Only part of that arrived"},
		{"/tables/import", upload, filePart + "\r\n--b--\r\n", "the file stops partway"},
		{"/tables/import", upload, "--b--\r\n", "Choose the file"},
		{"/api/v1/tables/import", "", "", "the file is empty"},
	} {
		host.send(http.MethodPost, test.path, test.contentType, strings.NewReader(test.body))
		checkPlainWords(t, host.status, host.body, test.want)
	}

	// A connection that breaks, and then a fault of the server's own.
	handler := (&Server{Store: s.Store, Library: s.Library}).Handler()
	post := func(path string, body io.Reader, want string) {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://localhost"+path, body)
		r.RemoteAddr = "127.0.0.1:1"
		r.Header.Set("Content-Type", form)
		r.Header.Set("Authorization", referee.header.Get("Authorization"))
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, r)
		checkPlainWords(t, w.Code, w.Body.String(), want)
	}
	for _, path := range []string{"/paper", "/api/v1/tables", "/api/v1/tables/import", referee.base + "/commands"} {
		post(path, iotest.ErrReader(io.ErrUnexpectedEOF), "part of that arrived")
	}
	_ = s.Store.Close()
	post("/guests/clear", nil, "has printed the details")
}

func TestTheLongestTextsFitARequestHoweverTheyAreWritten(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("glog")
	browser := s.guest().post(referee.linkTo(1), "")
	seatPage := browser.path
	for letter, escaped := range map[string]string{"龍": `\u9f8d`, "🎲": `\ud83c\udfb2`, "<": `\u003c`} {
		notes := strings.Repeat(letter, 50_000)
		browser.post(seatPage, "type=notes&text="+url.QueryEscape(notes)).sees(http.StatusOK, notes)
		referee.do(`{"type":"notes","text":"%s"}`, strings.Repeat(escaped, 50_000))
		referee.try(`{"type":"notes","text":"%s"}`, strings.Repeat(escaped, 50_001))
		referee.sees(http.StatusUnprocessableEntity, "room for 50000 characters")
	}

	const start = "format: 1\n#"
	pack := start + strings.Repeat("<", table.MaxPack-len(start))
	browser.upload(seatPage+"/pack", map[string]string{"p.yaml": pack}).sees(http.StatusOK, "uses <b>p.yaml")
	referee.putPack(pack).sees(http.StatusOK)
	referee.putPack(pack+"<").sees(http.StatusRequestEntityTooLarge, "at most 2 MB")
}

func TestARefusedFormOfTheLibraryOrAnInvitationComesBack(t *testing.T) {
	s := newSite(t)
	long := strings.Repeat("a", 81)
	typed := fmt.Sprintf(`value="%s"`, long)
	host := s.host()
	host.post("/tables", "rules=glog&name="+long)
	host.sees(http.StatusUnprocessableEntity, "<h1>Library", "A name has from 1 to 80 characters.", typed)
	host.upload("/tables/import", map[string]string{"t.json": "{"})
	host.sees(http.StatusUnprocessableEntity, "<h1>Library", "<details open>", "stops partway")
	host.post("/tables/gone/open", "").sees(http.StatusNotFound, "<h1>Library", "There is no such table.")

	referee := s.newTable("glog")
	invitation := "/join/" + strings.TrimPrefix(referee.base, "/api/v1/tables/") + "/" + referee.invite
	guest := s.guest().post(invitation, "name="+long)
	guest.sees(http.StatusUnprocessableEntity, "<h1>Test", "A name has from 1 to 80 characters.", typed)
	referee.do(`{"type":"renew-invitation"}`)
	guest.post(invitation, "name=Ann").sees(http.StatusForbidden, "for the new one", `value="Ann"`)
	if strings.Contains(guest.body, "Test") {
		t.Error("an old invitation shows the table's name")
	}

	file := referee.get(referee.base + "/export").body
	host.upload("/tables/import", map[string]string{"t.json": file}).sees(http.StatusOK, "Invite players")
}

func TestAStoredBookWithFaultsIsShownToTheHostAndFailsNothingElse(t *testing.T) {
	s := newSite(t)
	stored := store.Book{ID: "Old", File: "old.md", Source: []byte("---\ntitle: Old\n---\n## 1\n@bogus")}
	if err := s.Store.PutBook(t.Context(), stored, nil); err != nil {
		t.Fatal(err)
	}
	s.host().get("/").sees(http.StatusOK, "/books/sample", "This book cannot be read", "old.md:5: no rule named")
	s.host().get("/books/Old").sees(http.StatusUnprocessableEntity, "old.md:5: no rule named")
	guest := s.guest()
	bodies := guest.get("/").sees(http.StatusOK, "/books/sample").body +
		guest.get("/books/Old").sees(http.StatusUnprocessableEntity, "until the host mends it").body
	if strings.Contains(bodies, "old.md") {
		t.Error("a guest is shown the faults")
	}
	if strings.Contains(s.host().post("/books/Old/remove", "").sees(http.StatusOK).body, "old.md") {
		t.Error("it cannot be removed")
	}
}
