package tables

import (
	"reflect"

	"github.com/goccy/go-yaml"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// EntryKeys are the keys of an entry in a pack, in order. With them a creature that was made up on the spot is kept.
type EntryKeys struct{ yaml.MapSlice }

// Add adds a key, unless its value is empty.
func (e *EntryKeys) Add(key string, value any) {
	if !reflect.ValueOf(value).IsZero() {
		e.MapSlice = append(e.MapSlice, yaml.MapItem{Key: key, Value: value})
	}
}

// AddThreat adds the keys of a save.
func (e *EntryKeys) AddThreat(t scene.Threat) {
	e.Add("save", t.Save.With)
	e.Add("save difficulty", t.Save.Difficulty)
	e.Add("inflicts", t.Inflicts)
	e.Add("rounds", t.Rounds)
	e.Add("minutes", t.Minutes)
}

// YAML writes the keys.
func (e *EntryKeys) YAML() (string, error) {
	text, err := yaml.Marshal(e.MapSlice)
	return string(text), err
}
