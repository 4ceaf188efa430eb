package web

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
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
	body := fmt.Sprintf(`{"invite":%q,"name":%q}`, s.invite, name)
	player := s.site.seated(s.site.guest().postJSON(s.base+"/seats", body))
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

func (s seat) putPack(text string) *visitor {
	body, _ := json.Marshal(table.Pack{File: "p.yaml", Text: text})
	return s.send(http.MethodPut, s.base+"/pack", "", bytes.NewReader(body))
}

// linkTo gives the path of a one-time link to a seat.
func (s seat) linkTo(no int) string {
	link := decode[struct{ URL string }](s.postJSON(s.base+"/links", fmt.Sprintf(`{"seat":%d}`, no)))
	return strings.TrimPrefix(link.URL, s.site.url)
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
	first := ann.do(roll)
	again := ann.do(roll)
	other := referee.do(roll)
	if again != first || other != first+1 {
		t.Errorf("got steps %d, %d and %d", first, again, other)
	}
}

func TestAStreamResumesSkipsSecretsAndEndsWithItsSeat(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann := referee.join("Ann")
	referee.do(`{"type":"roll","expr":"d6","label":"hidden","secret":true}`)
	for i := range 70 { // more than is kept in memory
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

func TestARefusedUndoListsTheLaterSteps(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann := referee.do(`{"type":"create","dice":[6,6,6]}`) * 1000
	first := referee.do(`{"type":"hp","who":%d,"change":-1}`, ann)
	second := referee.do(`{"type":"hp","who":%d,"change":-1}`, ann)
	referee.try(`{"type":"undo","seq":%d}`, first).sees(http.StatusConflict, fmt.Sprintf(`"later":[%d]`, second))

	browser := referee.site.guest().post(referee.linkTo(1), "")
	path := browser.path
	browser.post(path, fmt.Sprintf("type=undo&seq=%d", first))
	browser.sees(http.StatusConflict, "Undo them all", fmt.Sprintf("later=true&seq=%d&type=undo", first))
	browser.post(path, fmt.Sprintf("type=undo&seq=%d&later=true", first)).sees(http.StatusOK, "Undone:")
	referee.get(referee.base).sees(http.StatusOK, `"hp":8`)
}

func TestATableExportsWithoutTokensAndImportsWhole(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("glog")
	ann := referee.join("Ann")
	referee.putPack("format: 1\nmonsters: {Imp: {hp: 3}}").sees(http.StatusOK)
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
	half := file[:len(file)/2]
	s.host().postJSON("/api/v1/tables/import", half).sees(http.StatusUnprocessableEntity, "not a whole export")
}

func TestTheLogsJSONHasSpareDiceButNotThoseOfASecretRoll(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann, bob := referee.join("Ann"), referee.join("Bob")
	ann.do(`{"type":"roll","expr":"2d6","dice":[1,2,5,19]}`)
	ann.do(`{"type":"roll","expr":"d6","dice":[1,17],"secret":true}`)
	referee.get(referee.base+"/log").sees(http.StatusOK, `"spare":[5,19]`, `"spare":[17]`)
	log := bob.get(bob.base+"/log").sees(http.StatusOK, `"spare":[5,19]`).body
	if strings.Contains(log, "[17]") {
		t.Errorf("a secret roll's dice are in %s", log)
	}
}

func TestRefusalsHaveTheirStatusAndChangeNothing(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("quill")
	ann, bob := referee.join("Ann"), referee.join("Bob")
	who := ann.do(`{"type":"create","calling":"Roof Runner"}`) * 1000
	before := referee.get(referee.base).body

	ann.try(`{"type":"rol"}`).sees(http.StatusUnprocessableEntity, "did you mean roll?")
	ann.try(`[`).sees(http.StatusUnprocessableEntity, "a JSON object")
	bob.try(`{"type":"health","who":%d,"change":-1}`, who).sees(http.StatusForbidden, "not yours")
	bob.try(`{"type":"refresh"}`).sees(http.StatusForbidden, "only the Game Master")
	referee.putPack("format: 1\nhelth: 3\nstarting dice: [d7]")
	referee.sees(http.StatusUnprocessableEntity, "p.yaml:2:", "did you mean health?", "p.yaml:3: a d7")
	referee.postJSON(referee.base+"/links", `[]`).sees(http.StatusBadRequest, "the body must be JSON")
	referee.get(referee.base+"/log?after=x").sees(http.StatusBadRequest, "the number of an entry")
	referee.get("/api/v1/nothing").sees(http.StatusNotFound, "no such route")
	s.newTable("quill").get(referee.base).sees(http.StatusUnauthorized, "for another table")
	s.guest().postJSON("/api/v1/tables/gone/seats", `{}`).sees(http.StatusNotFound, "no such table")
	s.guest().postJSON("/api/v1/tables", `{"rules":"glog","name":"Mine"}`).sees(http.StatusForbidden)
	if referee.get(referee.base).body != before {
		t.Error("a refused command changed the table")
	}
}

func TestInvitationsCanBeRenewedAndLinksWorkOnce(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("glog")
	referee.join("Ann").postJSON(referee.base+"/links", `{"seat":1}`).sees(http.StatusForbidden)
	link := referee.linkTo(2)
	s.guest().get(link).post(link, "").sees(http.StatusOK, "A new character")
	s.guest().post(link, "").sees(http.StatusUnauthorized)
	referee.do(`{"type":"renew-invitation"}`)
	late := fmt.Sprintf(`{"invite":%q,"name":"Late"}`, referee.invite)
	s.guest().postJSON(referee.base+"/seats", late).sees(http.StatusForbidden)
}

func TestTheAPIDescribesEveryCommand(t *testing.T) {
	s := newSite(t)
	type schema struct{ Properties map[string]json.RawMessage }
	described := decode[struct {
		Paths      map[string]any
		Components struct{ Schemas map[string]schema }
	}](s.guest().get("/api/v1/openapi.json"))
	if described.Paths["/api/v1/tables/{id}/commands"] == nil {
		t.Error("the route of commands is not described")
	}
	schemas := described.Components.Schemas
	for _, game := range s.tables.Hall.Games() {
		seen := map[string]bool{}
		for _, command := range game.Commands {
			name := game.ID + "." + command.Type
			if command.Common {
				name = command.Type
			}
			if schemas[name].Properties == nil || seen[command.Type] {
				t.Errorf("%s is not described, or its game has two of that type", name)
			}
			seen[command.Type] = true
		}
	}
	for _, test := range []struct{ command, argument, want string }{
		{"roll", "secret", `{"description":"Only the sender and the referee see it.","type":"boolean"}`},
		{"roll", "label", `{"maxLength":120,"type":"string"}`},
		{"glog.loot", "count", `{"maximum":60,"minimum":1,"type":"integer"}`},
		{"glog.scar", "in", `{"enum":["inventory","psyche"],"type":"string"}`},
		{"glog.cast", "targets", `{"items":{"maximum":1125899906842624,"minimum":0,"type":"integer"},"type":"array"}`},
		{"quill.bring", "defence", `{"maxLength":9999,"type":"string"}`},
	} {
		got := string(schemas[test.command].Properties[test.argument])
		if got != test.want {
			t.Errorf("%s of %s is %s, want %s", test.argument, test.command, got, test.want)
		}
	}
}

func TestAFormThatIsSentTwiceFromOnePageActsOnce(t *testing.T) {
	referee := newSite(t).newTable("glog")
	browser := referee.site.guest().post(referee.linkTo(1), "")
	path := browser.path
	for _, page := range []string{"first", "first", "second"} {
		browser.post(path+"?key="+page, "text=Hello&do=type%3Dsay").sees(http.StatusOK, "Hello")
	}
	var types []string
	for _, entry := range referee.log() {
		types = append(types, entry.Type)
	}
	if got := strings.Join(types, " "); got != "open say say" {
		t.Errorf("the log has %s", got)
	}
}

func TestAPackIsUploadedAndTakenAwayInTheSettings(t *testing.T) {
	referee := newSite(t).newTable("glog")
	browser := referee.site.guest().post(referee.linkTo(1), "")
	path := browser.path + "/pack"
	browser.upload(path, map[string]string{"p.yaml": ""})
	browser.sees(http.StatusUnprocessableEntity, "p.yaml: the file is empty")
	browser.upload(path, map[string]string{"p.yaml": "format: 1"}).sees(http.StatusOK, "uses <b>p.yaml</b>")
	browser.upload(path, nil).sees(http.StatusOK, "uses the built-in pack")
}

func TestWhatIsTooLargeTooDeepOrTooManyIsRefused(t *testing.T) {
	referee := newSite(t).newTable("glog")
	ann := referee.join("Ann")
	ann.try(`{"type":"say","text":%q}`, strings.Repeat("a", maxForm))
	ann.sees(http.StatusRequestEntityTooLarge, "limit of 1 MB")
	ann.try(`{"type":"say","text":%s}`, strings.Repeat("[", 100_000)).sees(http.StatusUnprocessableEntity)
	ann.try(`{"type":"roll","expr":"999999d999999"}`).sees(http.StatusUnprocessableEntity)
	referee.putPack("format: 1\nnames: " + strings.Repeat("[", 100_000))
	referee.sees(http.StatusUnprocessableEntity, "p.yaml:2")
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
			r := httptest.NewRequestWithContext(t.Context(), method, "http://localhost"+path, strings.NewReader(body))
			r.RemoteAddr = "127.0.0.1:1"
			r.Header.Set("Authorization", "Bearer "+made.Token)
			r.Header.Set("Cookie", "rollbook-seat-"+made.ID+"-1="+made.Token)
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, r)
			if w.Code >= 500 {
				t.Fatalf("%s: %s", path, w.Body)
			}
			return w.Body.Bytes()
		}
		const export = `{"format":1,"rules":%q,"name":"T","seq":1,
			"seats":[{"no":1,"name":"R"}],"entries":[{"seq":1}],"state":%s}`
		answer := send(http.MethodPost, "/api/v1/tables/import", fmt.Sprintf(export, game, state))
		_ = json.Unmarshal(answer, &made) // a refusal has no id
		if made.ID == "" {
			return
		}
		send(http.MethodGet, "/tables/"+made.ID+"/1", "")
		send(http.MethodPost, "/api/v1/tables/"+made.ID+"/commands", command)
		send(http.MethodGet, "/tables/"+made.ID+"/1?as=5000", "")
		send(http.MethodPost, "/tables/"+made.ID+"/delete", "")
	})
}
