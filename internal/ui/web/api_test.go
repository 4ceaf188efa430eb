package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// A seat calls the API with its token.
type seat struct {
	*visitor
	base, invite string
}

func decode[T any](v *visitor) (body T) {
	v.site.t.Helper()
	if err := json.Unmarshal([]byte(v.sees(http.StatusOK).body), &body); err != nil {
		v.site.t.Fatal(err)
	}
	return body
}

func (v *visitor) postJSON(path, body string) *visitor {
	return v.send(http.MethodPost, path, "application/json", strings.NewReader(body))
}

func (s *site) seated(answer *visitor) seat {
	made := decode[struct{ ID, Token, Invite string }](answer)
	v := s.guest()
	v.header.Set("Authorization", "Bearer "+made.Token)
	return seat{v, "/api/v1/tables/" + made.ID, made.Invite}
}

func (s *site) newTable(rules string) seat {
	return s.seated(s.host().postJSON("/api/v1/tables", `{"rules":"`+rules+`","name":"Test"}`))
}

func (s seat) join(name string) seat {
	player := s.site.seated(s.site.guest().postJSON(s.base+"/seats", fmt.Sprintf(`{"invite":%q,"name":%q}`, s.invite, name)))
	player.base = s.base
	return player
}

func (s seat) try(format string, args ...any) *visitor {
	return s.postJSON(s.base+"/commands", fmt.Sprintf(format, args...))
}

func (s seat) do(format string, args ...any) int {
	s.site.t.Helper()
	return decode[struct{ Seq int }](s.try(format, args...)).Seq
}

func (s seat) log() []table.Entry {
	return decode[struct{ Entries []table.Entry }](s.get(s.base + "/log")).Entries
}

func (s seat) events(lastID string) *bufio.Scanner {
	request, _ := http.NewRequestWithContext(s.site.t.Context(), http.MethodGet, s.site.url+s.base+"/events", nil)
	request.Header = s.header.Clone()
	request.Header.Set("Last-Event-ID", lastID)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.site.t.Fatal(err)
	}
	s.site.t.Cleanup(func() { _ = response.Body.Close() })
	return bufio.NewScanner(response.Body)
}

func nextEvent(stream *bufio.Scanner) string {
	for stream.Scan() {
		if data, ok := strings.CutPrefix(stream.Text(), "data: "); ok {
			return data
		}
	}
	return ""
}

func TestARetriedCommandActsOnceAndKeysBelongToSeats(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann := referee.join("Ann")
	referee.header.Set("Idempotency-Key", "k")
	ann.header.Set("Idempotency-Key", "k")
	const roll = `{"type":"roll","expr":"2d6"}`
	if a, b, c := ann.do(roll), ann.do(roll), referee.do(roll); a != b || c != a+1 {
		t.Errorf("got steps %d, %d and %d", a, b, c)
	}
}

func TestPeopleActingAtOnceLoseNothing(t *testing.T) {
	referee := newSite(t).newTable("quill")
	who := referee.do(`{"type":"create"}`) * 1000
	var all sync.WaitGroup
	for range 20 {
		twin := seat{referee.site.guest(), referee.base, ""}
		twin.header = referee.header.Clone()
		all.Go(func() { twin.try(`{"type":"award","who":%d,"points":1}`, who) })
	}
	all.Wait()
	referee.get(referee.base).sees(http.StatusOK, `"points":23`)
}

func TestAStreamResumesSkipsSecretsAndEndsWithItsSeat(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann := referee.join("Ann")
	referee.do(`{"type":"roll","expr":"d6","label":"hidden","secret":true}`)
	for i := range 70 { // more than is kept at hand
		referee.do(`{"type":"say","text":"word %d"}`, i)
	}
	stream := ann.events("2")
	for i := range 70 {
		if event := nextEvent(stream); !strings.Contains(event, fmt.Sprintf(`"word %d"`, i)) {
			t.Fatalf("event %d is %s", i, event)
		}
	}
	referee.do(`{"type":"remove-seat","seat":2}`)
	if event := nextEvent(stream); event != "" {
		t.Errorf("a removed seat got %s", event)
	}
	ann.get(ann.base).sees(http.StatusUnauthorized)
}

func TestUndoPutsValuesBackAndOffersToTakeLaterStepsToo(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann := referee.do(`{"type":"create","dice":[6,6,6]}`) * 1000
	bob := referee.do(`{"type":"create","dice":[6,6,6]}`) * 1000
	first := referee.do(`{"type":"hp","who":%d,"change":-1}`, ann)
	referee.do(`{"type":"hp","who":%d,"change":-5}`, bob)
	second := referee.do(`{"type":"hp","who":%d,"change":-1}`, ann)
	referee.try(`{"type":"undo","seq":%d}`, first).sees(http.StatusConflict, fmt.Sprintf(`"later":[%d]`, second))
	referee.do(`{"type":"undo","seq":%d,"later":true}`, first)
	referee.get(referee.base).sees(http.StatusOK, `"hp":8`, `"hp":3`)
	referee.try(`{"type":"set","who":%d,"hp":9}`, ann).sees(http.StatusUnprocessableEntity, "HP can be 8, but not 9")
	referee.try(`{"type":"undo","seq":%d}`, second).sees(http.StatusUnprocessableEntity, "undone already")
	if e := referee.log()[first-1]; !e.Undone || len(e.Lines) == 0 {
		t.Errorf("the step is not on record: %+v", e)
	}
}

func TestATableExportsWithoutTokensAndImportsWhole(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("glog")
	ann := referee.join("Ann")
	referee.send(http.MethodPut, referee.base+"/pack", "", strings.NewReader(`{"file":"p.yaml","text":"format: 1\nmonsters: {Imp: {hp: 3}}"}`)).sees(http.StatusOK)
	referee.do(`{"type":"undo","seq":%d}`, ann.do(`{"type":"create"}`))
	referee.do(`{"type":"notes","text":"The butler."}`)
	ann.get(ann.base + "/export").sees(http.StatusForbidden)
	file := referee.get(referee.base+"/export").sees(http.StatusOK, "The butler.").body
	if strings.Contains(file, referee.invite) {
		t.Error("the export holds the invitation")
	}
	twin := s.seated(s.host().postJSON("/api/v1/tables/import", "\ufeff"+file))
	if again := twin.get(twin.base + "/export").body; again != file {
		t.Errorf("exported:\n%s\nand then:\n%s", file, again)
	}
	twin.do(`{"type":"summon","monster":"Imp"}`)
	s.host().get("/").sees(http.StatusOK, "Delete Test (2) for good", "Step 7 ·", "Delete Test for good", "Step 6 ·")
	s.host().postJSON("/api/v1/tables/import", file[:len(file)/2]).sees(http.StatusUnprocessableEntity, "not a whole export")
}

func TestRealDiceThatNoRollNeedsStayOnRecord(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann, bob := referee.join("Ann"), referee.join("Bob")
	ann.do(`{"type":"roll","expr":"2d6","dice":[1,2,5,19]}`)
	ann.do(`{"type":"roll","expr":"d6","dice":[1,17],"secret":true}`)
	referee.get(referee.base+"/log").sees(http.StatusOK, `"spare":[5,19]`, `"spare":[17]`)
	if log := bob.get(bob.base+"/log").sees(http.StatusOK, `"spare":[5,19]`).body; strings.Contains(log, "[17]") {
		t.Errorf("a secret roll's dice are in %s", log)
	}
	ann.try(`{"type":"roll","expr":"d6","dice":[1%s]}`, strings.Repeat(",1", 1000)).sees(http.StatusUnprocessableEntity, "at most 1000 real dice")
}

func TestBadCommandsSayWhyAndChangeNothing(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("quill")
	ann, bob := referee.join("Ann"), referee.join("Bob")
	who := ann.do(`{"type":"create","calling":"Roof Runner"}`) * 1000
	challenge := referee.do(`{"type":"challenge","trait":"Agility","die":"d20"}`) * 1000
	before := referee.get(referee.base).body
	for command, want := range map[string]string{
		`{"type":"rol"}`: "did you mean roll?", `{"type":"roll","exp":"d6"}`: "expr is missing", `{"type":"roll","expr":"d6","lable":"x"}`: "did you mean label?",
		`{"type":"roll","expr":"d6","dice":[7]}`: "is a d6, which cannot show 7", `[`: "a JSON object",
		fmt.Sprintf(`{"type":"answer","challenge":%d,"down":4}`, challenge): "that takes 4 Adventure Points",
		fmt.Sprintf(`{"type":"answer","challenge":%d,"up":2}`, challenge):   "no die goes above d20",
	} {
		ann.try("%s", command).sees(http.StatusUnprocessableEntity, want)
	}
	referee.try(`{"type":"challenge","trait":"Agility","die":"d7"}`).sees(http.StatusUnprocessableEntity, "a d7 is not on the ladder")
	bob.try(`{"type":"health","who":%d,"change":-1}`, who).sees(http.StatusForbidden, "not yours")
	bob.try(`{"type":"refresh"}`).sees(http.StatusForbidden, "only the Game Master")
	referee.send(http.MethodPut, referee.base+"/pack", "", strings.NewReader(`{"file":"p.yaml","text":"format: 1\nhelth: 3\nstarting dice: [d7]"}`))
	referee.sees(http.StatusUnprocessableEntity, "p.yaml:2:", "did you mean health?", "p.yaml:3: a d7")
	s.guest().postJSON("/api/v1/tables", `{"rules":"glog","name":"Mine"}`).sees(http.StatusForbidden)
	if referee.get(referee.base).body != before {
		t.Error("a refused command changed the table")
	}
}

func TestInvitationsCanBeRenewedAndLinksWorkOnce(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("glog")
	referee.join("Ann").postJSON(referee.base+"/links", `{"seat":1}`).sees(http.StatusForbidden)
	link := strings.TrimPrefix(decode[struct{ URL string }](referee.postJSON(referee.base+"/links", `{"seat":2}`)).URL, s.url)
	s.guest().get(link).post(link, "").sees(http.StatusOK, "A new character")
	s.guest().post(link, "").sees(http.StatusUnauthorized)
	referee.do(`{"type":"renew-invitation"}`)
	s.guest().postJSON(referee.base+"/seats", `{"invite":"`+referee.invite+`","name":"Late"}`).sees(http.StatusForbidden)
}

func TestTheAPIDescribesEveryCommand(t *testing.T) {
	s := newSite(t)
	described := decode[struct {
		Paths      map[string]any
		Components struct{ Schemas map[string]any }
	}](s.guest().get("/api/v1/openapi.json"))
	for _, game := range s.tables.Hall.Games() {
		for _, c := range game.Commands {
			if described.Components.Schemas[game.ID+"."+c.Type] == nil || table.IsCommon(c) {
				t.Errorf("%s's %s is not described", game.ID, c.Type)
			}
		}
	}
	if described.Paths["/api/v1/tables/{id}/commands"] == nil || described.Components.Schemas["roll"] == nil {
		t.Error("the common part is not described")
	}
}

func TestWhatIsTooLargeTooDeepOrTooManyIsRefused(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann := referee.join("Ann")
	ann.try(`{"type":"say","text":%q}`, strings.Repeat("a", maxForm)).sees(http.StatusRequestEntityTooLarge, "limit of 256 kB")
	ann.try(`{"type":"say","text":%s}`, strings.Repeat("[", 100_000)).sees(http.StatusUnprocessableEntity)
	ann.try(`{"type":"roll","expr":"999999d999999"}`).sees(http.StatusUnprocessableEntity)
	pack := fmt.Sprintf(`{"file":"p.yaml","text":"format: 1\nnames: %s"}`, strings.Repeat("[", 100_000))
	referee.send(http.MethodPut, referee.base+"/pack", "", strings.NewReader(pack)).sees(http.StatusUnprocessableEntity, "p.yaml:2")
	for range 100 {
		ann.events("1")
	}
	ann.get(ann.base+"/events").sees(http.StatusTooManyRequests, "more than 100 screens")
	if len(referee.log()) != 2 {
		t.Error("a refused command is in the log")
	}
}

// No export or command, however mangled, may break a page or the server.
func FuzzTables(f *testing.F) {
	for _, game := range []string{"glog", "quill"} {
		var file table.Export
		data, _ := os.ReadFile("../../../testdata/kept/1/" + game + ".json")
		_ = json.Unmarshal(data, &file)
		f.Add(game, string(file.State), `{"type":"roll","expr":"2d6","dice":[1]}`)
		f.Add(game, string(file.State), `{"type":"end-fight"}`)
	}
	db, _ := store.Open(f.Context(), f.TempDir())
	defer db.Close()
	handler := (&Server{Store: db}).Handler()
	f.Fuzz(func(t *testing.T, game, state, command string) {
		var made struct{ ID, Token string }
		send := func(method, path, body string) []byte {
			r, w := httptest.NewRequestWithContext(t.Context(), method, "http://localhost"+path, strings.NewReader(body)), httptest.NewRecorder()
			r.RemoteAddr, r.Header["Authorization"], r.Header["Cookie"] = "127.0.0.1:1", []string{"Bearer " + made.Token}, []string{"rollbook-seat-" + made.ID + "-1=" + made.Token}
			if handler.ServeHTTP(w, r); w.Code >= 500 {
				t.Fatalf("%s: %s", path, w.Body)
			}
			return w.Body.Bytes()
		}
		export := fmt.Sprintf(`{"format":1,"rules":%q,"name":"T","seq":1,"seats":[{"no":1,"name":"R"}],"entries":[{"seq":1}],"state":%s}`, game, state)
		if _ = json.Unmarshal(send(http.MethodPost, "/api/v1/tables/import", export), &made); made.ID != "" {
			send(http.MethodGet, "/tables/"+made.ID+"/1", "")
			send(http.MethodPost, "/api/v1/tables/"+made.ID+"/commands", command)
			send(http.MethodGet, "/tables/"+made.ID+"/1?as=5000", "")
			send(http.MethodPost, "/tables/"+made.ID+"/delete", "")
		}
	})
}
