package glog_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/glog"
	"github.com/rollbook/rollbook/internal/tabletop/tabletest"
)

// testPack leaves nothing to chance.
const testPack = `
format: 1
classes:
  Porter: {equipment: [Sword, Helmet, 2 Torch], skills: [Lifting]}
monsters:
  Imp: {hp: 7, armor: 1, hit: easy, attacks: [{name: Bite, damage: 2}]}
  Wraith: {hp: 4, attacks: [{name: Wail, resist: willpower, dodge: hard, damage: 3, text: Your hair turns white.}]}
encounters:
  Attic: [{text: Wings rustle., monsters: [2 Imp]}]
dungeons:
  Cellar:
    rooms:
      - {name: Stairs, title: Steps, read: It is dark.}
      - {name: Vault, monsters: [Imp], loot: [2 Rope], surprise: true}
`

type person = tabletest.Person[rules.State, rules.Pack]

// A party is a table at which Ann plays Ada and Bob plays Ben. Both have 8 HP, and 8 in every stat.
type party struct {
	referee, ann, bob person
	ada, ben          scene.ID
}

func newParty(t *testing.T) party {
	t.Helper()
	db, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	p := party{referee: tabletest.NewTable(t, db, glog.Rules)}
	p.referee.SetPack(testPack)
	p.referee.Do(`{"type":"settings","encounterIn":0}`)
	p.ann = p.referee.Invite("Ann")
	p.bob = p.referee.Invite("Bob")
	const create = `{"type":"create","name":%q,"class":"Porter","belief":"Be kind","dice":[6,6,6]}`
	p.ada = p.ann.Make(create, "Ada")
	p.ben = p.bob.Make(create, "Ben")
	return p
}

// sheet gives a character as the referee sees it.
func (p party) sheet(id scene.ID) *rules.Character { return p.referee.State().Characters.Get(id) }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
