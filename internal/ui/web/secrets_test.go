package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// Every secret holds one of these. Hidden HP stay near 7,777, and hidden health near 900.
var secret = regexp.MustCompile(`HUSH|"(hp|health|maxHP|maxHealth)":[789]\d\d|\b[789]\d\d\d? (HP|health)|Cheese Mite|Tibb`)

var (
	words = []string{
		"Sword", "Dagger", "Torch", "Healing Draught", "Helmet", "Bag of Gems", "Local Hail", "Celebrate", "Gatekeeper", "Almanacker", "Agility", "Might",
		"Hiding", "Bylaws", "d6", "2d6", "d20", "<b>", "Roof Runner", "Light on the Tiles",
	}
	idInState = regexp.MustCompile(`"id":(\d{4,})`)
)

// randomCommand fills a command's arguments with things that are, or might be, on the table.
func randomCommand(r *rand.Rand, c table.Command, state string) string {
	args := map[string]any{"type": c.Type}
	ids := append(idInState.FindAllStringSubmatch(state, -1), []string{"", "1"})
	for _, a := range c.Arguments() {
		switch kind := a.Element(); {
		case !a.Required && r.IntN(3) > 0:
		case a.Enum != nil:
			args[a.Name] = a.Enum[r.IntN(len(a.Enum))]
		case kind.Name() == "ID":
			args[a.Name] = ids[r.IntN(len(ids))][1]
		case kind.Kind() == reflect.Bool:
			args[a.Name] = r.IntN(2) == 0
		case kind.Kind() == reflect.Int && kind.Name() != "Die":
			args[a.Name] = max(a.Low, -3) + r.IntN(5)
		default:
			args[a.Name] = words[r.IntN(len(words))]
		}
	}
	text, _ := json.Marshal(args)
	return string(text)
}

// sheets gives the sheets of other seats, less what anyone can change by helping them or by the fight's moving on.
func sheets(state string, seat int) string {
	var view struct {
		State struct{ Characters, Adventurers map[string]map[string]any }
	}
	_ = json.Unmarshal([]byte(state), &view)
	others := map[string]any{}
	for _, roster := range []map[string]map[string]any{view.State.Characters, view.State.Adventurers} {
		for id, sheet := range roster {
			if sheet["seat"] != float64(seat) {
				for _, key := range []string{"turn", "acted", "phase", "torches", "unloaded", "freshScars", "felledBy", "wounds", "dead"} {
					delete(sheet, key)
				}
				others[id] = sheet
			}
		}
	}
	text, _ := json.Marshal(others)
	return string(text)
}

func TestRandomCommandsLeakNoSecretAndTouchNoOtherSheet(t *testing.T) {
	secrets := map[string][]string{
		"glog": {
			`{"type":"invent","name":"Ogre","hp":"7777","hit":"easy","dodge":"easy","damage":"1d4"}`, `{"type":"start-fight"}`,
			`{"type":"hex","q":1,"r":0,"terrain":"Farmland","note":"HUSH","seen":true}`, `{"type":"place","place":"dungeon","dungeon":"The Hundred-Year Cheese"}`,
		},
		"quill": {`{"type":"bring","npc":"Ogre","health":900}`, `{"type":"start-fight"}`},
	}
	s := newSite(t)
	for _, game := range s.tables.Hall.Games() {
		r, referee := rand.New(rand.NewPCG(1, 1)), s.newTable(game.ID)
		seats, done := []seat{referee, referee.join("Ann"), referee.join("Bob")}, 0
		page := s.guest()
		link := decode[struct{ URL string }](referee.postJSON(referee.base+"/links", `{"seat":3}`)).URL
		pagePath := page.post(strings.TrimPrefix(link, s.url), "").path
		for step := range 1500 {
			if step%250 == 0 {
				seats[2].try(`{"type":"create"}`)
				if made := seats[1].try(`{"type":"create"}`); made.status == http.StatusOK {
					seats[1].do(`{"type":"write","who":%d,"notes":"HUSH"}`, decode[struct{ Seq int }](made).Seq*1000)
				}
				seats[1].do(`{"type":"roll","expr":"d6","label":"HUSH","secret":true}`)
				for _, command := range append(secrets[game.ID], `{"type":"notes","text":"HUSH"}`, `{"type":"say","text":"HUSH","secret":true}`) {
					referee.try("%s", command)
				}
			}
			no, c := r.IntN(3), game.AllCommands()[r.IntN(len(game.AllCommands()))]
			if slices.Contains([]string{"remove-seat", "room", "encounter", "set"}, c.Type) && no == 0 {
				continue // the referee would be giving a secret or a sheet away on purpose
			}
			before := referee.get(referee.base).body
			command := randomCommand(r, c, before)
			status := seats[no].try("%s", command).status
			after := referee.get(referee.base).body
			switch helps := slices.Contains([]string{"hand", "use", "stabilize", "ability", "cast"}, c.Type); {
			case status >= 500, status != http.StatusOK && after != before, status == http.StatusOK && no > 0 && c.RefereeOnly:
				t.Fatalf("%s from seat %d gave status %d", command, no+1, status)
			case no > 0 && !helps && sheets(before, no+1) != sheets(after, no+1):
				t.Fatalf("%s from seat %d changed another's sheet:\n%s\n%s", command, no+1, sheets(before, no+1), sheets(after, no+1))
			case status != http.StatusOK:
				continue
			}
			done++
			seq := decode[struct{ Seq int }](seats[no].get(referee.base)).Seq
			seen := seats[2].get(referee.base).body + seats[2].get(fmt.Sprintf("%s/log?after=%d", referee.base, seq-20)).body + page.get(pagePath).sees(http.StatusOK).body
			if leak := secret.FindString(seen); leak != "" || strings.Contains(seen, `"changes"`) {
				t.Fatalf("after %s, Bob saw %q", command, leak)
			}
		}
		// Each seat's view is a copy of one state, so hiding things from Bob must have taken nothing from the referee.
		shown := referee.get(referee.base).body
		s.stop()
		s.start()
		if stored := referee.get(referee.base).body; stored != shown {
			t.Errorf("the referee was shown\n%s\nof\n%s", shown, stored)
		}
		if whole := referee.get(referee.base + "/export").body; done < 150 || !secret.MatchString(whole) {
			t.Errorf("%s: only %d commands were carried out, or there were no secrets", game.ID, done)
		}
	}
}
