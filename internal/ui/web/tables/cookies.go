package tables

import (
	"fmt"
	"math/rand/v2"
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
		cookie, err := r.Cookie(cookieName(r.PathValue("table"), r.PathValue("seat")))
		if err != nil {
			cookie = &http.Cookie{} // which seats nobody
		}
		place, err := p.Hall.Sit(r.Context(), cookie.Value)
		if err != nil {
			if p.isDead(r, cookie, err) {
				p.site.SetCookie(w, cookie.Name, "")
			}
			return err
		}
		p.site.SetCookie(w, cookie.Name, cookie.Value) // which gives it its whole life again
		return next(w, r, place)
	}
}

// isDead reports if a cookie that was refused will never be good again. Not every one is: a browser sends its cookies
// to every port of a machine, so it may be another Rollbook's.
func (p *Pages) isDead(r *http.Request, cookie *http.Cookie, refused error) bool {
	tableID, _, _ := strings.Cut(strings.TrimPrefix(cookie.Name, cookiePrefix), "-")
	return p.Hall.IsDead(r.Context(), tableID, refused)
}

// maxCookieChanges is the most seats' cookies that one answer sets, since nginx takes only 4 kB of headers.
const maxCookieChanges = 15

// tidyCookies deletes dead cookies, and renews good ones. If there are too many, each answer takes another few.
func (p *Pages) tidyCookies(w http.ResponseWriter, dead, good []*http.Cookie) {
	dead = dead[:min(len(dead), maxCookieChanges)]
	for _, cookie := range dead {
		p.site.SetCookie(w, cookie.Name, "")
	}
	shuffled := rand.Perm(len(good))
	for _, i := range shuffled[:min(len(good), maxCookieChanges-len(dead))] {
		p.site.SetCookie(w, good[i].Name, good[i].Value)
	}
}

// A Held is a seat that a browser holds.
type Held struct {
	ID                string // the table's
	Path              string // of the seat's page
	Table, Game, Seat string // their names
	Referee           bool
}

// Held lists the visitor's seats, and tidies their cookies.
func (p *Pages) Held(w http.ResponseWriter, r *http.Request) []Held {
	var seats []Held
	var dead, good []*http.Cookie
	for _, cookie := range r.Cookies() {
		if !strings.HasPrefix(cookie.Name, cookiePrefix) {
			continue
		}
		place, err := p.Hall.Sit(r.Context(), cookie.Value)
		if err != nil {
			if p.isDead(r, cookie, err) {
				dead = append(dead, cookie)
			}
			continue
		}
		good = append(good, cookie)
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
	p.tidyCookies(w, dead, good)
	return seats
}
