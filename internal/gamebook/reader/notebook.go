package reader

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rollbook/rollbook/internal/gamebook/play"
)

// Leaves hold text by key.
type Leaves interface {
	// Read gives the leaves whose keys start with prefix.
	Read(prefix string) (map[string]string, error)
	// Write changes all of some leaves or none. No text tears a leaf out.
	Write(changes map[string]string) error
}

// A Notebook keeps saves where there is no database: in a browser, or in memory.
type Notebook struct {
	Leaves Leaves
	mu     sync.Mutex
}

type notedStep struct {
	Step  Step            `json:"step"`
	State json.RawMessage `json:"state"`
}

func saveKey(id string) string  { return "save/" + id }
func stepsKey(id string) string { return "step/" + id + "/" }

// Saves lists the saves, the last played first.
func (n *Notebook) Saves() (saves []Save, err error) {
	leaves, err := n.Leaves.Read(saveKey(""))
	for _, text := range leaves {
		var save Save
		if err := json.Unmarshal([]byte(text), &save); err != nil {
			return nil, err
		}
		saves = append(saves, save)
	}
	slices.SortFunc(saves, func(a, b Save) int { return b.Updated.Compare(a.Updated) })
	return saves, err
}

// Find gives a save, or the zero Save.
func (n *Notebook) Find(id string) (save Save, err error) {
	leaves, err := n.Leaves.Read(saveKey(id))
	if text, ok := leaves[saveKey(id)]; ok {
		err = json.Unmarshal([]byte(text), &save)
	}
	return save, err
}

// Delete tears a save out.
func (n *Notebook) Delete(id string) error {
	leaves, err := n.Leaves.Read(stepsKey(id))
	if err != nil {
		return err
	}
	changes := map[string]string{saveKey(id): ""}
	for key := range leaves {
		changes[key] = ""
	}
	return n.Leaves.Write(changes)
}

// Trail is part of [Keeper].
func (n *Notebook) Trail(_ context.Context, save Save) (trail []Step, state play.State, err error) {
	leaves, err := n.Leaves.Read(stepsKey(save.ID))
	for no := save.Head; no > 0 && err == nil; {
		var noted notedStep
		if err = json.Unmarshal([]byte(leaves[fmt.Sprint(stepsKey(save.ID), no)]), &noted); err == nil && no == save.Head {
			err = json.Unmarshal(noted.State, &state)
		}
		trail, no = append(trail, noted.Step), noted.Step.Parent
	}
	slices.Reverse(trail)
	return trail, state, err
}

// Keep is part of [Keeper].
func (n *Notebook) Keep(_ context.Context, save Save, step *Step, state play.State) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if old, err := n.Find(save.ID); err != nil {
		return err
	} else if old.Version != save.Version-1 {
		return ErrStale
	}
	changes := map[string]string{saveKey(save.ID): string(encoded(save))}
	if step != nil {
		changes[fmt.Sprint(stepsKey(save.ID), step.No)] = string(encoded(notedStep{*step, encoded(state)}))
	}
	return n.Leaves.Write(changes)
}

func encoded(value any) []byte {
	data, _ := json.Marshal(value) // saves, steps and states are plain data
	return data
}

// LooseLeaves last as long as the program runs.
type LooseLeaves struct{ texts sync.Map }

func (l *LooseLeaves) Read(prefix string) (map[string]string, error) {
	return maps.Collect(func(yield func(string, string) bool) {
		l.texts.Range(func(key, text any) bool {
			return !strings.HasPrefix(key.(string), prefix) || yield(key.(string), text.(string))
		})
	}), nil
}

func (l *LooseLeaves) Write(changes map[string]string) error {
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(changes))) { // a step before the save that names it
		if l.texts.Store(key, changes[key]); changes[key] == "" {
			l.texts.Delete(key)
		}
	}
	return nil
}
