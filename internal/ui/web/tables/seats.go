package tables

// The pages on which tables are made and deleted, and on which people get their seats.

import (
	"html/template"
	"net/http"
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/qr"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

func (p *Pages) create(w http.ResponseWriter, r *http.Request) error {
	place, secret, err := p.Hall.Create(r.Context(), r.FormValue("rules"), r.FormValue("name"))
	if err != nil {
		return err
	}
	return p.sendToSeat(w, r, place, secret)
}

func (p *Pages) importFile(w http.ResponseWriter, r *http.Request) error {
	file, _, err := r.FormFile("files")
	if err != nil {
		return refusal.New(refusal.Malformed, "choose a table's export: %v", err)
	}
	defer file.Close()
	place, secret, err := p.Hall.Import(r.Context(), file)
	if err != nil {
		return err
	}
	return p.sendToSeat(w, r, place, secret)
}

// open gives the host the referee's seat.
func (p *Pages) open(w http.ResponseWriter, r *http.Request) error {
	t, err := p.Hall.Open(r.Context(), r.PathValue("table"))
	if err != nil {
		return err
	}
	place, secret, err := t.SitAsReferee(r.Context())
	if err != nil {
		return err
	}
	return p.sendToSeat(w, r, place, secret)
}

func (p *Pages) delete(w http.ResponseWriter, r *http.Request) error {
	if err := p.Hall.Delete(r.Context(), r.PathValue("table")); err != nil {
		return err
	}
	return page.SeeOther(w, r, "/")
}

// invitedTable opens the table that the address names, if the address also has its invitation.
func (p *Pages) invitedTable(r *http.Request) (*table.Table, error) {
	t, err := p.Hall.Open(r.Context(), r.PathValue("table"))
	if err != nil {
		return nil, err
	}
	if err := t.CheckInvitation(r.PathValue("invite")); err != nil {
		return nil, err
	}
	return t, nil
}

type joinPage struct {
	page.Frame
	Game *table.Game
	Held []Held // the seats that the visitor has at this table already
}

func (p *Pages) invitation(w http.ResponseWriter, r *http.Request) error {
	t, err := p.invitedTable(r)
	if err != nil {
		return err
	}
	data := joinPage{
		Frame: page.Frame{Title: t.Name()},
		Game:  t.Game(),
		Held:  slices.DeleteFunc(p.Held(r), func(held Held) bool { return held.ID != t.ID }),
	}
	return commonTemplates.Render(w, http.StatusOK, "join", data)
}

func (p *Pages) join(w http.ResponseWriter, r *http.Request) error {
	t, err := p.invitedTable(r)
	if err != nil {
		return err
	}
	place, secret, err := t.Join(r.Context(), r.PathValue("invite"), r.FormValue("name"))
	if err != nil {
		return err
	}
	return p.sendToSeat(w, r, place, secret)
}

// offerRejoin asks first, since a chat program that previews the link would otherwise use it up.
func (p *Pages) offerRejoin(w http.ResponseWriter, _ *http.Request) error {
	return commonTemplates.Render(w, http.StatusOK, "rejoin", page.Frame{Title: "Back to the table"})
}

func (p *Pages) rejoin(w http.ResponseWriter, r *http.Request) error {
	place, secret, err := p.Hall.Rejoin(r.Context(), r.PathValue("token"))
	if err != nil {
		return err
	}
	return p.sendToSeat(w, r, place, secret)
}

// A Link is an address to scan or pass on.
type Link struct {
	URL       string
	Reachable bool // from other computers
}

// QR draws the link.
func (l Link) QR() template.HTML { return qr.SVG(l.URL) }

func (p *Pages) linkTo(r *http.Request, path string) Link {
	address, reachable := p.site.Address(r)
	return Link{URL: address + path, Reachable: reachable}
}

type linkPage struct {
	page.Frame
	Link Link
	Back string
}

// link shows the referee a one-time link to a seat.
func (p *Pages) link(w http.ResponseWriter, r *http.Request, place table.Place) error {
	seatNo, _ := strconv.Atoi(r.FormValue("seat")) // Link refuses a 0
	secret, err := place.Link(r.Context(), seatNo)
	if err != nil {
		return err
	}
	linked := table.Place{Table: place.Table, No: seatNo}
	data := linkPage{
		Frame: page.Frame{Title: "A link for " + linked.Seat().Name, Style: "table"},
		Link:  p.linkTo(r, "/rejoin/"+secret),
		Back:  seatPath(place) + "?page=settings",
	}
	return commonTemplates.Render(w, http.StatusOK, "link", data)
}
