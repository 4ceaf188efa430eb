package packfile_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/tabletop/glog"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/tabletop/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

var listOfKeys = regexp.MustCompile(`has no key "zzzzzzzzzz"; use one of (.*)`)

// keysAt gives the keys that a game's reader accepts under some others, which it lists when it meets a wrong one.
func keysAt(game *table.Game, path []string) []string {
	text := "{zzzzzzzzzz: 1}"
	for _, key := range slices.Backward(path) {
		text = "{" + key + ": " + text + "}"
	}
	match := listOfKeys.FindStringSubmatch(game.CheckPacks(table.Pack{Text: text}).Error())
	if match == nil {
		return nil
	}
	return strings.Split(match[1], ", ")
}

func checkFields(t *testing.T, game *table.Game, path []string, fields []packfile.Field) {
	t.Helper()
	var asked []string
	for _, field := range fields {
		asked = append(asked, field.Key)
		checkFields(t, game, append(slices.Clip(path), field.Key), field.Fields)
	}
	slices.Sort(asked)
	// Choices nest without end, so a form keeps the inner ones under its other keys.
	needsNoField := func(key string) bool {
		return key == "choices" && slices.Contains(path, key)
	}
	if diff := cmp.Diff(slices.DeleteFunc(keysAt(game, path), needsNoField), asked); diff != "" {
		t.Errorf("%s %v: the reader (-) and the form (+) differ:\n%s", game.ID, path, diff)
	}
}

func TestTheFormsHaveEveryKeyThatTheReaderAccepts(t *testing.T) {
	for game, withoutForm := range map[*table.Game][]string{
		glog.Rules.Game():  {"beliefs", "catastrophes"},
		quill.Rules.Game(): {"traits", "starting dice", "points", "health", "refresh", "damage", "ties"}, // Settings
	} {
		keys := append([]string{"format", "rules", "name", "names"}, withoutForm...)
		for _, kind := range game.Kinds {
			keys = append(keys, kind.Key)
			fields := kind.Fields
			if kind.IsList {
				fields = fields[0].Fields
			}
			if kind.Numbered != nil {
				fields = append(slices.Clip(fields), *kind.Numbered)
			}
			checkFields(t, game, []string{kind.Key, `"1,1"`}, fields)
		}
		slices.Sort(keys)
		if diff := cmp.Diff(keysAt(game, nil), keys); diff != "" {
			t.Errorf("%s: the reader (-) and the kinds (+) differ:\n%s", game.ID, diff)
		}
	}
}
