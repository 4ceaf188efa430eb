package tables

// A table's pictures, for its pages and for the API. A picture's name is in the query, since it can be any text.

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/token"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

func (p *Pages) picturePages() map[string]page.Handler {
	return map[string]page.Handler{
		"POST /tables/{table}/{seat}/pictures":       p.byCookie(p.uploadPictures),
		"POST /tables/{table}/{seat}/delete-picture": p.byCookie(p.deletePicture),
		"GET /tables/{table}/{seat}/picture":         p.byCookie(namedPicture),
		"GET /tables/{table}/{seat}/shown-picture":   p.byCookie(shownPicture),
	}
}

type pictureList struct {
	Pictures []table.Picture `json:"pictures"`
}

func (p *Pages) pictureRoutes() []route {
	const anyPicture = fileOfType("image/*")
	name := parameter{name: "name", in: "query"}
	return []route{
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/pictures",
			summary: "The table's pictures, with their covers. For the referee.",
			gives:   pictureList{},
			handler: p.byToken(apiPictures),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/{id}/pictures",
			summary: "Add a PNG, JPEG, GIF, WebP or SVG under a name, in place of any of that name. For the referee.",
			takes:   anyPicture,
			gives:   struct{}{},
			extra:   name,
			handler: p.byToken(apiAddPicture),
		},
		{
			method: http.MethodGet,
			path:   "/tables/{id}/picture",
			summary: "A whole picture, as a PNG or a JPEG. " +
				"With look=thumbnail it is small, and with look=players it has its cover on. For the referee.",
			gives:   anyPicture,
			extra:   name,
			handler: p.byToken(namedPicture),
		},
		{
			method:  http.MethodDelete,
			path:    "/tables/{id}/picture",
			summary: "Delete a picture for good. For the referee.",
			gives:   struct{}{},
			extra:   name,
			handler: p.byToken(apiDeletePicture),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/shown-picture",
			summary: "The picture that is shown, with what is covered painted over, as a PNG or a JPEG.",
			gives:   anyPicture,
			handler: p.byToken(shownPicture),
		},
	}
}

func namedPicture(w http.ResponseWriter, r *http.Request, place table.Place) error {
	data, err := place.Picture(r.Context(), r.FormValue("name"), table.Look(r.FormValue("look")))
	if err != nil {
		return err
	}
	servePicture(w, r, data)
	return nil
}

func shownPicture(w http.ResponseWriter, r *http.Request, place table.Place) error {
	data, err := place.ShownPicture(r.Context())
	if err != nil {
		return err
	}
	servePicture(w, r, data)
	return nil
}

// servePicture lets a browser keep a picture, but not use it again without asking, as it may have been covered since.
func servePicture(w http.ResponseWriter, r *http.Request, data []byte) {
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", strconv.Quote(token.Hash(string(data))))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}

func (p *Pages) uploadPictures(w http.ResponseWriter, r *http.Request, place table.Place) error {
	files, err := uploadedPictures(r)
	if err == nil {
		err = place.AddPictures(r.Context(), files)
	}
	query := url.Values{"page": {"pictures"}}
	if name := r.URL.Query().Get("name"); name != "" {
		query.Set("name", name)
	}
	return p.answerOnPictures(w, r, place, query, err)
}

// uploadedPictures gives a form's files by name. If the address has a name, that is the one file's.
func uploadedPictures(r *http.Request) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := page.EachUpload(r, func(name string, file io.Reader) (err error) {
		if wanted := r.URL.Query().Get("name"); wanted != "" {
			name = wanted
		}
		if _, isTaken := files[name]; isTaken {
			return refusal.New(refusal.Invalid, "two of the pictures are named %s; upload them one at a time", name)
		}
		files[name], err = io.ReadAll(file)
		return err
	})
	if err == nil && len(files) == 0 {
		return nil, refusal.New(refusal.Malformed, "choose a picture")
	}
	return files, err
}

func (p *Pages) deletePicture(w http.ResponseWriter, r *http.Request, place table.Place) error {
	if err := page.ParseForm(r); err != nil {
		return err
	}
	err := place.DeletePicture(r.Context(), r.FormValue("name"))
	return p.answerOnPictures(w, r, place, url.Values{"page": {"pictures"}}, err)
}

// answerOnPictures leads to the page of pictures, with the reason that a form was refused if it was.
func (p *Pages) answerOnPictures(
	w http.ResponseWriter, r *http.Request, place table.Place, query url.Values, refused error,
) error {
	if refused == nil {
		return page.SeeOther(w, r, pageAddress(place, query))
	}
	r.URL.RawQuery = query.Encode()
	return p.draw(w, r, place, refused)
}

func apiPictures(w http.ResponseWriter, _ *http.Request, place table.Place) error {
	pictures, err := place.Pictures()
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, pictureList{Pictures: pictures})
}

func apiAddPicture(w http.ResponseWriter, r *http.Request, place table.Place) error {
	data, err := page.ReadBody(r)
	if err != nil {
		return err
	}
	if err := place.AddPictures(r.Context(), map[string][]byte{r.URL.Query().Get("name"): data}); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, struct{}{})
}

func apiDeletePicture(w http.ResponseWriter, r *http.Request, place table.Place) error {
	if err := place.DeletePicture(r.Context(), r.URL.Query().Get("name")); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, struct{}{})
}
