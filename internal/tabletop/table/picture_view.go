package table

// The pixels that each seat may have. The referee can ask for any picture by name. A player can ask only for the one
// that is shown, and gets it with the cover painted on.

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/rollbook/rollbook/internal/picture"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/token"
)

// A Look is a way for the referee to see a picture.
type Look string

// The looks. Any other gives the whole picture.
const (
	Thumbnail Look = "thumbnail"
	AsPlayers Look = "players"
)

const thumbnailSide = 320 // pixels

var errNoPictureShown = refusal.New(refusal.NotFound, "no picture is shown")

func (p Place) refereesGallery() (Gallery, error) {
	if err := p.refereeOnly(); err != nil {
		return Gallery{}, err
	}
	return p.Table.current.Load().contents.gallery()
}

// Pictures lists the table's pictures for the referee.
func (p Place) Pictures() ([]Picture, error) {
	gallery, err := p.refereesGallery()
	return p.Table.game.PicturesIn(gallery), err
}

// Picture gives the referee one of the table's pictures, as a PNG or a JPEG.
func (p Place) Picture(ctx context.Context, name string, look Look) ([]byte, error) {
	gallery, err := p.refereesGallery()
	if err != nil {
		return nil, err
	}
	t := p.Table
	found, err := gallery.find(t.game.pictures, name)
	if err != nil {
		return nil, err
	}
	switch look {
	case AsPlayers:
		return t.painted(ctx, found.ID, found.Cover)
	case Thumbnail:
		return t.thumbnail(ctx, found.ID)
	}
	return t.wholePicture(ctx, found.ID)
}

// ShownPicture gives any seat the picture that is shown, without what is covered, as a PNG or a JPEG.
func (p Place) ShownPicture(ctx context.Context) ([]byte, error) {
	if p.Removed() {
		return nil, errNoSeat
	}
	gallery, err := p.Table.current.Load().contents.gallery()
	if err != nil {
		return nil, err
	}
	if !gallery.showsOne() {
		return nil, errNoPictureShown
	}
	return p.Table.painted(ctx, gallery.Shown, gallery.Covers[gallery.Shown])
}

var errPictureGone = refusal.New(refusal.NotFound, "that picture is no longer here")

func (t *Table) wholePicture(ctx context.Context, id string) ([]byte, error) {
	name, isBuiltIn := strings.CutPrefix(id, builtInPrefix)
	if !isBuiltIn {
		data, err := t.keeper.TablePicture(ctx, t.ID, id)
		if errors.Is(err, ErrNotFound) {
			return nil, errPictureGone
		}
		return data, err
	}
	file, known := t.game.pictures[name]
	if !known {
		return nil, errPictureGone
	}
	drawn, err := drawBuiltIn(file)
	return drawn.Data, err
}

func (t *Table) painted(ctx context.Context, id string, cover picture.Cover) ([]byte, error) {
	return t.madeFrom(ctx, id, "cover "+strings.Join(cover, "/"), cover.Paint)
}

func (t *Table) thumbnail(ctx context.Context, id string) ([]byte, error) {
	return t.madeFrom(ctx, id, "thumbnail", func(whole []byte) ([]byte, error) {
		small, err := picture.Fit(whole, thumbnailSide)
		return small.Data, err
	})
}

// madeFrom gives what some work makes of a picture. The work is done once for all the phones that ask together.
func (t *Table) madeFrom(ctx context.Context, id, what string, work func([]byte) ([]byte, error)) ([]byte, error) {
	made, err := recentPictures.get(t.ID+" "+id+" "+what, func() (picture.Picture, error) {
		whole, err := t.wholePicture(context.WithoutCancel(ctx), id) // others may be waiting for it
		if err != nil {
			return picture.Picture{}, err
		}
		data, err := work(whole)
		return picture.Picture{Data: data}, err
	})
	return made.Data, err
}

func drawBuiltIn(file []byte) (picture.Picture, error) {
	return recentPictures.get(token.Hash(string(file)), func() (picture.Picture, error) {
		return picture.Fit(file, maxPictureSide)
	})
}

// recentPictures serves every table, so that its memory has one bound.
var recentPictures = pictureCache{room: 48 << 20}

// A pictureCache keeps the pictures that were last asked for.
type pictureCache struct {
	room int // in bytes

	mu      sync.Mutex
	entries []*cachedPicture // the last used comes last
}

type cachedPicture struct {
	key   string
	get   func() (picture.Picture, error) // draws it the first time
	bytes int                             // 0 until it is drawn
}

// get gives the picture with a key, and draws it unless that is done or under way. It keeps no failure.
func (c *pictureCache) get(key string, draw func() (picture.Picture, error)) (picture.Picture, error) {
	entry := c.use(key, draw)
	drawn, err := entry.get()

	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.entries = slices.DeleteFunc(c.entries, func(e *cachedPicture) bool { return e == entry })
		return drawn, err
	}
	entry.bytes = len(key) + cap(drawn.Data)
	used := 0
	for i, kept := range slices.Backward(c.entries) {
		used += kept.bytes
		if used > c.room {
			c.entries = slices.Delete(c.entries, 0, i+1)
			break
		}
	}
	return drawn, nil
}

// use finds or makes a key's entry, and puts it last.
func (c *pictureCache) use(key string, draw func() (picture.Picture, error)) *cachedPicture {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := &cachedPicture{key: key, get: sync.OnceValues(draw)}
	i := slices.IndexFunc(c.entries, func(e *cachedPicture) bool { return e.key == key })
	if i >= 0 {
		entry = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.entries = append(c.entries, entry)
	return entry
}
