package tables

import (
	"errors"
	"fmt"
	"html"
	"html/template"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/token"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// A Page is what every page of a table has. It holds only what its seat may see.
type Page struct {
	page.Frame
	table.View
	Game       *table.Game
	Path       string
	Action     string   // where forms are sent
	As         scene.ID // the character whose sheet was asked for
	Query      url.Values
	Invitation Link
	Entangled  int // the step that can be undone only with later ones
	Before     int // where the earlier part of the log starts
}

// AnyAction stands for [Page.Action] in a remembered part, since that is new on every page. No user's text can hold it.
var AnyAction = "/" + token.ID() + token.ID()

// AnyAction gives the variable of that name to a template.
func (Page) AnyAction() string { return AnyAction }

// Addressed gives a part's forms this page's action.
func (p Page) Addressed(part template.HTML) template.HTML {
	return template.HTML(strings.ReplaceAll(string(part), AnyAction, html.EscapeString(p.Action))) //nolint:gosec // both are escaped
}

// shownEntries is how much of the log a table's own page has.
const shownEntries = 20

// Recent gives the log, the newest first.
func (p Page) Recent() []table.Entry {
	entries := slices.Clone(p.Log)
	if slices.Reverse(entries); p.Query.Get("page") == "log" {
		return entries
	}
	return entries[:min(len(entries), shownEntries)]
}

func (p *Pages) show(w http.ResponseWriter, r *http.Request, place table.Place) error {
	return p.draw(w, r, place, nil)
}

// draw draws the page that the address asks for, with the reason that a request was refused, if one was.
func (p *Pages) draw(w http.ResponseWriter, r *http.Request, place table.Place, refused error) (err error) {
	query, status := r.URL.Query(), http.StatusOK
	data := Page{Game: place.Game(), Path: Path(place), Query: query}
	if data.View, err = place.View(); err != nil {
		return err
	}
	query.Set("key", token.ID())
	as, _ := strconv.Atoi(query.Get("as"))
	data.Frame, data.Action, data.As = page.Frame{Title: data.Name, Style: "table"}, data.Path+"?"+query.Encode(), scene.ID(as)
	data.Invitation = p.linkTo(r, "/join/"+data.ID+"/"+data.Invite)
	if refused != nil {
		status, data.Error = page.Explain(refused)
	}
	if _, entangled := errors.AsType[table.Entangled](refused); entangled {
		data.Entangled, _ = strconv.Atoi(r.PostForm.Get("seq"))
	}
	name := query.Get("page")
	switch {
	case name == "log":
		before, err := strconv.Atoi(query.Get("before"))
		if err != nil {
			before = math.MaxInt32
		}
		if data.Log, data.Before, err = place.Earlier(r.Context(), before); err != nil {
			return err
		}
	case name != "print" && (name != "settings" || !data.Me.Referee()):
		name = "seat"
	}
	screen := p.screens[data.Rules]
	return screen.templates.Render(w, status, name, screen.view(data))
}

// act carries out a form. Its button's value holds more of the command, as a query.
func (p *Pages) act(w http.ResponseWriter, r *http.Request, place table.Place) error {
	if err := page.ParseForm(r); err != nil {
		return err
	}
	more, _ := url.ParseQuery(r.PostForm.Get("do")) // what it cannot read is then missing
	maps.Copy(r.PostForm, more)
	request, err := table.FromForm(r.PostForm)
	query := r.URL.Query()
	if query.Has("key") {
		request.Key = query.Get("key") + r.PostForm.Encode() // the same tap on the same page
	}
	if err == nil {
		_, err = place.Do(r.Context(), request)
	}
	if err != nil {
		return p.draw(w, r, place, err)
	}
	query.Del("key")
	return page.SeeOther(w, r, (&url.URL{Path: Path(place), RawQuery: query.Encode()}).String())
}

func (p *Pages) uploadPack(w http.ResponseWriter, r *http.Request, place table.Place) error {
	var pack table.Pack
	files, err := page.Uploads(r)
	for name, data := range files {
		pack, err = packOf(name, data)
	}
	if err == nil {
		err = place.SetPack(r.Context(), pack)
	}
	if err != nil {
		r.URL.RawQuery = "page=settings"
		return p.draw(w, r, place, err)
	}
	return page.SeeOther(w, r, Path(place)+"?page=settings")
}

func packOf(name string, data []byte) (table.Pack, error) {
	text, err := source.Decode(data)
	if err == nil && text == "" {
		err = errors.New("the file is empty")
	}
	if err != nil {
		return table.Pack{}, refusal.New(refusal.Invalid, "%s: %v", name, err)
	}
	return table.Pack{File: name, Text: text}, nil
}

func export(w http.ResponseWriter, r *http.Request, place table.Place) error {
	file, err := place.Export(r.Context())
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=table-%s.json", place.ID))
	return answer(w, http.StatusOK, file)
}

func (p *Pages) summary(w http.ResponseWriter, r *http.Request) error {
	screen, ok := p.screens[r.PathValue("game")]
	if !ok {
		return refusal.New(refusal.NotFound, "there is no such game")
	}
	return screen.templates.Render(w, http.StatusOK, "rules", page.Frame{Title: screen.game.Title + " in short", Style: "table"})
}
