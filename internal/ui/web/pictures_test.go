package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// plainMap gives a PNG of one shade, whose cover has the cells A1 to D2.
func plainMap(shade uint8) string {
	pixels := image.NewGray(image.Rect(0, 0, 128, 64))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.Gray{Y: shade}), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, pixels)
	return file.String()
}

func (s seat) addPicture(name, file string) *visitor {
	return s.send(http.MethodPost, s.base+"/pictures?name="+name, "image/png", strings.NewReader(file))
}

// seesCells checks which cells of a white plainMap the seat is sent, written as a cover is.
func (s seat) seesCells(want string) {
	t := s.site.t
	t.Helper()
	pixels, err := png.Decode(strings.NewReader(s.get(s.base + "/shown-picture").sees(http.StatusOK).body))
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for cell := range 8 {
		mark := "#"
		if color.GrayModel.Convert(pixels.At(cell%4*32, cell/4*32)) == (color.Gray{Y: 255}) {
			mark = "."
		}
		got += mark
	}
	if got = got[:4] + " " + got[4:]; got != want {
		t.Errorf("the cells are %q, want %q", got, want)
	}
}

// inBrowser gives a visitor with a seat's cookie, who is on its page.
func (s seat) inBrowser(no int) *visitor {
	return s.site.guest().post(s.linkTo(no), "").sees(http.StatusOK)
}

func TestAMapIsUncoveredPartByPart(t *testing.T) {
	referee := newSite(t).newTable("glog")
	player := referee.join("Ann")
	referee.addPicture("map.png", plainMap(255)).sees(http.StatusOK)
	first := referee.do(`{"type":"uncover-picture","name":"MAP.png","cells":["a1"]}`)
	referee.do(`{"type":"show-picture","name":"map.png"}`)
	player.seesCells(".### ####")
	more := referee.do(`{"type":"uncover-picture","name":"map.png","cells":["D1","C2"],"between":true}`)
	player.seesCells(".#.. ##..")
	referee.do(`{"type":"cover-picture","name":"map.png","cells":["D1","C2"]}`)
	player.seesCells(".#.# ###.")

	referee.try(`{"type":"uncover-picture","name":"map.png","cells":["B1","E1"]}`).
		sees(http.StatusUnprocessableEntity, "A1 to D2")
	referee.addPicture("map.png", plainMap(255)).sees(http.StatusOK) // the same again
	referee.addPicture("other.png", plainMap(9)).sees(http.StatusOK)
	referee.do(`{"type":"rename-picture","name":"map.png","to":"Cellar"}`)
	player.seesCells(".#.# ###.")

	referee.do(`{"type":"undo","seq":%d,"later":true}`, more)
	player.seesCells(".### ####")
	undone := referee.do(`{"type":"undo","seq":%d}`, first)
	player.seesCells("#### ####")
	if log := player.log(); log[len(log)-1].Seq != undone {
		t.Error("the player's page is not told of the undo")
	}
	referee.get(referee.base+"/pictures").sees(http.StatusOK, "other.png", "Cellar")

	referee.addPicture("Cellar", plainMap(254)).sees(http.StatusOK)
	player.get(player.base + "/shown-picture").sees(http.StatusNotFound)
}

func TestPlayersGetOnlyThePictureThatIsShown(t *testing.T) {
	for _, rules := range []string{"glog", "quill"} {
		referee := newSite(t).newTable(rules)
		player := referee.join("Ann")
		phone := referee.inBrowser(2)
		path := phone.path
		referee.addPicture("mimic.png", plainMap(255)).sees(http.StatusOK)
		player.get(player.base + "/shown-picture").sees(http.StatusNotFound)
		referee.do(`{"type":"show-picture","name":"mimic.png"}`)
		player.seesCells(".... ....")
		phone.get(path).sees(http.StatusOK, "/shown-picture?v=")
		phone.header.Set("If-None-Match", phone.get(path+"/shown-picture").answer.Get("ETag"))
		phone.get(path + "/shown-picture").sees(http.StatusNotModified)

		listed := decode[struct{ Pictures []table.Picture }](referee.get(referee.base + "/pictures")).Pictures
		seen := phone.get(path).body + phone.get(path+"?page=pictures").body + phone.get(path+"?page=log").body +
			player.get(player.base).body + player.get(player.base+"/log").body + nextEvent(player.events("2"))
		for _, picture := range listed {
			if strings.Contains(seen, picture.Name) || strings.Contains(seen, picture.ID) {
				t.Errorf("%s: a player is told of %s", rules, picture.Name)
			}
		}
		for _, name := range []string{"mimic.png", "none.png", "mimic.png&look=thumbnail", "mimic.png&look=players"} {
			player.get(player.base + "/picture?name=" + name).sees(http.StatusForbidden)
			phone.get(path + "/picture?name=" + name).sees(http.StatusForbidden)
		}
		player.get(player.base + "/pictures").sees(http.StatusForbidden)
		player.addPicture("own.png", plainMap(1)).sees(http.StatusForbidden)
		player.send(http.MethodDelete, player.base+"/picture?name=mimic.png", "", nil).sees(http.StatusForbidden)
		player.try(`{"type":"uncover-picture","name":"mimic.png","all":true}`).sees(http.StatusForbidden)

		referee.do(`{"type":"cover-picture","name":"mimic.png","all":true}`)
		phone.get(path + "/shown-picture").sees(http.StatusOK) // its copy is no longer good
		referee.do(`{"type":"hide-picture"}`)
		phone.get(path + "/shown-picture").sees(http.StatusNotFound)
	}
}

func TestTheRefereeUploadsAndDeletesPicturesOnTheirPage(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("quill")
	browser := referee.inBrowser(1)
	path := browser.path
	browser.upload(path+"/pictures", map[string]string{"a.png": plainMap(1), "b.png": "words"}).
		sees(http.StatusUnprocessableEntity, "the picture b.png: it is damaged")
	referee.get(referee.base + "/picture?name=a.png").sees(http.StatusNotFound)
	referee.addPicture("a/b", plainMap(1)).sees(http.StatusUnprocessableEntity, "no slash")

	browser.get(path+"?page=pictures&name=R%26D").sees(http.StatusOK, "/pictures?name=R%26D")
	browser.upload(path+"/pictures?name=R%26D", map[string]string{"IMG_1.png": plainMap(1)}).
		sees(http.StatusOK, "All of R&D", "D2, covered")
	browser.get(path).sees(http.StatusOK, "Open R&D")
	id := decode[struct{ Pictures []table.Picture }](referee.get(referee.base + "/pictures")).Pictures[0].ID
	browser.post(path+"/delete-picture", "name=R%26D").sees(http.StatusOK)
	if _, err := s.Store.TablePicture(t.Context(), filepath.Base(referee.base), id); err == nil {
		t.Error("the file of a deleted picture is kept")
	}
}

func TestABuiltInPictureIsShownUntilAnUploadTakesItsName(t *testing.T) {
	referee := newSite(t).newTable("glog")
	player := referee.join("Ann")
	referee.do(`{"type":"uncover-picture","name":"cellars.svg","cells":["X1"]}`)
	referee.do(`{"type":"show-picture","name":"cellars.svg"}`)
	player.get(player.base+"/shown-picture").sees(http.StatusOK, "PNG")
	referee.send(http.MethodDelete, referee.base+"/picture?name=cellars.svg", "", nil).sees(http.StatusNotFound)
	referee.addPicture("cellars.svg", plainMap(255)).sees(http.StatusOK)
	player.get(player.base + "/shown-picture").sees(http.StatusNotFound)
	referee.do(`{"type":"show-picture","name":"cellars.svg"}`)
	player.seesCells(".... ....")
}

func TestATableHasRoomForSoManyPictures(t *testing.T) {
	referee := newSite(t).newTable("quill")
	browser := referee.inBrowser(1)
	files := map[string]string{}
	file := plainMap(1)
	for i := range 200 {
		files[fmt.Sprint(i)] = file
	}
	browser.upload(browser.path+"/pictures", files).sees(http.StatusOK)
	referee.addPicture("more", file).sees(http.StatusTooManyRequests, "room for 200 pictures")
	referee.addPicture("7", plainMap(2)).sees(http.StatusOK)
}

func TestPicturesGoIntoExportsAndBackupsAndGoWithTheirTable(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("glog")
	referee.addPicture("map.png", plainMap(255)).sees(http.StatusOK)
	referee.do(`{"type":"uncover-picture","name":"map.png","cells":["B2"]}`)
	referee.do(`{"type":"show-picture","name":"map.png"}`)
	export := decode[table.Export](referee.get(referee.base + "/export"))
	s.seated(s.host().postJSON("/api/v1/tables/import", referee.body)).seesCells("#### #.##")

	file := export.Pictures[0]
	for want, files := range map[string][]table.StoredPicture{
		"is missing":               nil,
		"picture 1: it is damaged": {{ID: file.ID, Data: file.Data[:len(file.Data)/2]}},
	} {
		export.Pictures = files
		damaged, _ := json.Marshal(export)
		s.host().postJSON("/api/v1/tables/import", string(damaged)).sees(http.StatusUnprocessableEntity, want)
	}
	if tables, _ := s.Store.Tables(t.Context()); len(tables) != 2 {
		t.Errorf("there are %d tables, want 2", len(tables))
	}

	dir := t.TempDir()
	if err := s.Store.Backup(t.Context(), filepath.Join(dir, store.FileName)); err != nil {
		t.Fatal(err)
	}
	backup, err := store.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer backup.Close()
	tableID := filepath.Base(referee.base)
	if data, err := backup.TablePicture(t.Context(), tableID, file.ID); !bytes.Equal(data, file.Data) {
		t.Errorf("the backup lacks the picture: %v", err)
	}
	s.host().post("/tables/"+tableID+"/delete", "").sees(http.StatusOK)
	if _, err := s.Store.TablePicture(t.Context(), tableID, file.ID); err == nil {
		t.Error("a deleted table's picture is kept")
	}
}
