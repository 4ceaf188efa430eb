// Package tabletest lets tests play at a table, with no server.
package tabletest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// A Person has a seat at a table of a game whose state is an S and whose pack is a P. Anything unexpected ends the
// test.
type Person[S, P any] struct {
	Hall  *table.Hall
	Place table.Place
	Token string

	t      *testing.T
	rules  *table.Rules[S, P]
	keeper table.Keeper
}

// NewTable makes a table in a hall of its own, and gives its referee.
func NewTable[S, P any](t *testing.T, keeper table.Keeper, rules *table.Rules[S, P]) Person[S, P] {
	t.Helper()
	hall := table.NewHall(keeper, rules.Game())
	place, token, err := hall.Create(t.Context(), rules.ID, "Test")
	if err != nil {
		t.Fatal(err)
	}
	return Person[S, P]{Hall: hall, Place: place, Token: token, t: t, rules: rules, keeper: keeper}
}

// At gives a person at another place, of the same game.
func (p Person[S, P]) At(place table.Place, token string) Person[S, P] {
	p.Place = place
	p.Token = token
	return p
}

// Invite has the referee seat a player.
func (p Person[S, P]) Invite(name string) Person[S, P] {
	p.t.Helper()
	place, token, err := p.Place.Table.Join(p.t.Context(), p.View().Invite, name)
	if err != nil {
		p.t.Fatal(err)
	}
	return p.At(place, token)
}

// Try sends a command, which is JSON once it is formatted.
func (p Person[S, P]) Try(format string, args ...any) (int, error) {
	request, err := table.FromJSON(fmt.Appendf(nil, format, args...))
	if err != nil {
		return 0, err
	}
	return p.Place.Do(p.t.Context(), request)
}

// Do sends a command that must be carried out, and gives its step's number.
func (p Person[S, P]) Do(format string, args ...any) int {
	p.t.Helper()
	seq, err := p.Try(format, args...)
	if err != nil {
		p.t.Fatalf("%s: %v", fmt.Sprintf(format, args...), err)
	}
	return seq
}

// Make sends a command that makes something, and gives the id of the first thing that it made.
func (p Person[S, P]) Make(format string, args ...any) scene.ID {
	p.t.Helper()
	return scene.ID(p.Do(format, args...) * 1000)
}

// Refused sends a command that must be refused, in words that hold want, and must add nothing to the log.
func (p Person[S, P]) Refused(want, format string, args ...any) {
	p.t.Helper()
	before := p.Place.Table.Seq()
	_, err := p.Try(format, args...)
	_, isRefusal := refusal.As(err)
	if !isRefusal || !strings.Contains(err.Error(), want) || p.Place.Table.Seq() != before {
		p.t.Errorf("%s: got %v, want a refusal with %q", fmt.Sprintf(format, args...), err, want)
	}
}

// SetPack has the referee upload a pack.
func (p Person[S, P]) SetPack(text string) {
	p.t.Helper()
	if err := p.Place.SetPack(p.t.Context(), table.Pack{File: "p.yaml", Text: text}); err != nil {
		p.t.Fatal(err)
	}
}

// View gives what the person sees.
func (p Person[S, P]) View() table.View[S, P] {
	p.t.Helper()
	view, err := p.rules.View(p.Place)
	if err != nil {
		p.t.Fatal(err)
	}
	return view
}

// State gives the state as the person sees it.
func (p Person[S, P]) State() *S {
	p.t.Helper()
	return p.View().State
}

// Stored gives the state as the store has it, with nothing hidden and nothing mended.
func (p Person[S, P]) Stored() *S {
	p.t.Helper()
	record, _, err := p.keeper.Table(p.t.Context(), p.Place.Table.ID)
	p.must(err)
	doc := struct{ Game *S }{Game: p.rules.NewState()}
	p.must(json.Unmarshal(record.State, &doc))
	return doc.Game
}

// Reimport has the referee export the table and import it again, with another state in place of its own. It gives the
// referee of the new table.
func (p Person[S, P]) Reimport(state *S) Person[S, P] {
	p.t.Helper()
	file, err := p.Place.Export(p.t.Context())
	p.must(err)
	file.State, err = json.Marshal(map[string]any{"game": state})
	p.must(err)
	text, err := json.Marshal(file)
	p.must(err)
	place, token, err := p.Hall.Import(p.t.Context(), bytes.NewReader(text))
	p.must(err)
	return p.At(place, token)
}

func (p Person[S, P]) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Undo has the referee undo a step, which must take exactly these later ones with it.
func (p Person[S, P]) Undo(seq int, dependents ...int) {
	p.t.Helper()
	p.Do(`{"type":"undo","seq":%d,"later":%t}`, seq, len(dependents) > 0)
	log := p.View().Log
	got := log[len(log)-1].Undoes[1:]
	if !slices.Equal(got, dependents) {
		p.t.Errorf("undoing step %d took steps %v with it, want %v", seq, got, dependents)
	}
}

// Sees checks every line that the person sees of a step.
func (p Person[S, P]) Sees(seq int, want ...string) {
	p.t.Helper()
	var got []string
	for _, entry := range p.View().Log {
		if entry.Seq != seq {
			continue
		}
		for _, line := range entry.Lines {
			got = append(got, line.Text)
		}
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("seat %d sees step %d as %q, want %q", p.Place.No, seq, got, want)
	}
}
