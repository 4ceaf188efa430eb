package scene

import (
	"encoding/json"
	"fmt"
	"testing"
)

type creature struct {
	Member
	Named
}

func newCreature(id ID, name string) *creature {
	return &creature{Member: Member{ID: id}, Named: Named{Name: name}}
}

func TestARosterFindsAndDropsMembersByID(t *testing.T) {
	rat := newCreature(2, "Rat")
	bat := newCreature(10, "Bat")
	roster := Roster[creature]{rat, bat}
	equal(t, roster.Get(10), bat)
	equal(t, roster.Get(0), nil)
	equal(t, roster.Without(2), Roster[creature]{bat})
	equal(t, roster, Roster[creature]{rat, bat})
}

func TestARosterIsStoredByIDAndReadBackInOrder(t *testing.T) {
	roster := Roster[creature]{newCreature(2, "Rat"), newCreature(10, "Bat")}
	data, err := json.Marshal(roster)
	equal(t, err, nil)
	equal(t, string(data), `{"10":{"id":10,"name":"Bat"},"2":{"id":2,"name":"Rat"}}`)
	back := Roster[creature]{newCreature(1, "Old")}
	equal(t, json.Unmarshal(data, &back), nil)
	equal(t, back, roster)
	equal(t, fmt.Sprint(json.Unmarshal([]byte(`{"1":null}`), &back)), "a roster has an empty place")
}

func TestNewcomersAreNumberedAfterThoseOfTheirKind(t *testing.T) {
	there := []*creature{newCreature(1, "Rat"), newCreature(2, "Bat 4"), newCreature(3, "Bat 2")}
	equal(t, Numbered(there, "Cat", 1), []string{"Cat"})
	equal(t, Numbered(there, "Cat", 2), []string{"Cat 1", "Cat 2"})
	equal(t, Numbered(there, "Rat", 1), []string{"Rat 2"})
	equal(t, Numbered(there, "Bat", 2), []string{"Bat 5", "Bat 6"})
}

func TestAShelfFindsANameInAnyCase(t *testing.T) {
	shelf := Shelf[Named]{{Name: "Rope"}, {Name: "Lamp", Text: "first"}, {Name: "Lamp", Text: "second"}}
	found, err := shelf.Find("item", "LAMP")
	equal(t, err, nil)
	equal(t, found.Text, "first")
	_, err = shelf.Find("item", "Oil")
	equal(t, fmt.Sprint(err), `there is no item named "Oil"`)
}
