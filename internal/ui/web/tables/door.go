package tables

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/qr"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

func refereeAt(t *table.Table) table.Place { return table.Place{Table: t, No: table.RefereeSeat} }

func (p *Pages) create(w http.ResponseWriter, r *http.Request) error {
	t, secret, err := p.Hall.Create(r.Context(), r.FormValue("rules"), r.FormValue("name"))
	if err != nil {
		return err
	}
	return p.seat(w, r, refereeAt(t), secret)
}

func (p *Pages) importFile(w http.ResponseWriter, r *http.Request) error {
	file, _, err := r.FormFile("files")
	if err != nil {
		return refusal.New(refusal.Malformed, "choose a table's export: %v", err)
	}
	defer file.Close()
	t, secret, err := p.Hall.Import(r.Context(), file)
	if err != nil {
		return err
	}
	return p.seat(w, r, refereeAt(t), secret)
}

// open gives the host the referee's seat.
func (p *Pages) open(w http.ResponseWriter, r *http.Request) error {
	t, err := p.Hall.Open(r.Context(), r.PathValue("table"))
	if err != nil {
		return err
	}
	secret, err := t.Issue(r.Context(), table.RefereeSeat, false)
	if err != nil {
		return err
	}
	return p.seat(w, r, refereeAt(t), secret)
}

func (p *Pages) delete(w http.ResponseWriter, r *http.Request) error {
	if err := p.Hall.Delete(r.Context(), r.PathValue("table")); err != nil {
		return err
	}
	return page.SeeOther(w, r, "/")
}

func (p *Pages) invited(r *http.Request) (*table.Table, error) {
	t, err := p.Hall.Open(r.Context(), r.PathValue("table"))
	if err != nil {
		return nil, err
	}
	return t, t.Invites(r.PathValue("invite"))
}

func (p *Pages) invitation(w http.ResponseWriter, r *http.Request) error {
	t, err := p.invited(r)
	if err != nil {
		return err
	}
	return plain.Render(w, http.StatusOK, "join", struct {
		page.Frame
		Game *table.Game
		Held []Held
	}{page.Frame{Title: t.Name()}, t.Game(), slices.DeleteFunc(p.Held(r), func(h Held) bool { return h.ID != t.ID })})
}

func (p *Pages) join(w http.ResponseWriter, r *http.Request) error {
	t, err := p.invited(r)
	if err != nil {
		return err
	}
	place, secret, err := t.Join(r.Context(), r.PathValue("invite"), r.FormValue("name"))
	if err != nil {
		return err
	}
	return p.seat(w, r, place, secret)
}

// offerRejoin asks first, since a chat program that previews the link would otherwise use it up.
func (p *Pages) offerRejoin(w http.ResponseWriter, _ *http.Request) error {
	return plain.Render(w, http.StatusOK, "rejoin", page.Frame{Title: "Back to the table"})
}

func (p *Pages) rejoin(w http.ResponseWriter, r *http.Request) error {
	place, secret, err := p.Hall.Rejoin(r.Context(), r.PathValue("token"))
	if err != nil {
		return err
	}
	return p.seat(w, r, place, secret)
}

// A Link is an address to scan or pass on.
type Link struct {
	URL       string
	Reachable bool
}

// QR draws the link.
func (l Link) QR() any { return qr.SVG(l.URL) }

func (p *Pages) linkTo(r *http.Request, path string) Link {
	address, reachable := p.site.Address(r)
	return Link{address + path, reachable}
}

func (p *Pages) link(w http.ResponseWriter, r *http.Request, place table.Place) error {
	seat, _ := strconv.Atoi(r.FormValue("seat"))
	secret, err := place.Link(r.Context(), seat)
	if err != nil {
		return err
	}
	return plain.Render(w, http.StatusOK, "link", struct {
		page.Frame
		Link Link
		Back string
	}{page.Frame{Title: "A link for " + table.Place{Table: place.Table, No: seat}.Seat().Name, Style: "table"}, p.linkTo(r, "/rejoin/"+secret), Path(place) + "?page=settings"})
}
