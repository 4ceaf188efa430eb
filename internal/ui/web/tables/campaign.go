package tables

// The routes for random tables, recaps, searches and characters' files.

import (
	"cmp"
	"math"
	"mime"
	"net/http"
	"strconv"
	"time"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// Greeting gives the recap that greets the viewer, or nil.
func (p Page[S, P]) Greeting() *table.Recap { return p.Memory.Greeting(p.Me.No, time.Now()) }

// EditedNote gives the shared note that the address asks to edit, or the zero Note.
func (p Page[S, P]) EditedNote() table.Note { return p.Memory.Note(numberOr(p.Query.Get("note"), 0)) }

func (p *Pages) campaignPages() map[string]page.Handler {
	return map[string]page.Handler{
		"GET /tables/{table}/{seat}/characters/{who}": p.byCookie(characterFile),
		"POST /tables/{table}/{seat}/characters":      p.byCookie(p.uploadCharacter),
	}
}

// The bodies of the API's requests and answers.
type (
	randomTables struct {
		Tables []scene.RandomTable `json:"tables"`
	}
	recapsPage struct {
		Recaps []table.Recap `json:"recaps"`
		More   bool          `json:"more"`
	}
	wantedSearch struct {
		Words  string `json:"words"`
		Before int    `json:"before"`
	}
)

func (p *Pages) campaignRoutes() []route {
	return []route{
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/random-tables",
			summary: "The pack's random tables. For the referee.",
			gives:   randomTables{},
			handler: p.byToken(apiRandomTables),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/recaps",
			summary: "The recaps that were shared before a step, newest first.",
			gives:   recapsPage{},
			extra:   parameter{name: "before", in: "query"},
			handler: p.byToken(apiRecaps),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/{id}/search",
			summary: "The entries that have all the words, newest first. Send the answer's before to search on.",
			takes:   wantedSearch{},
			gives:   table.Found{},
			handler: p.byToken(apiSearch),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/characters/{who}",
			summary: "A character as a file, with their Followers. For their player and the referee.",
			gives:   table.CharacterFile{},
			extra:   parameter{name: "who", in: "path"},
			handler: p.byToken(characterFile),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/{id}/characters",
			summary: "Bring a character from another table. The referee can say whose they are.",
			takes:   table.CharacterFile{},
			gives:   doneStep{},
			extra:   parameter{name: "seat", in: "query"},
			handler: p.byToken(apiBringCharacter),
		},
	}
}

// queryNumber reads a whole number from the address, or gives the fallback if it is left out.
func queryNumber(r *http.Request, name string, fallback int) (int, error) {
	text := r.URL.Query().Get(name)
	n, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(fallback)))
	if err != nil {
		return 0, refusal.New(refusal.Malformed, "%s is a whole number, not %.20q", name, text)
	}
	return n, nil
}

func apiRandomTables(w http.ResponseWriter, _ *http.Request, place table.Place) error {
	list, err := place.RandomTables()
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, randomTables{Tables: append([]scene.RandomTable{}, list...)})
}

func apiRecaps(w http.ResponseWriter, r *http.Request, place table.Place) error {
	before, err := queryNumber(r, "before", math.MaxInt32)
	if err != nil {
		return err
	}
	recaps, more, err := place.Recaps(r.Context(), before)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, recapsPage{Recaps: recaps, More: more})
}

func apiSearch(w http.ResponseWriter, r *http.Request, place table.Place) error {
	body, err := readJSON[wantedSearch](r)
	if err != nil {
		return err
	}
	found, err := place.Search(r.Context(), body.Words, cmp.Or(body.Before, math.MaxInt32))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, found)
}

func characterFile(w http.ResponseWriter, r *http.Request, place table.Place) error {
	file, err := place.CharacterFile(scene.ID(numberOr(r.PathValue("who"), 0)))
	if err != nil {
		return err
	}
	name := map[string]string{"filename": file.Name + ".json"}
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", name))
	return writeJSON(w, http.StatusOK, file)
}

// bringCharacter adds the character in a file, for the seat that the address names.
func bringCharacter(r *http.Request, place table.Place, file []byte) (int, error) {
	seatNo, err := queryNumber(r, "seat", place.No)
	if err != nil {
		return 0, err
	}
	return place.BringCharacter(r.Context(), file, seatNo)
}

func apiBringCharacter(w http.ResponseWriter, r *http.Request, place table.Place) error {
	file, err := page.ReadBody(r)
	if err != nil {
		return err
	}
	seq, err := bringCharacter(r, place, file)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, doneStep{Seq: seq})
}

func (p *Pages) uploadCharacter(w http.ResponseWriter, r *http.Request, place table.Place) error {
	file, err := uploadedCharacter(r)
	if err == nil {
		_, err = bringCharacter(r, place, file)
	}
	if err != nil {
		r.URL.RawQuery = "page=campaign"
		return p.draw(w, r, place, err)
	}
	return page.SeeOther(w, r, seatPath(place))
}

// uploadedCharacter gives the form's one file.
func uploadedCharacter(r *http.Request) (file []byte, err error) {
	uploads, err := page.Uploads(r)
	if err != nil {
		return nil, err
	}
	if len(uploads) != 1 {
		return nil, refusal.New(refusal.Invalid, "choose one character's file")
	}
	for _, data := range uploads {
		file = data
	}
	return file, nil
}
