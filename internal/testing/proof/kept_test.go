//go:build unix

package proof

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/store"
	. "github.com/rollbook/rollbook/internal/testing/programtest" //nolint:revive // the tests speak in its nouns
)

// eachRelease runs a test on a copy of each folder of testdata/kept, which holds what one release stored.
func eachRelease(t *testing.T, test func(t *testing.T, dir string)) {
	folders, _ := filepath.Glob("../../../testdata/kept/*")
	if len(folders) == 0 {
		t.Fatal("nothing is kept")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
				t.Fatal(err)
			}
			test(t, dir)
		})
	}
}

func text(dir, name string) string {
	data, _ := os.ReadFile(filepath.Join(dir, name))
	return string(data)
}

func parsed(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// whole fails unless all that was there still is. A later release may add keys.
func whole(t *testing.T, path string, then, now any) {
	t.Helper()
	object, isObject := now.(map[string]any)
	list, _ := now.([]any)
	if old, ok := then.(map[string]any); ok && isObject {
		for key, value := range old {
			whole(t, path+"."+key, value, object[key])
		}
	} else if old, ok := then.([]any); ok && len(old) == len(list) {
		for i, value := range old {
			whole(t, fmt.Sprint(path, ".", i), value, list[i])
		}
	} else if !reflect.DeepEqual(then, now) {
		t.Errorf("%s was %.200v, and is %.200v", path, then, now)
	}
}

// checkTable holds a table to its export, and goes on playing at it.
func checkTable(t *testing.T, s *Server, referee Seat, export string) {
	t.Helper()
	then := parsed(t, export).(map[string]any)
	var now, view map[string]any
	s.Call(t, &now, http.MethodGet, referee.Path("/export"), "", referee.Header()...)
	s.Call(t, &view, http.MethodGet, referee.Path(""), "", referee.Header()...)
	delete(then, "format")
	whole(t, "export", then, now)
	whole(t, "view", then["state"].(map[string]any)["game"], view["state"])
	for _, query := range []string{"", "?page=log", "?page=settings"} {
		if _, err := s.Send(t.Context(), http.MethodGet, "/tables/"+referee.ID+"/1"+query, "", referee.Header()...); err != nil {
			t.Error(err)
		}
	}
	for _, command := range []string{fmt.Sprintf(`{"type":"undo","seq":%v}`, then["seq"]), `{"type":"create"}`} {
		if _, err := s.Do(t.Context(), referee, "", command); err != nil {
			t.Error(err)
		}
	}
}

func TestEveryReleasesDatabaseOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		db, err := store.Open(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		s := Serve(t, program, dir)
		for _, then := range parsed(t, text(dir, "saves.json")).([]any) {
			save, _ := db.Save(t.Context(), store.Host, then.(map[string]any)["Save"].(map[string]any)["id"].(string))
			trail, state, _ := db.Trail(t.Context(), save)
			now, _ := json.Marshal(map[string]any{"Save": save, "Trail": trail, "State": state})
			whole(t, "save", then, parsed(t, string(now)))
			playOn(t, s, save.ID)
		}
		if picture, _ := s.Send(t.Context(), http.MethodGet, "/books/kept/picture?path=sample-map.svg", ""); string(picture) != text(dir, "sample-map.svg") {
			t.Error("the book's picture is lost")
		}
		var referees map[string]Seat
		if err := json.Unmarshal([]byte(text(dir, "seats.json")), &referees); err != nil {
			t.Fatal(err)
		}
		for game, referee := range referees {
			checkTable(t, s, referee, text(dir, game+".json"))
		}
	})
}

func TestEveryReleasesExportsAndPacksOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		s := Serve(t, program, t.TempDir())
		for game, entry := range map[string]string{"glog": "Blue Fur", "quill": "Roof Runner"} {
			referee := Seat{No: 1}
			s.Call(t, &referee, http.MethodPost, "/api/v1/tables/import", text(dir, game+".json"))
			checkTable(t, s, referee, text(dir, game+".json"))

			// A pack with any key that is not understood is refused. The new name shows that it is this one that is in use.
			referee = s.NewTable(t, game, 0)[0]
			pack, _ := json.Marshal(map[string]string{"file": "p.yaml", "text": strings.ReplaceAll(text(dir, game+".yaml"), entry, "Renamed")})
			s.Call(t, new(any), http.MethodPut, referee.Path("/pack"), string(pack), referee.Header()...)
			if page, _ := s.Send(t.Context(), http.MethodGet, "/tables/"+referee.ID+"/1", "", referee.Header()...); !strings.Contains(string(page), "Renamed") {
				t.Errorf("the %s pack is not in use", game)
			}
		}
	})
}

func TestEveryReleasesBookPlaysAndIsNumberedAsItWas(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		book, lock := filepath.Join(dir, "book.md"), parsed(t, text(dir, "book.lock"))
		if out, _ := run(t, "", "solve", book, "--hero", "human thief"); !strings.Contains(out, "wins 65.48% of the time") {
			t.Error(out)
		}
		if out, err := run(t, "", "export", book, "-o", filepath.Join(dir, "book.html")); err != nil {
			t.Error(out)
		}
		whole(t, "lock", lock, parsed(t, text(dir, "book.lock")))
	})
}
