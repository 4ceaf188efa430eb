package reader

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A TextStore holds texts by key, as a browser does.
type TextStore interface {
	// Get gives one text, or "".
	Get(key string) (string, error)
	// Read gives the texts whose keys start with prefix.
	Read(prefix string) (map[string]string, error)
	// Write makes all of some changes or none. An empty text deletes its key.
	Write(changes map[string]string) error
}

// A Notebook keeps saves where there is no database: in a browser, or in memory.
type Notebook struct {
	Texts TextStore
	mu    sync.Mutex
}

// A storedStep is a step with the game that it led to.
type storedStep struct {
	Step  Step            `json:"step"`
	State json.RawMessage `json:"state"`
}

func saveKey(id string) string         { return "save/" + id }
func stepsPrefix(id string) string     { return "step/" + id + "/" }
func stepKey(id string, no int) string { return stepsPrefix(id) + strconv.Itoa(no) }

// Saves lists the saves, the last played first.
func (n *Notebook) Saves() (saves []Save, err error) {
	texts, err := n.Texts.Read(saveKey(""))
	if err != nil {
		return nil, err
	}
	for _, text := range texts {
		var save Save
		if err := json.Unmarshal([]byte(text), &save); err != nil {
			return nil, err
		}
		saves = append(saves, save)
	}
	slices.SortFunc(saves, func(a, b Save) int { return b.Updated.Compare(a.Updated) })
	return saves, nil
}

// Find gives a save, or the zero Save.
func (n *Notebook) Find(id string) (save Save, err error) {
	text, err := n.Texts.Get(saveKey(id))
	if text != "" {
		err = json.Unmarshal([]byte(text), &save)
	}
	return save, err
}

// Delete deletes a save and its steps.
func (n *Notebook) Delete(id string) error {
	steps, err := n.Texts.Read(stepsPrefix(id))
	if err != nil {
		return err
	}
	changes := map[string]string{saveKey(id): ""}
	for key := range steps {
		changes[key] = ""
	}
	return n.Texts.Write(changes)
}

// Step is part of [Keeper].
func (n *Notebook) Step(_ context.Context, save Save, no int) (Step, json.RawMessage, error) {
	text, err := n.Texts.Get(stepKey(save.ID, no))
	if err != nil {
		return Step{}, nil, err
	}
	var stored storedStep
	err = json.Unmarshal([]byte(text), &stored)
	return stored.Step, stored.State, err
}

// Steps is part of [Keeper].
func (n *Notebook) Steps(_ context.Context, save Save) (steps []Step, err error) {
	texts, err := n.Texts.Read(stepsPrefix(save.ID))
	if err != nil {
		return nil, err
	}
	for no := 1; no <= len(texts); no++ {
		var stored storedStep
		if err := json.Unmarshal([]byte(texts[stepKey(save.ID, no)]), &stored); err != nil {
			return nil, err
		}
		steps = append(steps, stored.Step)
	}
	return steps, nil
}

// Keep is part of [Keeper].
func (n *Notebook) Keep(_ context.Context, save Save, step *Step, state json.RawMessage) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	old, err := n.Find(save.ID)
	if err != nil {
		return err
	}
	if old.Version != save.Version-1 {
		return ErrStale
	}
	changes := map[string]string{saveKey(save.ID): encoded(save)}
	if step != nil {
		changes[stepKey(save.ID, step.No)] = encoded(storedStep{*step, state})
	}
	return n.Texts.Write(changes)
}

func encoded(value any) string {
	data, _ := json.Marshal(value) // saves and steps are plain data
	return string(data)
}

// Memory is a [TextStore] that lasts as long as the program runs. The zero Memory is ready to use.
type Memory struct {
	mu    sync.Mutex
	texts map[string]string
}

// Get is part of [TextStore].
func (m *Memory) Get(key string) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.texts[key], nil
}

// Read is part of [TextStore].
func (m *Memory) Read(prefix string) (map[string]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	found := map[string]string{}
	for key, text := range m.texts {
		if strings.HasPrefix(key, prefix) {
			found[key] = text
		}
	}
	return found, nil
}

// Write is part of [TextStore].
func (m *Memory) Write(changes map[string]string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.texts == nil {
		m.texts = map[string]string{}
	}
	for key, text := range changes {
		if text == "" {
			delete(m.texts, key)
		} else {
			m.texts[key] = text
		}
	}
	return nil
}
