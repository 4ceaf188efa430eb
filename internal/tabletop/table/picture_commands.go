package table

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/picture"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

var pictureCommands = ForReferee(
	Define("show-picture", "Show a picture to the players: what is uncovered, or all if it has no cover.", showPicture),
	Define("hide-picture", "Stop showing the picture.", hidePicture),
	Define("uncover-picture", "Uncover cells of a picture. One with no cover is covered whole first.", uncoverPicture),
	Define("cover-picture", "Cover cells of a picture. One with no cover is covered whole.", coverPicture),
	Define("rename-picture", "Rename a picture that was uploaded.", renamePicture),
)

type pictureArgs struct {
	Name string `json:"name" doc:"The picture's name."`
}

// changeCover changes the cover over a picture, which is a whole new one if it had none.
func (s *step) changeCover(name string, change func(*Gallery, Picture, picture.Cover) (picture.Cover, error)) error {
	builtIn := s.contents.builtInPictures()
	return s.changeGallery(func(g *Gallery) error {
		found, err := g.find(builtIn, name)
		if err != nil {
			return err
		}
		cover, err := g.coverOver(builtIn, found)
		if err != nil {
			return err
		}
		g.Covers[found.ID], err = change(g, found, cover)
		return err
	})
}

func showPicture(s *step, args pictureArgs) error {
	return s.changeCover(args.Name, func(g *Gallery, p Picture, cover picture.Cover) (picture.Cover, error) {
		g.Shown = p.ID
		s.scene.Say(scene.Neutral, "A picture is shown.")
		s.scene.Whisper("It is %s.", p.Name)
		if p.Cover == nil {
			return cover.With(image.Rectangle{Max: cover.Size()}, false), nil
		}
		return cover, nil
	})
}

func hidePicture(s *step, _ struct{}) error {
	return s.changeGallery(func(g *Gallery) error {
		if !g.showsOne() {
			return errors.New("no picture is shown")
		}
		g.Shown = ""
		s.scene.Say(scene.Neutral, "The picture is put away.")
		return nil
	})
}

type coverArgs struct {
	pictureArgs
	Cells   []string `json:"cells,omitempty" doc:"Each a column's letter and a row's number. A1 is at the top left."`
	Between bool     `json:"between,omitempty" doc:"Take the whole rectangle that the cells span."`
	All     bool     `json:"all,omitempty" doc:"Take every cell."`
}

func uncoverPicture(s *step, args coverArgs) error { return setCells(s, args, false) }

func coverPicture(s *step, args coverArgs) error { return setCells(s, args, true) }

func setCells(s *step, args coverArgs, hidden bool) error {
	return s.changeCover(args.Name, func(_ *Gallery, p Picture, cover picture.Cover) (picture.Cover, error) {
		areas, err := args.areas(cover.Size())
		if err != nil {
			return nil, err
		}
		for _, area := range areas {
			cover = cover.With(area, hidden)
		}
		// The players' pages follow only the steps that they can see.
		if p.Shown && hidden {
			s.scene.Say(scene.Neutral, "More of the picture is covered.")
		} else if p.Shown {
			s.scene.Say(scene.Neutral, "More of the picture is uncovered.")
		}
		cells := cover.Size().X * cover.Size().Y
		s.scene.Whisper("%s has %d of its %d cells uncovered.", p.Name, cells-cover.Hidden(), cells)
		return cover, nil
	})
}

// areas gives the rectangles of cells that are meant, in a grid of some size.
func (args coverArgs) areas(grid image.Point) ([]image.Rectangle, error) {
	if args.All {
		return []image.Rectangle{{Max: grid}}, nil
	}
	if len(args.Cells) == 0 {
		return nil, errors.New("choose some cells first")
	}
	var areas []image.Rectangle
	var spanned image.Rectangle
	for _, name := range args.Cells {
		cell, err := cellNamed(name, grid)
		if err != nil {
			return nil, err
		}
		areas = append(areas, cell)
		spanned = spanned.Union(cell)
	}
	if args.Between {
		return []image.Rectangle{spanned}, nil
	}
	return areas, nil
}

// cellName names the cell in a column and a row, which count from 0.
func cellName(column, row int) string { return fmt.Sprintf("%c%d", 'A'+column, row+1) }

func cellNamed(name string, grid image.Point) (image.Rectangle, error) {
	if name != "" {
		column := int(strings.ToUpper(name)[0]) - 'A'
		number, err := strconv.Atoi(name[1:])
		if err == nil && image.Pt(column, number-1).In(image.Rectangle{Max: grid}) {
			return image.Rect(column, number-1, column+1, number), nil
		}
	}
	last := cellName(grid.X-1, grid.Y-1)
	return image.Rectangle{}, fmt.Errorf("there is no cell %.20q; this picture's are A1 to %s", name, last)
}

type renamePictureArgs struct {
	pictureArgs
	To string `json:"to" doc:"Its new name."`
}

func renamePicture(s *step, args renamePictureArgs) error {
	name, err := cleanPictureName(args.To)
	if err != nil {
		return err
	}
	return s.changeGalleryForGood(func(g *Gallery) error {
		id, err := g.ownPicture(args.Name)
		if err != nil {
			return err
		}
		if other := g.uploadNamed(name); other != "" && other != id {
			return fmt.Errorf("another picture is named %s", name)
		}
		upload := g.Pictures[id]
		s.scene.Whisper("The picture %s is now named %s.", upload.Name, name)
		upload.Name = name
		g.put(s.scene, id, upload)
		return nil
	})
}

// sayIfPictureChanged tells the players if an undo changes what they are shown, since their pages follow only the steps
// that they can see. The step that is undone may have been a secret one, from before the picture was shown.
func (s *step) sayIfPictureChanged() error {
	before, err := s.contents.gallery()
	if err != nil {
		return err
	}
	after, err := s.contents.withState(s.record.State).gallery()
	if before.seenBy(Seat{}).Showing != after.seenBy(Seat{}).Showing {
		s.scene.Say(scene.Neutral, "What is shown has changed.")
	}
	return err
}
