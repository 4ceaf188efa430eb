package tables

// The pages of a seat, and the forms that are sent from them.

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

func (p *Pages) show(w http.ResponseWriter, r *http.Request, place table.Place) error {
	return p.draw(w, r, place, nil)
}

// draw draws the page that the address asks for, with the reason that a request was refused, if one was.
func (p *Pages) draw(w http.ResponseWriter, r *http.Request, place table.Place, refused error) error {
	return p.drawWith(w, r, pageRequest{place: place}, refused)
}

// drawWith is draw for a request of which more than its place is known.
func (p *Pages) drawWith(w http.ResponseWriter, r *http.Request, request pageRequest, refused error) error {
	request.query = r.URL.Query()
	request.server = p.linkTo(r, "")
	status := http.StatusOK
	if refused != nil {
		status, request.refusal = page.Explain(refused)
	}
	if _, blocked := errors.AsType[table.DependentSteps](refused); blocked {
		request.blockedUndo = numberOr(r.PostForm.Get("seq"), 0)
	}
	if _, asks := errors.AsType[scene.Question](refused); asks {
		request.resend = withoutCare(r.PostForm)
	}
	screen := p.screens[request.place.Table.Game().ID]
	data, err := screen.data(r.Context(), request)
	if err != nil {
		return err
	}
	return screen.templates.Render(w, status, templateName(request), data)
}

// withoutCare gives a form's command as a button's value, without the flag that made the rules ask first.
func withoutCare(form url.Values) string {
	form = maps.Clone(form)
	form.Del("careful")
	form.Del("do")
	return form.Encode()
}

// templateName gives the page that was asked for, or the seat's own if there is no such page for it.
func templateName(request pageRequest) string {
	name := request.query.Get("page")
	isReferee := request.place.No == table.RefereeSeat
	isForAll := slices.Contains([]string{"log", "print", "campaign"}, name)
	isForReferee := slices.Contains([]string{"settings", "homebrew", "pictures", "tables"}, name)
	if isForAll || isForReferee && isReferee {
		return name
	}
	return "seat"
}

// act carries out a form.
func (p *Pages) act(w http.ResponseWriter, r *http.Request, place table.Place) error {
	if err := page.ParseForm(r); err != nil {
		return err
	}
	request, err := postedCommand(r)
	if err != nil {
		return p.draw(w, r, place, err)
	}
	if _, err := place.Do(r.Context(), request); err != nil {
		return p.draw(w, r, place, err)
	}
	return page.SeeOther(w, r, pageAddress(place, r.URL.Query()))
}

// pageAddress gives the address of the page from which a form with that query was sent.
func pageAddress(place table.Place, query url.Values) string {
	query = maps.Clone(query)
	query.Del("key")
	address := url.URL{Path: seatPath(place), RawQuery: query.Encode()}
	return address.String()
}

// postedCommand reads a form that is parsed. Each control named "do", such as its button, holds more of the command as
// a query. This adds those to r.PostForm, and a later one wins.
func postedCommand(r *http.Request) (table.Request, error) {
	for _, query := range r.PostForm["do"] {
		more, _ := url.ParseQuery(query) // what it cannot read is then missing
		maps.Copy(r.PostForm, more)
	}
	request, err := table.FromForm(r.PostForm)
	if err != nil {
		return table.Request{}, err
	}
	query := r.URL.Query()
	if query.Has("key") {
		request.Key = query.Get("key") + r.PostForm.Encode() // the same form, sent from the same page
	}
	return request, nil
}

// uploadPack puts one pack, or none, in the place of all that were uploaded.
func (p *Pages) uploadPack(w http.ResponseWriter, r *http.Request, place table.Place) error {
	if err := place.RefereeOnly(); err != nil {
		return p.draw(w, r, place, err)
	}
	pack, err := uploadedPack(r)
	if err == nil {
		err = place.SetBundle(r.Context(), pack)
	}
	if err != nil {
		r.URL.RawQuery = "page=settings"
		return p.draw(w, r, place, err)
	}
	return page.SeeOther(w, r, seatPath(place)+"?page=settings")
}

func export(w http.ResponseWriter, r *http.Request, place table.Place) error {
	file, err := place.Export(r.Context())
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=table-%s.json", place.Table.ID))
	return writeJSON(w, http.StatusOK, file)
}

// summary shows a game's rules in short.
func (p *Pages) summary(w http.ResponseWriter, r *http.Request) error {
	screen, ok := p.screens[r.PathValue("game")]
	if !ok {
		return refusal.New(refusal.NotFound, "there is no such game")
	}
	return screen.templates.Render(w, http.StatusOK, "rules", struct {
		page.Frame
		Back string
	}{page.Frame{Title: screen.game.Title + " in short", Style: "table"}, cameFrom(r)})
}

// cameFrom gives the table or the invitation whose link was followed, or else the library.
func cameFrom(r *http.Request) string {
	from, err := url.Parse(r.Referer())
	if err != nil || !strings.HasPrefix(from.Path, "/tables/") && !strings.HasPrefix(from.Path, "/join/") {
		return "/"
	}
	return from.RequestURI()
}
