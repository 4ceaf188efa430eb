package tables

// The pages on which tables are made and deleted, and on which people get their seats.

import (
	"html/template"
	"io"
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
	var place table.Place
	var secret string
	err := page.EachUpload(r, func(_ string, file io.Reader) (err error) {
		if secret == "" { // only the first file counts
			place, secret, err = p.Hall.Import(r.Context(), file)
		}
		return err
	})
	switch {
	case secret != "": // the table is stored, whatever came after its file
		return p.sendToSeat(w, r, place, secret)
	case err != nil:
		return err
	}
	return refusal.New(refusal.Malformed, "choose the file that a table's Export made")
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
	Game *table.Game // nil if the invitation is not good
	Held []Held      // the seats that the visitor has at this table already
	Name string      // as it was typed
}

// joinPage gives the page of a table's invitation.
func (p *Pages) joinPage(w http.ResponseWriter, r *http.Request, t *table.Table) joinPage {
	return joinPage{
		Frame: page.Frame{Title: t.Name()},
		Game:  t.Game(),
		Held:  slices.DeleteFunc(p.Held(w, r), func(held Held) bool { return held.ID != t.ID }),
	}
}

func (p *Pages) invitation(w http.ResponseWriter, r *http.Request) error {
	t, err := p.invitedTable(r)
	if err != nil {
		return err
	}
	return commonTemplates.Render(w, http.StatusOK, "join", p.joinPage(w, r, t))
}

func (p *Pages) join(w http.ResponseWriter, r *http.Request) error {
	t, err := p.invitedTable(r)
	if err != nil {
		return refuseJoin(w, r, joinPage{Frame: page.Frame{Title: "Take a seat"}}, orNoSuchTable(err))
	}
	place, secret, err := t.Join(r.Context(), r.PathValue("invite"), r.FormValue("name"))
	if err != nil {
		return refuseJoin(w, r, p.joinPage(w, r, t), err)
	}
	return p.sendToSeat(w, r, place, secret)
}

// refuseJoin draws the invitation's page again, with the reason and what was typed.
func refuseJoin(w http.ResponseWriter, r *http.Request, data joinPage, reason error) error {
	status, message := page.ExplainFor(r, reason)
	data.Error = message
	data.Name = r.FormValue("name")
	return commonTemplates.Render(w, status, "join", data)
}

// offerRejoin asks first, since a chat program that previews the link would otherwise use it up.
func (p *Pages) offerRejoin(w http.ResponseWriter, r *http.Request) error {
	p.Held(w, r) // a browser that is about to get a cookie is rid of its dead ones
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
	Link      Link
	Secret    string // the link's
	Seat      table.Seat
	Path      string // of the referee's page
	SignedOut bool   // the seat's earlier browsers have been
}

// link shows the referee a one-time link to a seat.
func (p *Pages) link(w http.ResponseWriter, r *http.Request, place table.Place) error {
	seatNo, _ := strconv.Atoi(r.FormValue("seat")) // Link refuses a 0
	secret, err := place.Link(r.Context(), seatNo)
	if err != nil {
		return err
	}
	return commonTemplates.Render(w, http.StatusOK, "link", p.linkPage(r, place, seatNo, secret))
}

// signOut signs a seat out of every browser but the one that uses its newest link, and shows that link. Unless the form
// comes from that link's page, it makes one first.
func (p *Pages) signOut(w http.ResponseWriter, r *http.Request, place table.Place) (err error) {
	seatNo, _ := strconv.Atoi(r.FormValue("seat")) // Link and SignOut refuse a 0
	secret := r.FormValue("link")
	if secret == "" {
		secret, err = place.Link(r.Context(), seatNo)
		if err != nil {
			return err
		}
	}
	if err := place.SignOut(r.Context(), seatNo, true); err != nil {
		return err
	}
	data := p.linkPage(r, place, seatNo, secret)
	data.SignedOut = true
	return commonTemplates.Render(w, http.StatusOK, "link", data)
}

func (p *Pages) linkPage(r *http.Request, referee table.Place, seatNo int, secret string) linkPage {
	seat := table.Place{Table: referee.Table, No: seatNo}.Seat()
	return linkPage{
		Frame:  page.Frame{Title: "A link for " + seat.Name, Style: "table"},
		Link:   p.linkTo(r, "/rejoin/"+secret),
		Secret: secret,
		Seat:   seat,
		Path:   seatPath(referee),
	}
}
