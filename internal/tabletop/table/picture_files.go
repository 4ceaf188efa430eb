package table

// Adding and deleting pictures, and carrying them in exports.
//
// A file is stored before the step that lists it, and deleted after the step that drops it. So whatever is cut short,
// the state never lists a picture that is not there.

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/picture"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/token"
)

// The limits on a table's pictures.
const (
	maxPictures     = 200
	maxPictureBytes = 100 << 20 // of them all, as they are stored
	maxPictureSide  = 2560      // pixels
	maxPictureName  = 120       // characters
)

var errTooManyPictures = refusal.New(refusal.TooMany,
	"a table has room for %d pictures, of %d MB in all; delete some first", maxPictures, maxPictureBytes>>20)

// A StoredPicture is the file of an [Upload].
type StoredPicture struct {
	ID   string `json:"id"`
	Data []byte `json:"data"`
}

// A PictureKeeper stores the files of tables' pictures, until their table is deleted.
type PictureKeeper interface {
	AddTablePicture(ctx context.Context, table string, file StoredPicture) error
	TablePicture(ctx context.Context, table, id string) ([]byte, error)
	DeleteTablePictures(ctx context.Context, table string, ids []string) error
}

// cleanPictureName allows what can be a file's name in a pack's zip.
func cleanPictureName(typed string) (string, error) {
	name := form.CleanLine(typed)
	isEmpty := strings.Trim(name, ".") == ""
	if isEmpty || utf8.RuneCountInString(name) > maxPictureName || strings.ContainsAny(name, `/\`) {
		const message = "%.130q cannot name a picture; a name has from 1 to %d characters, and no slash"
		return "", refusal.New(refusal.Invalid, message, typed, maxPictureName)
	}
	return name, nil
}

// ownPicture gives the id of an upload.
func (g Gallery) ownPicture(name string) (string, error) {
	id := g.uploadNamed(name)
	if id == "" {
		return "", refusal.New(refusal.NotFound, "no picture named %.120q has been uploaded", name)
	}
	return id, nil
}

// drop takes a picture out of the gallery, and tells the players if they were looking at it.
func (g *Gallery) drop(sc *scene.Scene, id string) {
	delete(g.Pictures, id)
	delete(g.Covers, id)
	if g.Shown == id {
		g.Shown = ""
		sc.Say(scene.Neutral, "The picture is put away.")
	}
}

// put lists an upload, and puts away any built-in picture whose place it takes.
func (g *Gallery) put(sc *scene.Scene, id string, upload Upload) {
	g.Pictures[id] = upload
	if strings.EqualFold(g.Shown, builtInPrefix+upload.Name) {
		g.drop(sc, g.Shown)
	}
}

func checkPictureRoom(uploads map[string]Upload) error {
	total := 0
	for _, upload := range uploads {
		total += upload.Bytes
	}
	if len(uploads) > maxPictures || total > maxPictureBytes {
		return errTooManyPictures
	}
	return nil
}

// AddPictures gives the table some picture files, by name, or none of them if one is faulty. Each replaces any upload
// of its name, unless it is the same file again: that one keeps its cover.
func (p Place) AddPictures(ctx context.Context, files map[string][]byte) error {
	gallery, err := p.refereesGallery()
	if err != nil {
		return err
	}
	if len(files) > maxPictures {
		return errTooManyPictures
	}
	added := Gallery{Pictures: map[string]Upload{}}
	err = p.Table.storePictures(ctx, files, gallery, added)
	if err == nil && len(added.Pictures) > 0 {
		err = p.listPictures(ctx, added)
	}
	if err != nil {
		p.Table.deletePictureFiles(ctx, added.uploadIDs())
	}
	return err
}

// storePictures redraws and stores those files that a gallery lacks, and notes each in added.
func (t *Table) storePictures(ctx context.Context, files map[string][]byte, had, added Gallery) error {
	for _, typed := range slices.Sorted(maps.Keys(files)) {
		name, err := cleanPictureName(typed)
		if err != nil {
			return err
		}
		if added.uploadNamed(name) != "" {
			return refusal.New(refusal.Invalid, "two of the pictures are named %s", name)
		}
		hash := token.Hash(string(files[typed]))
		if had.Pictures[had.uploadNamed(name)].Hash == hash {
			continue
		}
		drawn, err := picture.Fit(files[typed], maxPictureSide)
		if err != nil {
			const message = "cannot use the picture %s: %w; save it again as a PNG or a JPEG"
			return refusal.New(refusal.Invalid, message, name, err)
		}
		id := token.ID()
		added.Pictures[id] = Upload{name, drawn.Width, drawn.Height, len(drawn.Data), hash}
		if err := checkPictureRoom(added.Pictures); err != nil {
			return err
		}
		if err := t.keeper.AddTablePicture(ctx, t.ID, StoredPicture{ID: id, Data: drawn.Data}); err != nil {
			return err
		}
	}
	return nil
}

// listPictures puts uploads whose files are stored into the table's gallery.
func (p Place) listPictures(ctx context.Context, added Gallery) error {
	return p.dropPictures(ctx, "add-pictures", func(sc *scene.Scene, g *Gallery) error {
		for _, listed := range added.list(nil) {
			if old := g.uploadNamed(listed.Name); old != "" {
				g.drop(sc, old)
				sc.Whisper("The picture %s is replaced.", listed.Name)
			} else {
				sc.Whisper("The picture %s is added.", listed.Name)
			}
			g.put(sc, listed.ID, added.Pictures[listed.ID])
		}
		return checkPictureRoom(g.Pictures)
	})
}

// DeletePicture deletes an upload for good.
func (p Place) DeletePicture(ctx context.Context, name string) error {
	return p.dropPictures(ctx, "delete-picture", func(sc *scene.Scene, g *Gallery) error {
		id, err := g.ownPicture(name)
		if err != nil {
			return err
		}
		sc.Whisper("The picture %s is deleted.", g.Pictures[id].Name)
		g.drop(sc, id)
		return nil
	})
}

// dropPictures takes a step of the referee's that changes the uploads, and deletes the files of those that it drops.
func (p Place) dropPictures(ctx context.Context, stepType string, change func(*scene.Scene, *Gallery) error) error {
	var dropped []string
	_, err := p.Table.takeStep(ctx, p.No, Request{Type: stepType}, func(s *step) error {
		if err := p.refereeOnly(); err != nil {
			return err
		}
		return s.changeGalleryForGood(func(g *Gallery) error {
			before := g.uploadIDs()
			err := change(s.scene, g)
			dropped = slices.DeleteFunc(before, func(id string) bool { return g.Pictures[id] != Upload{} })
			return err
		})
	})
	if err == nil {
		p.Table.deletePictureFiles(ctx, dropped)
	}
	return err
}

// deletePictureFiles deletes files that are not listed. If that fails, they stay out of reach until the table goes.
func (t *Table) deletePictureFiles(ctx context.Context, ids []string) {
	if len(ids) == 0 {
		return
	}
	if err := t.keeper.DeleteTablePictures(context.WithoutCancel(ctx), t.ID, ids); err != nil {
		slog.Error("pictures that are no longer needed could not be deleted", "error", err)
	}
}

// PictureFiles gives the referee the files of those named pictures that the table has. An upload is a PNG or a JPEG,
// whatever its name says.
func (p Place) PictureFiles(ctx context.Context, names []string) (map[string][]byte, error) {
	gallery, err := p.refereesGallery()
	if err != nil {
		return nil, err
	}
	t := p.Table
	files := map[string][]byte{}
	for _, name := range names {
		found := t.game.PictureNamed(gallery, name)
		switch {
		case found == nil:
		case found.BuiltIn:
			files[name] = t.game.pictures[found.Name]
		default:
			files[name], err = t.keeper.TablePicture(ctx, t.ID, found.ID)
			if err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// storedPictures gives the files of the uploads. The caller holds t.mu.
func (t *Table) storedPictures(ctx context.Context) ([]StoredPicture, error) {
	gallery, err := t.current.Load().contents.gallery()
	if errors.Is(err, errUnreadableState) { // such a table can still be exported, to be mended by hand
		return nil, nil
	}
	var files []StoredPicture
	for _, id := range gallery.uploadIDs() {
		data, err := t.keeper.TablePicture(ctx, t.ID, id)
		if err != nil {
			return nil, err
		}
		files = append(files, StoredPicture{ID: id, Data: data})
	}
	return files, nil
}

// checkPictures refuses the files of an export unless a table could have stored them.
func checkPictures(files []StoredPicture) error {
	sizes := map[string]Upload{}
	for i, file := range files {
		sizes[file.ID] = Upload{Bytes: len(file.Data)}
		if err := checkPictureRoom(sizes); err != nil {
			return err
		}
		if err := picture.Check(file.Data, maxPictureSide); err != nil {
			return fmt.Errorf("picture %d: %w", i+1, err)
		}
	}
	return nil
}

// importPictures stores the files of a table that was just imported. If it cannot, it deletes the table.
func (h *Hall) importPictures(ctx context.Context, t *Table, files []StoredPicture) error {
	if err := t.storeListedPictures(ctx, files); err != nil {
		return errors.Join(err, h.Delete(ctx, t.ID))
	}
	return nil
}

func (t *Table) storeListedPictures(ctx context.Context, files []StoredPicture) error {
	gallery, err := t.current.Load().contents.gallery()
	if err != nil {
		return err
	}
	for id, upload := range gallery.Pictures {
		i := slices.IndexFunc(files, func(file StoredPicture) bool { return file.ID == id })
		if i < 0 {
			return notAnExport(fmt.Errorf("the picture %.120q is missing", upload.Name))
		}
		if err := t.keeper.AddTablePicture(ctx, t.ID, files[i]); err != nil {
			return err
		}
	}
	return nil
}
