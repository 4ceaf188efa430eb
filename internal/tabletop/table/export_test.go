package table_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

func asJSON(t *testing.T, file table.Export) string {
	t.Helper()
	text, err := json.Marshal(file)
	must(t, err)
	return string(text)
}

func export(t *testing.T, referee person) table.Export {
	t.Helper()
	file, err := referee.Place.Export(t.Context())
	must(t, err)
	return file
}

// importTable makes a table in the same hall, and gives its referee.
func importTable(t *testing.T, referee person, file table.Export) person {
	t.Helper()
	place, token, err := referee.Hall.Import(t.Context(), strings.NewReader(asJSON(t, file)))
	must(t, err)
	return referee.At(place, token)
}

func TestAnImportIsTheSameTableWithNewSecrets(t *testing.T) {
	referee, ann, _ := newTable(t)
	referee.SetPack("5")
	id := ann.Make(`{"type":"make"}`)
	referee.Do(`{"type":"undo","seq":%d}`, ann.Do(`{"type":"add","who":%d,"amount":1}`, id))
	added := ann.Do(`{"type":"add","who":%d,"amount":2}`, id)
	referee.Do(`{"type":"notes","text":"The butler."}`)
	_, err := ann.Place.Export(t.Context())
	refused(t, err, refusal.Forbidden, "only the Umpire")

	file := export(t, referee)
	text := asJSON(t, file)
	for _, secret := range []string{referee.View().Invite, referee.Token, ann.Token} {
		if strings.Contains(text, secret) {
			t.Errorf("the export holds %s", secret)
		}
	}
	twin := importTable(t, referee, file)
	equal(t, "the import's export", asJSON(t, export(t, twin)), text)
	equal(t, "its notes", twin.View().Notes, "The butler.")
	equal(t, "its pack", twin.View().Pack.Start, 5)
	refused(t, twin.Place.Table.CheckInvitation(referee.View().Invite), refusal.Forbidden, "invitation")

	twin.Do(`{"type":"undo","seq":%d}`, added)
	equal(t, "its counter", twin.State().Counters[id].Value, 5)
	equal(t, "the first table's counter", referee.State().Counters[id].Value, 7)
}

func TestAnImportedStateIsWrittenAsThisVersionWould(t *testing.T) {
	referee, _, _ := newTable(t)
	file := export(t, referee)
	file.State = json.RawMessage(`{"game": {"plot": "Old", "unknown": 1}}`)
	twin := importTable(t, referee, file)
	equal(t, "the state", string(export(t, twin).State), `{"game":{"counters":{},"plot":"Old"}}`)
}

func TestAnExportThatIsNotWholeIsRefused(t *testing.T) {
	referee, _, _ := newTable(t)
	whole := asJSON(t, export(t, referee))
	for _, test := range []struct{ old, replacement, want string }{
		{whole, "Dear diary", "it is not JSON"},
		{whole, whole[:len(whole)/2], "not a whole export of a table: the file stops partway"},
		{whole, "", "the file is empty"},
		{whole, "[1]", "something that Export does not write"},
		{`"at":"`, `"at":"noon`, "something that Export does not write"},
		{`"no":2`, `"no":"two"`, `no" holds the wrong kind of value`},
		{whole, `{"format":3,"seats":"new"}`, "in format 3, and this Rollbook reads only up to 2"},
		{`"format":2,`, "", "its format, its referee or part of its log is missing"},
		{`"name":"Umpire"}`, `"name":"Umpire","removed":true}`, "its referee"},
		{`"seq":3,"seats"`, `"seq":4,"seats"`, "part of its log"},
		{`"no":2`, `"no":5`, "seat 2 is missing"},
		{`"seq":2`, `"seq":5`, "entry 2 is missing"},
		{`"counting"`, `"countin"`, "did you mean counting?"},
		{`"name":"Test"`, `"name":" "`, "a name has from 1"},
		{`"entries"`, `"pack":{"file":"p.yaml","text":"x"},"entries"`, "p.yaml is not a number"},
		{`{"counters":{}}`, `null`, "its state cannot be read"},
		{`{"counters":{}}`, `{"counters":7}`, `its state cannot be read: "game.counters" holds the wrong kind`},
		{`{"counters":{}}`, `{"leader":7}`, "the leader is missing"},
	} {
		spoiled := strings.Replace(whole, test.old, test.replacement, 1)
		_, _, err := referee.Hall.Import(t.Context(), strings.NewReader(spoiled))
		refused(t, err, refusal.Invalid, test.want)
		for _, raw := range []string{"json:", "EOF", "parsing time"} {
			if strings.Contains(err.Error(), raw) {
				t.Errorf("the refusal is not in plain words: %v", err)
			}
		}
	}
}
