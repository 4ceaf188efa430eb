package tables

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

const cookiePrefix = "rollbook-seat-"

// cookieName names the cookie with a seat's token. Each seat has its own, so that one browser can hold several.
func cookieName(tableID, seatNo string) string { return cookiePrefix + tableID + "-" + seatNo }

// seatPath gives the address of a seat's page.
func seatPath(place table.Place) string {
	return fmt.Sprintf("/tables/%s/%d", place.Table.ID, place.No)
}

// sendToSeat gives a browser a seat's token, and sends it to the seat's page.
func (p *Pages) sendToSeat(w http.ResponseWriter, r *http.Request, place table.Place, secret string) error {
	p.site.SetCookie(w, cookieName(place.Table.ID, strconv.Itoa(place.No)), secret)
	return page.SeeOther(w, r, seatPath(place))
}

// byCookie finds a visitor's place from their cookie for the seat that the address names.
func (p *Pages) byCookie(next placeHandler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		secret := ""
		cookie, err := r.Cookie(cookieName(r.PathValue("table"), r.PathValue("seat")))
		if err == nil {
			secret = cookie.Value
		}
		place, err := p.Hall.Sit(r.Context(), secret)
		if err != nil {
			return err
		}
		return next(w, r, place)
	}
}

// A Held is a seat that a browser holds.
type Held struct {
	ID                string // the table's
	Path              string // of the seat's page
	Table, Game, Seat string // their names
	Referee           bool
}

// Held lists the visitor's seats.
func (p *Pages) Held(r *http.Request) []Held {
	var seats []Held
	for _, cookie := range r.Cookies() {
		if !strings.HasPrefix(cookie.Name, cookiePrefix) {
			continue
		}
		place, err := p.Hall.Sit(r.Context(), cookie.Value)
		if err != nil {
			continue // the seat or its table is gone
		}
		seat := place.Seat()
		seats = append(seats, Held{
			ID:      place.Table.ID,
			Path:    seatPath(place),
			Table:   place.Table.Name(),
			Game:    place.Table.Game().Title,
			Seat:    seat.Name,
			Referee: seat.Referee(),
		})
	}
	return seats
}
