package quill_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/quill"
	"github.com/rollbook/rollbook/internal/tabletop/tabletest"
)

type person = tabletest.Person[rules.State, rules.Pack]

// A party is a table at which Ann plays Wick and Bob plays Moss. Both have Agility d12, 3 points and 10 health.
type party struct {
	master, ann, bob person
	wick, moss       scene.ID
}

func newParty(t *testing.T) party {
	t.Helper()
	db, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	p := party{master: tabletest.NewTable(t, db, quill.Rules)}
	p.ann = p.master.Invite("Ann")
	p.bob = p.master.Invite("Bob")
	p.wick = p.ann.Make(`{"type":"create","name":"Wick","calling":"Roof Runner"}`)
	p.moss = p.bob.Make(`{"type":"create","name":"Moss","calling":"Roof Runner"}`)
	return p
}

// sheet gives an Adventurer as the Game Master sees it.
func (p party) sheet(id scene.ID) *rules.Adventurer { return p.master.State().Adventurers.Get(id) }

// startFight starts one in which Wick acts before the NPCs, and Moss after them.
func (p party) startFight() { p.master.Do(`{"type":"start-fight","dice":[6,9,2]}`) }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
