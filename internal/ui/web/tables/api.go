package tables

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// A route is one of the API's, with what its description says.
type route struct {
	method, path, summary string
	takes, gives          any // values of the bodies' types
	handler               page.Handler
}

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
	failure struct {
		Error string `json:"error"`
		Later []int  `json:"later,omitempty"`
	}
)

const apiRoot = "/api/v1"

func (p *Pages) routes() []route {
	const get, post, put = http.MethodGet, http.MethodPost, http.MethodPut
	return []route{
		{post, "/tables", "Make a table. For the host; the token is the referee's.", newTable{}, madeTable{}, p.hostOnly(p.apiCreate)},
		{post, "/tables/import", "Make a table from an export. For the host.", table.Export{}, madeTable{}, p.hostOnly(p.apiImport)},
		{post, "/tables/{id}/seats", "Take a seat, by invitation.", newSeat{}, madeSeat{}, p.apiJoin},
		{get, "/tables/{id}", "The table as the seat may see it.", nil, table.View{}, p.bearer(apiView)},
		{post, "/tables/{id}/commands", "Carry out a command. A repeated Idempotency-Key gets the first answer.", table.Command{}, doneStep{}, p.bearer(apiCommand)},
		{get, "/tables/{id}/log", "The entries after a number, oldest first.", nil, logPage{}, p.bearer(apiLog)},
		{get, "/tables/{id}/events", "Each new entry as a server-sent event, resumed by Last-Event-ID.", nil, nil, p.bearer(p.stream)},
		{get, "/tables/{id}/export", "The whole table. For the referee.", nil, table.Export{}, p.bearer(export)},
		{put, "/tables/{id}/pack", "Give the table a pack; an empty text restores the built-in one. For the referee.", table.Pack{}, struct{}{}, p.bearer(apiPack)},
		{post, "/tables/{id}/links", "Make a one-time link to a seat. For the referee.", wantedLink{}, madeLink{}, p.bearer(p.apiLink)},
	}
}

func (p *Pages) registerAPI(mux *http.ServeMux) {
	for _, route := range p.routes() {
		mux.Handle(route.method+" "+apiRoot+route.path, asJSON(route.handler))
	}
	mux.Handle("GET "+apiRoot+"/openapi.json", asJSON(func(w http.ResponseWriter, _ *http.Request) error { return answer(w, http.StatusOK, p.describe()) }))
	mux.Handle("/api/", asJSON(func(http.ResponseWriter, *http.Request) error {
		return refusal.New(refusal.NotFound, "there is no such route; see %s/openapi.json", apiRoot)
	}))
}

func asJSON(handler page.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handler(w, r); err != nil && r.Context().Err() == nil {
			status, message := page.Explain(explain(err))
			later, _ := errors.AsType[table.Entangled](err)
			_ = answer(w, status, failure{Error: message, Later: later})
		}
	}
}

func answer(w http.ResponseWriter, status int, body any) error {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
	return nil
}

func read[T any](r *http.Request) (body T, err error) {
	data, err := io.ReadAll(r.Body)
	if err == nil && json.Unmarshal(data, &body) != nil {
		example, _ := json.Marshal(body)
		err = refusal.New(refusal.Malformed, "the body must be JSON with the keys of %s", example)
	}
	return body, err
}

func (p *Pages) bearer(next seatedHandler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		place, err := p.Hall.Sit(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		if err != nil {
			return err
		}
		if place.ID != r.PathValue("id") {
			return refusal.New(refusal.Unauthorized, "that token is for another table")
		}
		return next(w, r, place)
	}
}

func made(w http.ResponseWriter, t *table.Table, secret string) error {
	view, err := refereeAt(t).View()
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, madeTable{t.ID, secret, view.Invite})
}

func (p *Pages) apiCreate(w http.ResponseWriter, r *http.Request) error {
	body, err := read[newTable](r)
	if err != nil {
		return err
	}
	t, secret, err := p.Hall.Create(r.Context(), body.Rules, body.Name)
	if err != nil {
		return err
	}
	return made(w, t, secret)
}

func (p *Pages) apiImport(w http.ResponseWriter, r *http.Request) error {
	t, secret, err := p.Hall.Import(r.Context(), r.Body)
	if err != nil {
		return err
	}
	return made(w, t, secret)
}

func (p *Pages) apiJoin(w http.ResponseWriter, r *http.Request) error {
	body, err := read[newSeat](r)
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
	return answer(w, http.StatusOK, madeSeat{secret, place.No})
}

func apiView(w http.ResponseWriter, _ *http.Request, place table.Place) error {
	view, err := place.View()
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, view)
}

func apiCommand(w http.ResponseWriter, r *http.Request, place table.Place) error {
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	request, err := table.FromJSON(data)
	if request.Key = r.Header.Get("Idempotency-Key"); err != nil {
		return err
	}
	seq, err := place.Do(r.Context(), request)
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, doneStep{seq})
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
	return answer(w, http.StatusOK, logPage{entries, more})
}

func apiPack(w http.ResponseWriter, r *http.Request, place table.Place) error {
	pack, err := read[table.Pack](r)
	if err == nil {
		err = place.SetPack(r.Context(), pack)
	}
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, struct{}{})
}

func (p *Pages) apiLink(w http.ResponseWriter, r *http.Request, place table.Place) error {
	body, err := read[wantedLink](r)
	if err != nil {
		return err
	}
	secret, err := place.Link(r.Context(), body.Seat)
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, madeLink{p.linkTo(r, "/rejoin/"+secret).URL})
}
