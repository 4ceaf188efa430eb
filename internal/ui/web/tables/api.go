package tables

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// The bodies of the API's requests and answers.
type (
	newTable struct {
		Rules string `json:"rules"`
		Name  string `json:"name"`
	}
	madeTable struct {
		ID     string `json:"id"`
		Token  string `json:"token"`
		Invite string `json:"invite"`
	}
	newSeat struct {
		Invite string `json:"invite"`
		Name   string `json:"name"`
	}
	madeSeat struct {
		Token string `json:"token"`
		Seat  int    `json:"seat"`
	}
	doneStep struct {
		Seq int `json:"seq"`
	}
	logPage struct {
		Entries []table.Entry `json:"entries"`
		More    bool          `json:"more"`
	}
	wantedLink struct {
		Seat int `json:"seat"`
	}
	madeLink struct {
		URL string `json:"url"`
	}
	wantedSignOut struct {
		Seat       int  `json:"seat"`
		KeepNewest bool `json:"keepNewest"`
	}
	failure struct {
		Error  string       `json:"error"`
		Later  []int        `json:"later,omitempty"`
		Faults table.Faults `json:"faults,omitempty"`
	}
)

const apiRoot = "/api/v1"

// A route is one of the API's, with what its description says.
type route struct {
	method, path, summary string
	takes, gives          any       // values of the bodies' types
	extra                 parameter // one besides those in its path, if it has one
	handler               page.Handler
}

// A parameter is a part of a request outside its body.
type parameter struct {
	name string
	in   string // "path", "query" or "header"
}

// These stand for the bodies that the description cannot read from a Go type.
type (
	anyCommand   struct{}
	serverEvents struct{}
	fileOfType   string // any file of that media type
)

func (p *Pages) routes() []route {
	return slices.Concat(p.tableRoutes(), p.packRoutes(), p.contentRoutes(), p.pictureRoutes(), p.campaignRoutes())
}

func (p *Pages) tableRoutes() []route {
	return []route{
		{
			method:  http.MethodPost,
			path:    "/tables",
			summary: "Make a table. For the host; the token is the referee's.",
			takes:   newTable{},
			gives:   madeTable{},
			handler: p.hostOnly(p.apiCreate),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/import",
			summary: "Make a table from an export. For the host.",
			takes:   table.Export{},
			gives:   madeTable{},
			handler: p.hostOnly(p.apiImport),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/{id}/seats",
			summary: "Take a seat, by invitation.",
			takes:   newSeat{},
			gives:   madeSeat{},
			handler: p.apiJoin,
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}",
			summary: "The table as the seat may see it.",
			gives:   table.View[any, any]{},
			handler: p.byToken(apiView),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/{id}/commands",
			summary: "Carry out a command. A repeated Idempotency-Key gets the first answer.",
			takes:   anyCommand{},
			gives:   doneStep{},
			extra:   parameter{name: "Idempotency-Key", in: "header"},
			handler: p.byToken(apiCommand),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/log",
			summary: "The entries after a number, oldest first.",
			gives:   logPage{},
			extra:   parameter{name: "after", in: "query"},
			handler: p.byToken(apiLog),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/events",
			summary: "Each new entry as a server-sent event, resumed by Last-Event-ID.",
			gives:   serverEvents{},
			extra:   parameter{name: "Last-Event-ID", in: "header"},
			handler: p.byToken(p.stream),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/export",
			summary: "The whole table. For the referee.",
			gives:   table.Export{},
			handler: p.byToken(export),
		},
		{
			method: http.MethodPut,
			path:   "/tables/{id}/pack",
			summary: "Leave the table with this one pack over the built-in one, or with none if its text is empty. " +
				"The table's own pack stays. For the referee.",
			takes:   table.Pack{},
			gives:   struct{}{},
			handler: p.byToken(apiPack),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/{id}/links",
			summary: "Make a one-time link to a seat. For the referee.",
			takes:   wantedLink{},
			gives:   madeLink{},
			handler: p.byToken(p.apiLink),
		},
		{
			method: http.MethodPost,
			path:   "/tables/{id}/sign-out",
			summary: "End a seat's tokens and unused links, except the caller's token. " +
				"With keepNewest its newest link stays good, used or not. For the referee.",
			takes:   wantedSignOut{},
			gives:   struct{}{},
			handler: p.byToken(apiSignOut),
		},
	}
}

func (p *Pages) registerAPI(mux *http.ServeMux) {
	for _, route := range p.routes() {
		mux.Handle(route.method+" "+apiRoot+route.path, errorsAsJSON(refuseMissingTable(route.handler)))
	}
	mux.Handle("GET "+apiRoot+"/openapi.json", errorsAsJSON(p.apiDescription))
	mux.Handle("/api/", errorsAsJSON(apiNotFound))
}

// errorsAsJSON answers a handler's error with a failure, where a page's handler would draw a page.
func errorsAsJSON(handler page.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if err == nil {
			return
		}
		status, message := page.ExplainFor(r, err)
		later, _ := errors.AsType[table.DependentSteps](err)
		faults, _ := errors.AsType[table.Faults](err)
		_ = writeJSON(w, status, failure{Error: message, Later: later, Faults: faults})
	}
}

// writeJSON answers a request. It gives nil, for a handler to return.
func writeJSON(w http.ResponseWriter, status int, body any) error {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
	return nil
}

func readJSON[T any](r *http.Request) (T, error) {
	var body T
	data, err := page.ReadBody(r)
	if err != nil {
		return body, err
	}
	if err := json.Unmarshal(data, &body); err != nil {
		example, _ := json.Marshal(new(T)) // bodies are plain data
		return body, refusal.New(refusal.Malformed, "the body must be JSON with the keys of %s", example)
	}
	return body, nil
}

// byToken finds a caller's place from their bearer token.
func (p *Pages) byToken(next placeHandler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		place, err := p.Hall.Sit(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		if err != nil {
			return err
		}
		if place.Table.ID != r.PathValue("id") {
			return refusal.New(refusal.Unauthorized, "that token is for another table")
		}
		return next(w, r, place)
	}
}

func (p *Pages) apiDescription(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, describeAPI(p.routes(), p.Hall.Games()))
}

func apiNotFound(http.ResponseWriter, *http.Request) error {
	return refusal.New(refusal.NotFound, "there is no such route; see %s/openapi.json", apiRoot)
}

func writeMadeTable(w http.ResponseWriter, referee table.Place, secret string) error {
	invite, err := referee.Invitation()
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, madeTable{ID: referee.Table.ID, Token: secret, Invite: invite})
}

func (p *Pages) apiCreate(w http.ResponseWriter, r *http.Request) error {
	body, err := readJSON[newTable](r)
	if err != nil {
		return err
	}
	referee, secret, err := p.Hall.Create(r.Context(), body.Rules, body.Name)
	if err != nil {
		return err
	}
	return writeMadeTable(w, referee, secret)
}

func (p *Pages) apiImport(w http.ResponseWriter, r *http.Request) error {
	referee, secret, err := p.Hall.Import(r.Context(), page.Body(r.Body))
	if err != nil {
		return err
	}
	return writeMadeTable(w, referee, secret)
}

func (p *Pages) apiJoin(w http.ResponseWriter, r *http.Request) error {
	body, err := readJSON[newSeat](r)
	if err != nil {
		return err
	}
	t, err := p.Hall.Open(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	place, secret, err := t.Join(r.Context(), body.Invite, body.Name)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, madeSeat{Token: secret, Seat: place.No})
}

func apiView(w http.ResponseWriter, _ *http.Request, place table.Place) error {
	view, err := place.AnyView()
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, view)
}

func apiCommand(w http.ResponseWriter, r *http.Request, place table.Place) error {
	data, err := page.ReadBody(r)
	if err != nil {
		return err
	}
	request, err := table.FromJSON(data)
	if err != nil {
		return err
	}
	request.Key = r.Header.Get("Idempotency-Key")
	seq, err := place.Do(r.Context(), request)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, doneStep{Seq: seq})
}

func apiLog(w http.ResponseWriter, r *http.Request, place table.Place) error {
	after, err := strconv.Atoi(cmp.Or(r.FormValue("after"), "0"))
	if err != nil {
		return refusal.New(refusal.Malformed, "after is the number of an entry")
	}
	entries, more, err := place.Log(r.Context(), after)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, logPage{Entries: entries, More: more})
}

func apiPack(w http.ResponseWriter, r *http.Request, place table.Place) error {
	pack, err := readJSON[table.Pack](r)
	if err != nil {
		return err
	}
	if err := place.SetPack(r.Context(), pack); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, struct{}{})
}

func (p *Pages) apiLink(w http.ResponseWriter, r *http.Request, place table.Place) error {
	body, err := readJSON[wantedLink](r)
	if err != nil {
		return err
	}
	secret, err := place.Link(r.Context(), body.Seat)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, madeLink{URL: p.linkTo(r, "/rejoin/"+secret).URL})
}

func apiSignOut(w http.ResponseWriter, r *http.Request, place table.Place) error {
	body, err := readJSON[wantedSignOut](r)
	if err != nil {
		return err
	}
	if err := place.SignOut(r.Context(), body.Seat, body.KeepNewest); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, struct{}{})
}
