package table

import "context"

type Gallery struct{}

func (g Gallery) seenBy(Seat) Gallery { return g }

type StoredPicture struct{}

type PictureKeeper interface{}

var pictureCommands []Command[*step]

func (t *Table) storedPictures(context.Context) ([]StoredPicture, error) { return nil, nil }

func checkPictures([]StoredPicture) error { return nil }

func (h *Hall) importPictures(context.Context, *Table, []StoredPicture) error { return nil }

// AddPictures gives the table some picture files, by name, or none of them if one is faulty.
func (p Place) AddPictures(context.Context, map[string][]byte) error { return nil }

// PictureFiles gives the referee the files of those named pictures that the table has.
func (p Place) PictureFiles(_ context.Context, _ []string) (map[string][]byte, error) {
	return nil, nil
}
