package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
)

// cookieAges gives the seconds of life that the last answer gave each cookie whose name starts with a prefix.
func (v *visitor) cookieAges(prefix string) (ages []int) {
	for _, cookie := range (&http.Response{Header: v.answer}).Cookies() {
		if strings.HasPrefix(cookie.Name, prefix) {
			ages = append(ages, cookie.MaxAge)
		}
	}
	return ages
}

func (v *visitor) countSeatCookies() int {
	address, _ := url.Parse(v.site.url)
	isOther := func(c *http.Cookie) bool { return !strings.HasPrefix(c.Name, "rollbook-seat-") }
	return len(slices.DeleteFunc(v.client.Jar.Cookies(address), isOther))
}

// newHost is a guest who has followed a new host link.
func (s *site) newHost() *visitor {
	secret, err := s.Store.NewHostToken(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	return s.guest().get("/host/" + secret)
}

func TestEveryCookieIsRenewedByAPageAndNoneByAFile(t *testing.T) {
	s := newSite(t)
	guest := s.guest().get("/")
	host := s.newHost()
	seatPage := host.post("/tables", "rules=glog&name=Friday").path
	for _, test := range []struct {
		who          *visitor
		path, cookie string
	}{
		{guest, "/", guestCookie},
		{guest, "/books/sample", guestCookie},
		{host, seatPage, hostCookie},
		{host, seatPage, "rollbook-seat-"},
		{host, "/", "rollbook-seat-"},
	} {
		if ages := test.who.get(test.path).cookieAges(test.cookie); !slices.Equal(ages, []int{400 * 86400}) {
			t.Errorf("%s gives %s the lives %v", test.path, test.cookie, ages)
		}
	}
	if ages := host.get("/static/base.css").cookieAges(""); ages != nil {
		t.Errorf("a style sheet sets %d cookies", len(ages))
	}
}

func TestTheHostStaysTheHostUntilSignedOut(t *testing.T) {
	s := newSite(t)
	s.Shared = s.url
	phone := s.newHost()
	for range 60 { // each start makes one
		_, _ = s.Store.NewHostToken(t.Context())
	}
	phone.get("/").sees(http.StatusOK, "Add a book")
	s.guest().post("/host/sign-out", "").sees(http.StatusForbidden)
	s.newHost().post("/host/sign-out", "").sees(http.StatusOK, "No other browser is the host", "Add a book")
	phone.post("/tables", "rules=glog&name=Mine").sees(http.StatusForbidden)
}

func TestDeadSeatsCookiesAreDeletedAndAnotherServersAreLeft(t *testing.T) {
	s, other := newSite(t), newSite(t)
	browser := s.host()
	elsewhere := other.host()
	elsewhere.client = browser.client
	kept := elsewhere.post("/tables", "rules=glog&name=Elsewhere").path
	var tables []string
	for range 25 {
		tables = append(tables, strings.TrimSuffix(browser.post("/tables", "rules=glog&name=Here").path, "/1"))
	}
	if ages := browser.get("/").cookieAges("rollbook-seat-"); len(ages) != 15 {
		t.Errorf("one answer sets %d seats' cookies, want 15", len(ages))
	}
	for _, table := range tables[1:] {
		s.host().post(table+"/delete", "").sees(http.StatusOK)
	}
	s.stop()
	s.start()
	browser.client.CloseIdleConnections()
	if count := browser.get("/").get("/").countSeatCookies(); count != 2 {
		t.Errorf("the browser holds %d seats' cookies, want 2", count)
	}
	elsewhere.get(kept).sees(http.StatusOK)
	browser.get(tables[0] + "/1").sees(http.StatusOK)
}

func TestSigningOutByTheAPIEndsTheSeatsStream(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann := referee.join("Ann")
	stream := ann.events("1")
	nextEvent(stream)
	ann.postJSON(ann.base+"/sign-out", `{"seat":1}`).sees(http.StatusForbidden)
	referee.postJSON(referee.base+"/sign-out", `{"seat":2}`).sees(http.StatusOK)
	if event := nextEvent(stream); event != "" {
		t.Errorf("a seat that is signed out got %s", event)
	}
	ann.get(ann.base).sees(http.StatusUnauthorized)
	referee.get("/api/v1/openapi.json").sees(http.StatusOK, "/api/v1/tables/{id}/sign-out")
}
