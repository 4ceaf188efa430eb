package tables

// The referee's page of content: the entries of the packs, and the stack of packs itself.

import (
	"io"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

func (p *Pages) homebrewPages() map[string]page.Handler {
	const seat = " /tables/{table}/{seat}"
	return map[string]page.Handler{
		"POST" + seat + "/content":         p.byCookie(p.sendEntry),
		"POST" + seat + "/content/remove":  p.byCookie(p.eraseEntry),
		"POST" + seat + "/packs":           p.byCookie(p.packsForm(addUploadedPack)),
		"POST" + seat + "/packs/arrange":   p.byCookie(p.packsForm(arrangePacks)),
		"GET" + seat + "/packs/{pack}":     p.byCookie(downloadYAML),
		"GET" + seat + "/packs/{pack}/zip": p.byCookie(downloadZip),
	}
}

// A homebrewPage is what the page of content needs. It has a form, or else lists.
type homebrewPage struct {
	Form    *entryForm
	Layers  []table.Layer // the highest first
	Shelves []shelf
	Chosen  string // the key of the one kind that is listed
	Search  string
}

// A shelf is the entries of one kind.
type shelf struct {
	packfile.Kind
	Count  int
	Listed []table.Written // the table's own, unless a kind was chosen or something was searched for
}

// readHomebrew gives what the page of content and the settings need, and nothing for any other page.
func readHomebrew(request *pageRequest) (content homebrewPage, err error) {
	name := templateName(*request)
	if name != "homebrew" && name != "settings" {
		return content, nil
	}
	content.Layers, err = request.place.Layers()
	slices.Reverse(content.Layers)
	if err != nil || name == "settings" {
		return content, err
	}
	query := request.query
	content.Form = request.form
	if content.Form == nil && (query.Has("name") || query.Has("new")) {
		content.Form, err = openForm(request.place, query)
		if err != nil { // it may have been removed since the link was drawn
			_, request.refusal = page.Explain(err)
		}
	}
	if content.Form != nil {
		return content, nil
	}
	content.Chosen = query.Get("kind")
	content.Search = strings.TrimSpace(query.Get("q"))
	for _, kind := range request.place.Table.Game().Kinds {
		entries, err := request.place.Written(kind)
		if err != nil {
			return content, err
		}
		content.Shelves = append(content.Shelves, content.shelfOf(kind, entries))
	}
	return content, nil
}

func (h homebrewPage) shelfOf(kind packfile.Kind, entries []table.Written) shelf {
	s := shelf{Kind: kind, Count: len(entries)}
	words := source.Fold(h.Search)
	for _, entry := range entries {
		isListed := entry.IsOwn()
		if h.Search != "" {
			isListed = strings.Contains(source.Fold(entry.Name), words) || mentions(entry.Body, words)
		} else if h.Chosen != "" {
			isListed = h.Chosen == kind.Key
		}
		if isListed {
			s.Listed = append(s.Listed, entry)
		}
	}
	return s
}

// mentions reports if any value in a tree has some folded words.
func mentions(tree source.Tree, words string) bool {
	inPart := func(part source.Tree) bool { return mentions(part, words) }
	return strings.Contains(source.Fold(tree.Text), words) || slices.ContainsFunc(tree.Parts, inPart)
}

// ListsNothing reports if no shelf has an entry to show.
func (h homebrewPage) ListsNothing() bool {
	return !slices.ContainsFunc(h.Shelves, func(s shelf) bool { return len(s.Listed) > 0 })
}

// Uploaded lists the packs between the table's own and the built-in one, the highest first.
func (h homebrewPage) Uploaded() []table.Layer { return h.Layers[1 : len(h.Layers)-1] }

// Position gives where the pack with an index in Uploaded stands, counted from the lowest.
func (h homebrewPage) Position(index int) int { return len(h.Uploaded()) - index }

// Own gives the table's own pack.
func (h homebrewPage) Own() table.Layer { return h.Layers[0] }

// BuiltIn gives the built-in pack.
func (h homebrewPage) BuiltIn() table.Layer { return h.Layers[len(h.Layers)-1] }

// drawContent answers with the first page of content, and the reason for a refusal.
func (p *Pages) drawContent(w http.ResponseWriter, r *http.Request, place table.Place, refused error) error {
	r.URL.RawQuery = "page=homebrew"
	return p.draw(w, r, place, refused)
}

// packsForm serves a form that changes the stack, and answers with the page that the form was on.
func (p *Pages) packsForm(change func(*http.Request, table.Place) error) placeHandler {
	return func(w http.ResponseWriter, r *http.Request, place table.Place) error {
		if err := place.RefereeOnly(); err != nil { // a player's zip is never unpacked
			return err
		}
		query, card := "page=homebrew", "#packs"
		if r.URL.Query().Get("page") == "settings" {
			query, card = "page=settings", "#pack"
		}
		if err := change(r, place); err != nil {
			r.URL.RawQuery = query
			return p.draw(w, r, place, err)
		}
		return page.SeeOther(w, r, seatPath(place)+"?"+query+card)
	}
}

func addUploadedPack(r *http.Request, place table.Place) error {
	bundle, err := uploadedPack(r)
	if err != nil {
		return err
	}
	if bundle.File == "" {
		return refusal.New(refusal.Malformed, "choose a file")
	}
	return place.AddPack(r.Context(), bundle)
}

// uploadedPack gives the form's one file. With no file it gives the zero Bundle.
func uploadedPack(r *http.Request) (bundle packfile.Bundle, err error) {
	err = page.EachUpload(r, func(name string, file io.Reader) error {
		if bundle.File != "" {
			return refusal.New(refusal.Invalid, "upload one pack at a time")
		}
		data, err := io.ReadAll(file) // the server has bounded the request
		if err != nil {
			return err
		}
		bundle, err = packfile.Open(name, data)
		return refusal.Mark(err)
	})
	return bundle, err
}

func arrangePacks(r *http.Request, place table.Place) error {
	if err := page.ParseForm(r); err != nil {
		return err
	}
	form := r.PostForm
	switch {
	case form.Has("built-in"):
		return place.UseBuiltIn(r.Context(), form.Get("built-in") == "on")
	case form.Has("remove"):
		return place.RemovePack(r.Context(), form.Get("pack"))
	}
	return place.MovePack(r.Context(), form.Get("pack"), numberOr(form.Get("to"), 0))
}

func downloadYAML(w http.ResponseWriter, r *http.Request, place table.Place) error {
	bundle, err := place.Bundle(r.Context(), r.PathValue("pack"), false)
	if err != nil {
		return err
	}
	sendPackFile(w, bundle.YAMLName(), "application/yaml", []byte(bundle.Text))
	return nil
}

func downloadZip(w http.ResponseWriter, r *http.Request, place table.Place) error {
	bundle, err := place.Bundle(r.Context(), r.PathValue("pack"), true)
	if err != nil {
		return err
	}
	data, err := bundle.Zip()
	if err != nil {
		return err
	}
	name := bundle.YAMLName()
	sendPackFile(w, strings.TrimSuffix(name, path.Ext(name))+".zip", "application/zip", data)
	return nil
}

func sendPackFile(w http.ResponseWriter, name, mediaType string, data []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(data) //nolint:gosec // it is a download, and fails only if the client has gone
}
