package tables

// The API's routes for packs and their entries. All are for the referee.

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

type (
	packList struct {
		Packs []table.Layer `json:"packs"`
	}
	wantedPackChange struct {
		Position *int  `json:"position,omitempty"`
		Off      *bool `json:"off,omitempty"`
	}
	kindList struct {
		Kinds []packfile.Kind `json:"kinds"`
	}
	writtenList struct {
		Entries []table.Written `json:"entries"`
	}
	wantedEntry struct {
		Entry *source.Tree `json:"entry"`
		Was   string       `json:"was,omitempty"`
		IsNew bool         `json:"new,omitempty"`
	}
)

func (p *Pages) packRoutes() []route {
	return []route{
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/packs",
			summary: "The stack of packs, from the built-in one up to the table's own. For the referee.",
			gives:   packList{},
			handler: p.byToken(apiPacks),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/{id}/packs",
			summary: "Add a pack over those uploaded, or replace the one of the same file name. For the referee.",
			takes:   table.Pack{},
			gives:   packList{},
			handler: p.byToken(thenPacks(apiAddPack)),
		},
		{
			method:  http.MethodPost,
			path:    "/tables/{id}/packs/zip",
			summary: "Add a pack from a zip of one YAML file and its pictures. For the referee.",
			takes:   fileOfType("application/zip"),
			gives:   packList{},
			handler: p.byToken(thenPacks(apiAddZip)),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/packs/{pack}",
			summary: `A pack's YAML, by its id: "built-in", "own" or the name of its file. For the referee.`,
			gives:   fileOfType("application/yaml"),
			handler: p.byToken(downloadYAML),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/packs/{pack}/zip",
			summary: "A pack with the pictures that it names. For the referee.",
			gives:   fileOfType("application/zip"),
			handler: p.byToken(downloadZip),
		},
		{
			method: http.MethodPatch,
			path:   "/tables/{id}/packs/{pack}",
			summary: "Give an uploaded pack a position, where 1 is the lowest, or switch the built-in one off or on. " +
				"For the referee.",
			takes:   wantedPackChange{},
			gives:   packList{},
			handler: p.byToken(thenPacks(apiChangePack)),
		},
		{
			method:  http.MethodDelete,
			path:    "/tables/{id}/packs/{pack}",
			summary: "Remove an uploaded pack. For the referee.",
			gives:   packList{},
			handler: p.byToken(thenPacks(apiRemovePack)),
		},
	}
}

func (p *Pages) contentRoutes() []route {
	partNumber := parameter{name: "no", in: "query"}
	return []route{
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/content",
			summary: "The kinds of entry in the game's packs, with their fields. For the referee.",
			gives:   kindList{},
			handler: p.byToken(apiKinds),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/content/{kind}",
			summary: "The entries of a kind, such as monsters, as they are written. For the referee.",
			gives:   writtenList{},
			handler: p.byToken(apiEntries),
		},
		{
			method:  http.MethodGet,
			path:    "/tables/{id}/content/{kind}/{name}",
			summary: "One entry, or with no, one room of a dungeon. For the referee.",
			gives:   table.Written{},
			extra:   partNumber,
			handler: p.byToken(apiEntry),
		},
		{
			method: http.MethodPut,
			path:   "/tables/{id}/content/{kind}/{name}",
			summary: "Write an entry, or with no a room, into the table's own pack. It has the keys of a pack. " +
				"With was it is renamed, and with new it may replace nothing. For the referee.",
			takes:   wantedEntry{},
			gives:   struct{}{},
			extra:   partNumber,
			handler: p.byToken(apiWriteEntry),
		},
		{
			method:  http.MethodDelete,
			path:    "/tables/{id}/content/{kind}/{name}",
			summary: "Remove an entry from the table's own pack, or with no, a room. For the referee.",
			gives:   struct{}{},
			extra:   partNumber,
			handler: p.byToken(apiEraseEntry),
		},
	}
}

func apiPacks(w http.ResponseWriter, _ *http.Request, place table.Place) error {
	layers, err := place.Layers()
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, packList{Packs: layers})
}

// thenPacks answers a change of the stack with the new stack.
func thenPacks(change func(*http.Request, table.Place) error) placeHandler {
	return func(w http.ResponseWriter, r *http.Request, place table.Place) error {
		if err := place.RefereeOnly(); err != nil { // before a large body is read
			return err
		}
		if err := change(r, place); err != nil {
			return err
		}
		return apiPacks(w, r, place)
	}
}

func apiAddPack(r *http.Request, place table.Place) error {
	pack, err := readJSON[table.Pack](r)
	if err != nil {
		return err
	}
	return place.AddPack(r.Context(), packfile.Bundle{File: pack.File, Text: pack.Text})
}

func apiAddZip(r *http.Request, place table.Place) error {
	data, err := page.ReadBody(r)
	if err != nil {
		return err
	}
	bundle, err := packfile.Open("pack.zip", data)
	if err != nil {
		return refusal.Mark(err)
	}
	return place.AddPack(r.Context(), bundle)
}

func apiChangePack(r *http.Request, place table.Place) error {
	body, err := readJSON[wantedPackChange](r)
	if err != nil {
		return err
	}
	id := r.PathValue("pack")
	switch {
	case id == table.BuiltInPack && body.Off != nil && body.Position == nil:
		return place.UseBuiltIn(r.Context(), !*body.Off)
	case body.Position != nil && body.Off == nil:
		return place.MovePack(r.Context(), id, *body.Position)
	}
	return refusal.New(refusal.Invalid, `give "position" for an uploaded pack, or "off" for the built-in one`)
}

func apiRemovePack(r *http.Request, place table.Place) error {
	return place.RemovePack(r.Context(), r.PathValue("pack"))
}

func apiKinds(w http.ResponseWriter, _ *http.Request, place table.Place) error {
	if err := place.RefereeOnly(); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, kindList{Kinds: place.Table.Game().Kinds})
}

func apiEntries(w http.ResponseWriter, r *http.Request, place table.Place) error {
	kind, err := place.Table.Game().Kind(r.PathValue("kind"))
	if err != nil {
		return err
	}
	entries, err := place.Written(kind)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, writtenList{Entries: entries})
}

func addressInPath(r *http.Request) (table.Address, error) {
	typed := r.URL.Query().Get("no")
	no, err := strconv.Atoi(cmp.Or(typed, "0"))
	if err != nil || typed != "" && no < 1 {
		return table.Address{}, refusal.New(refusal.Malformed, "no is the number of a room, from 1")
	}
	return table.Address{Kind: r.PathValue("kind"), Name: r.PathValue("name"), No: no}, nil
}

func apiEntry(w http.ResponseWriter, r *http.Request, place table.Place) error {
	at, err := addressInPath(r)
	if err != nil {
		return err
	}
	entry, err := place.Find(at)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, entry)
}

func apiWriteEntry(w http.ResponseWriter, r *http.Request, place table.Place) error {
	at, err := addressInPath(r)
	if err != nil {
		return err
	}
	body, err := readJSON[wantedEntry](r)
	if err != nil {
		return err
	}
	if body.Entry == nil {
		return refusal.New(refusal.Malformed, `put the entry's keys under "entry", as in {"entry": {"text": "…"}}`)
	}
	edit := table.Edit{Address: at, Body: *body.Entry, Was: body.Was, IsNew: body.IsNew}
	if err := place.Write(r.Context(), edit); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, struct{}{})
}

func apiEraseEntry(w http.ResponseWriter, r *http.Request, place table.Place) error {
	at, err := addressInPath(r)
	if err != nil {
		return err
	}
	if err := place.Erase(r.Context(), at); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, struct{}{})
}
