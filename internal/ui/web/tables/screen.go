package tables

import (
	"context"
	"html"
	"html/template"
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/token"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// A Screen is one game's pages. Its templates define "table", "house-rules", "print" and "summary".
type Screen struct {
	game      *table.Game
	templates page.Templates
	// data gives what the templates draw for a request.
	data func(context.Context, pageRequest) (any, error)
}

// NewScreen makes a screen. view gives its templates their data, which must embed the Page.
func NewScreen[S, P, V any](rules *table.Rules[S, P], templates fs.FS, view func(Page[S, P]) V) Screen {
	data := func(ctx context.Context, request pageRequest) (any, error) {
		p, err := newPage(ctx, rules, request)
		if err != nil {
			return nil, err
		}
		return view(p), nil
	}
	return Screen{game: rules.Game(), templates: page.Parse(files, templates), data: data}
}

// A pageRequest is what is known of a page before its game is asked for the view.
type pageRequest struct {
	place       table.Place
	query       url.Values
	server      Link   // the server's own address
	refusal     string // why the last request was refused, if it was
	blockedUndo int
	resend      string
	form        *entryForm // one that was sent, and comes back
}

// A Page is what every page of a table has, for a game whose state is an S and whose pack is a P. It holds only what
// its seat may see.
type Page[S, P any] struct {
	page.Frame
	table.View[S, P]
	Game        *table.Game
	Path        string
	Address     string   // of this page, which is not that of a refused upload that it answers
	Action      string   // where forms are sent
	As          scene.ID // the character whose sheet was asked for
	Query       url.Values
	Invitation  Link
	BlockedUndo int    // the step that was not undone, as later ones depend on it
	Resend      string // the command that the rules asked about, to send again
	Homebrew    homebrewPage
	logPart
}

func newPage[S, P any](ctx context.Context, rules *table.Rules[S, P], request pageRequest) (Page[S, P], error) {
	view, err := rules.View(request.place)
	if err != nil {
		return Page[S, P]{}, err
	}
	homebrew, err := readHomebrew(&request)
	if err != nil {
		return Page[S, P]{}, err
	}
	query := request.query
	path := seatPath(request.place)
	address := pageAddress(request.place, query)
	query.Set("key", token.ID()) // new on every page, so that a form that is sent twice from one acts once
	invitation := request.server
	invitation.URL += "/join/" + view.ID + "/" + view.Invite
	p := Page[S, P]{
		Frame:       page.Frame{Title: view.Name, Style: "table", Error: request.refusal},
		View:        view,
		Game:        request.place.Table.Game(),
		Path:        path,
		Address:     address,
		Action:      path + "?" + query.Encode(),
		As:          scene.ID(numberOr(query.Get("as"), 0)),
		Query:       query,
		Invitation:  invitation,
		BlockedUndo: request.blockedUndo,
		Resend:      request.resend,
		Homebrew:    homebrew,
	}
	p.logPart, err = readLog(ctx, request, &p.Log)
	return p, err
}

// numberOr reads a whole number, or gives the fallback for anything else.
func numberOr(text string, fallback int) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		return fallback
	}
	return n
}

func (p Page[S, P]) isLog() bool { return p.Query.Get("page") == "log" }

// ActionAt gives the address of another of the seat's routes, with this page's query.
func (p Page[S, P]) ActionAt(route string) string {
	query := maps.Clone(p.Query)
	query.Del("key")
	query.Del("saved")
	return p.Path + "/" + route + "?" + query.Encode()
}

// ActionPlaceholder stands for [Page.Action] in a remembered part, since that is new on every page. No user's text can
// hold it.
var ActionPlaceholder = "/" + token.ID() + token.ID()

// ActionPlaceholder gives the variable of that name to a template.
func (Page[S, P]) ActionPlaceholder() string { return ActionPlaceholder }

// WithAction puts this page's action in place of each placeholder in a part.
func (p Page[S, P]) WithAction(part template.HTML) template.HTML {
	filled := strings.ReplaceAll(string(part), ActionPlaceholder, html.EscapeString(p.Action))
	return template.HTML(filled) //nolint:gosec // both are escaped
}

// shownEntries is how much of the log a table's own page has.
const shownEntries = 20

// Recent gives the log, the newest first.
func (p Page[S, P]) Recent() []table.Entry {
	entries := slices.Clone(p.Log)
	slices.Reverse(entries)
	if p.isLog() {
		return entries
	}
	return entries[:min(len(entries), shownEntries)]
}

// stepsUntilStale is how many later steps make a player's own result old news, outside a fight.
const stepsUntilStale = 5

// OwnLast gives a player's own last step, if it is recent and others have taken steps since. Otherwise it gives nil.
func (p Page[S, P]) OwnLast(inFight bool) *table.Entry {
	recent := p.Recent()
	i := slices.IndexFunc(recent, func(e table.Entry) bool { return e.Seat == p.Me.No })
	if i < 1 || p.Me.Referee() || !inFight && i >= stepsUntilStale {
		return nil
	}
	return &recent[i]
}

// RollsFor reports if the page offers the rolls that wait for a character. A player gets those of their own seat. The
// referee also gets those of the sheet that is open, or everyone's if none is.
func (p Page[S, P]) RollsFor(character scene.ID, seatNo int) bool {
	if seatNo == p.Me.No {
		return true
	}
	return p.Me.Referee() && (p.As == 0 || p.As == character)
}
