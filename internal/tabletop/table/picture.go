package table

// A table's state lists its pictures, says which is shown, and holds the cover over each. Their files are stored apart,
// each under an id that is never used for other pixels.
//
// Showing and uncovering are ordinary steps, which undo takes back. Adding, renaming and deleting are not, since a file
// that is deleted is gone for good.
//
// A player learns only that some picture is shown. Even its name may give something away.

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/picture"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/token"
)

// A Gallery is what a table's state says of pictures.
type Gallery struct {
	Pictures map[string]Upload        `json:"pictures,omitzero"` // by id
	Covers   map[string]picture.Cover `json:"covers,omitzero"`   // by id, of those that were ever shown or uncovered
	Shown    string                   `json:"shown,omitempty"`   // an id

	// Showing is only in views, and is all of the gallery that is in a player's.
	Showing Showing `json:"showing,omitzero"`
}

// An Upload describes a picture that the referee has added, as it was redrawn.
type Upload struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Bytes  int    `json:"bytes"`
	Hash   string `json:"hash"` // of the file as it was sent
}

// A Showing tells a page when to fetch the shown picture again.
type Showing struct {
	Picture string `json:"picture"` // changes when another one is shown
	Version string `json:"version"` // also changes with the cover
}

// builtInPrefix and its name make the id of a picture in the game's built-in pack.
const builtInPrefix = "built-in/"

func (g Gallery) seenBy(seat Seat) Gallery {
	g.Showing = Showing{}
	if g.showsOne() {
		const length = 16
		version := g.Shown + strings.Join(g.Covers[g.Shown], "/")
		g.Showing = Showing{Picture: token.Hash(g.Shown)[:length], Version: token.Hash(version)[:length]}
	}
	if seat.Referee() {
		return g
	}
	return Gallery{Showing: g.Showing}
}

// showsOne reports if a picture is shown. An undo can leave Shown with the id of one that has been deleted since.
func (g Gallery) showsOne() bool {
	_, isUpload := g.Pictures[g.Shown]
	return isUpload || strings.HasPrefix(g.Shown, builtInPrefix)
}

// uploadNamed gives the id of the upload with a name, in any case, or "".
func (g Gallery) uploadNamed(name string) string {
	for id, upload := range g.Pictures {
		if strings.EqualFold(upload.Name, name) {
			return id
		}
	}
	return ""
}

// A Picture is an upload or a built-in picture, as the referee sees it.
type Picture struct {
	ID      string        `json:"id"`
	Name    string        `json:"name"`
	BuiltIn bool          `json:"builtIn,omitempty"`
	Shown   bool          `json:"shown,omitempty"`
	Cover   picture.Cover `json:"cover,omitempty"` // none until it is first shown or uncovered
}

// list gives the uploads and the built-in pictures by name. An upload takes the place of a built-in one of its name.
func (g Gallery) list(builtIn map[string][]byte) []Picture {
	list := []Picture{}
	add := func(id, name string, isBuiltIn bool) {
		list = append(list, Picture{ID: id, Name: name, BuiltIn: isBuiltIn, Shown: id == g.Shown, Cover: g.Covers[id]})
	}
	for id, upload := range g.Pictures {
		add(id, upload.Name, false)
	}
	for name := range builtIn {
		if g.uploadNamed(name) == "" {
			add(builtInPrefix+name, name, true)
		}
	}
	slices.SortFunc(list, func(a, b Picture) int {
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return list
}

func (g Gallery) find(builtIn map[string][]byte, name string) (Picture, error) {
	for _, found := range g.list(builtIn) {
		if strings.EqualFold(found.Name, name) {
			return found, nil
		}
	}
	return Picture{}, refusal.New(refusal.NotFound, "the table has no picture named %.120q", name)
}

// coverOver gives a picture's cover, or a whole new one if it has none.
func (g Gallery) coverOver(builtIn map[string][]byte, p Picture) (picture.Cover, error) {
	if p.Cover.Size().X > 0 {
		return p.Cover, nil
	}
	if !p.BuiltIn {
		return picture.NewCover(g.Pictures[p.ID].Width, g.Pictures[p.ID].Height), nil
	}
	drawn, err := drawBuiltIn(builtIn[p.Name])
	return picture.NewCover(drawn.Width, drawn.Height), err
}

// PicturesIn lists the pictures of a table of this game, given the gallery in its referee's view.
func (game *Game) PicturesIn(g Gallery) []Picture { return g.list(game.pictures) }

// PictureNamed finds one of those, or gives nil.
func (game *Game) PictureNamed(g Gallery, name string) *Picture {
	found, err := g.find(game.pictures, name)
	if err != nil {
		return nil
	}
	return &found
}

// A Cell is one square of a picture's cover.
type Cell struct {
	Name    string // such as "C5"
	Covered bool
}

// CellsOver gives the rows of the cover over one of those pictures.
func (game *Game) CellsOver(g Gallery, p Picture) ([][]Cell, error) {
	cover, err := g.coverOver(game.pictures, p)
	rows := make([][]Cell, cover.Size().Y)
	for row := range rows {
		for column := range cover.Size().X {
			rows[row] = append(rows[row], Cell{Name: cellName(column, row), Covered: cover.Hides(column, row)})
		}
	}
	return rows, err
}

// pictureContents is the part of [contents] that is about pictures.
type pictureContents interface {
	// gallery gives the state's, which nobody may change.
	gallery() (Gallery, error)
	builtInPictures() map[string][]byte
}

func (c *gameContents[S, P]) gallery() (Gallery, error) {
	doc, err := c.shared()
	return doc.Gallery, err
}

func (c *gameContents[S, P]) builtInPictures() map[string][]byte { return c.rules.Pictures }

// changeGallery changes the gallery in a way that undo can take back.
func (s *step) changeGallery(change func(*Gallery) error) error {
	// The maps are made before the step's changes are counted. An undo would otherwise take them away whole, with
	// whatever has been put in since.
	if err := s.changeGalleryForGood(func(*Gallery) error { return nil }); err != nil {
		return err
	}
	return s.changeDocument(func(doc *document[json.RawMessage]) error { return change(&doc.Gallery) })
}

// changeGalleryForGood changes the gallery in a way that no undo takes back.
func (s *step) changeGalleryForGood(change func(*Gallery) error) error {
	err := s.changeDocument(func(doc *document[json.RawMessage]) error {
		if doc.Gallery.Pictures == nil {
			doc.Gallery.Pictures = map[string]Upload{}
		}
		if doc.Gallery.Covers == nil {
			doc.Gallery.Covers = map[string]picture.Cover{}
		}
		return change(&doc.Gallery)
	})
	s.start = s.record.State
	return err
}

// uploadIDs gives the ids of the uploads, in order.
func (g Gallery) uploadIDs() []string { return slices.Sorted(maps.Keys(g.Pictures)) }
