//go:build unix

package proof

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/testing/programtest"
)

// eachRelease runs a test on a copy of each folder of testdata/kept, which holds what one release stored.
func eachRelease(t *testing.T, test func(t *testing.T, dir string)) {
	folders := glob(t, "../../../testdata/kept/*")
	if len(folders) == 0 {
		t.Fatal("nothing is kept")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			dir := t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS(folder)))
			test(t, dir)
		})
	}
}

// checkNothingLost compares two JSON values, and fails unless all that was there still is. A later release may add
// keys.
func checkNothingLost(t *testing.T, path string, then, now any) {
	t.Helper()
	switch then := then.(type) {
	case map[string]any:
		if object, ok := now.(map[string]any); ok {
			for key, value := range then {
				checkNothingLost(t, path+"."+key, value, object[key])
			}
			return
		}
	case []any:
		list, _ := now.([]any) // null stands for an empty list
		if len(list) == len(then) {
			for i, value := range then {
				checkNothingLost(t, fmt.Sprint(path, ".", i), value, list[i])
			}
			return
		}
	}
	if !reflect.DeepEqual(then, now) {
		t.Errorf("%s was %.200v, and is %.200v", path, then, now)
	}
}

// refereePage fetches one of the referee's pages of a table.
func refereePage(t *testing.T, s *programtest.Server, referee programtest.Seat, query string) string {
	t.Helper()
	return get(t, s, "/tables/"+referee.ID+"/1"+query, referee.Header()...)
}

// checkTable holds a table to its export, and goes on playing at it.
func checkTable(t *testing.T, s *programtest.Server, referee programtest.Seat, export string) {
	t.Helper()
	var then, now, view map[string]any
	decode(t, export, &then)
	s.Call(t, &now, http.MethodGet, referee.Path("/export"), "", referee.Header()...)
	s.Call(t, &view, http.MethodGet, referee.Path(""), "", referee.Header()...)
	delete(then, "format")
	checkNothingLost(t, "export", then, now)
	checkNothingLost(t, "view", then["state"].(map[string]any)["game"], view["state"])
	for _, query := range []string{"", "?page=log", "?page=settings"} {
		refereePage(t, s, referee, query)
	}
	undo := fmt.Sprintf(`{"type":"undo","seq":%v}`, then["seq"])
	for _, command := range []string{undo, `{"type":"create"}`} {
		if _, err := s.Do(t.Context(), referee, "", command); err != nil {
			t.Errorf("%s: %v", command, err)
		}
	}
}

// storedSave reads a save from the database, in the shape that it has in saves.json.
func storedSave(t *testing.T, db *store.Store, id string) any {
	t.Helper()
	save, err := db.Save(t.Context(), store.Host, id)
	must(t, err)
	trail, err := reader.Trail(t.Context(), db, save)
	must(t, err)
	_, state, err := db.Step(t.Context(), save, save.Head)
	must(t, err)
	data, err := json.Marshal(map[string]any{"Save": save, "Trail": trail, "State": state})
	must(t, err)
	var value any
	decode(t, string(data), &value)
	return value
}

func TestEveryReleasesDatabaseOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		db, err := store.Open(t.Context(), dir)
		must(t, err)
		defer db.Close()
		s := programtest.Serve(t, program, dir)

		var saves []map[string]any
		decode(t, readFile(t, dir, "saves.json"), &saves)
		for _, then := range saves {
			id := then["Save"].(map[string]any)["id"].(string)
			checkNothingLost(t, "save", then, storedSave(t, db, id))
			playOn(t, s, id)
		}

		picture := get(t, s, "/books/kept/picture?path=sample-map.svg")
		if picture != readFile(t, dir, "sample-map.svg") {
			t.Error("the book's picture is lost")
		}

		var referees map[string]programtest.Seat
		decode(t, readFile(t, dir, "seats.json"), &referees)
		for game, referee := range referees {
			checkTable(t, s, referee, readFile(t, dir, game+".json"))
		}
	})
}

func TestEveryReleasesExportsAndPacksOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		s := programtest.Serve(t, program, t.TempDir())
		for game, entry := range map[string]string{"glog": "Blue Fur", "quill": "Roof Runner"} {
			export := readFile(t, dir, game+".json")
			referee := programtest.Seat{No: 1}
			s.Call(t, &referee, http.MethodPost, "/api/v1/tables/import", export)
			checkTable(t, s, referee, export)

			// A pack with any key that is not understood is refused. The new name shows that this pack is in use.
			pack := strings.ReplaceAll(readFile(t, dir, game+".yaml"), entry, "Renamed")
			upload, err := json.Marshal(map[string]string{"file": "p.yaml", "text": pack})
			must(t, err)
			referee = s.NewTable(t, game, 0)[0]
			s.Call(t, new(any), http.MethodPut, referee.Path("/pack"), string(upload), referee.Header()...)
			if !strings.Contains(refereePage(t, s, referee, ""), "Renamed") {
				t.Errorf("the %s pack is not in use", game)
			}
		}
	})
}

func TestEveryReleasesCharacterFilesJoinATable(t *testing.T) {
	files := glob(t, "../../../testdata/kept/*/*-character.json")
	if len(files) == 0 {
		t.Fatal("no character is kept")
	}
	s := programtest.Serve(t, program, t.TempDir())
	for _, file := range files {
		game := strings.TrimSuffix(filepath.Base(file), "-character.json")
		referee := s.NewTable(t, game, 0)[0]
		text := readFile(t, "", file)
		s.Call(t, new(any), http.MethodPost, referee.Path("/characters"), text, referee.Header()...)
		name := regexp.MustCompile(`"name":"([\w ]+)"`).FindStringSubmatch(text)[1]
		if !strings.Contains(refereePage(t, s, referee, ""), name) {
			t.Errorf("%s is not at the %s table", name, game)
		}
	}
}

func TestEveryReleasesBookPlaysAndIsNumberedAsItWas(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		book := filepath.Join(dir, "book.md")
		var then, now any
		decode(t, readFile(t, dir, "book.lock"), &then)

		const want = "wins 65.48% of the time"
		out := mustRun(t, "", "solve", book, "--hero", "human thief")
		if !strings.Contains(out, want) {
			t.Errorf("got %s\nwant %q", out, want)
		}

		mustRun(t, "", "export", book, "-o", filepath.Join(dir, "book.html"))
		decode(t, readFile(t, dir, "book.lock"), &now)
		checkNothingLost(t, "lock", then, now)
	})
}
