package web

// Three seats send random commands. After each, nothing that Bob can fetch may hold a secret, and no player may have
// changed another's sheet.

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

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/form"
)

// Every secret holds one of these. Hidden HP stay near 7,777, and hidden health near 900.
var secret = regexp.MustCompile(
	`HUSH|"(hp|health|maxHP|maxHealth)":[789]\d\d|\b[789]\d\d\d? (HP|health)|Cheese Mite|Tibb|Golden Cow|Fallen Star`)

// secretCommands are what the referee sends to put each game's own secrets on the table.
var secretCommands = map[string][]string{
	"glog": {
		`{"type":"invent","name":"Ogre","hp":"7777","hit":"easy","dodge":"easy","damage":"1d4"}`,
		`{"type":"start-fight"}`,
		`{"type":"hex","q":1,"r":0,"terrain":"Farmland","note":"HUSH","seen":true}`,
		`{"type":"place","place":"dungeon","dungeon":"The Hundred-Year Cheese"}`,
		`{"type":"place","place":"town"}`, // where players see what is for sale
	},
	"quill": {
		`{"type":"bring","npc":"Ogre","health":900}`,
		`{"type":"start-fight"}`,
	},
}

var (
	// With these the referee would be giving a secret or a sheet away on purpose.
	revealingCommands = []string{"remove-seat", "room", "encounter", "set"}
	// With these a player can help someone else, and so change their sheet.
	helpingCommands = []string{"hand", "use", "stabilize", "ability", "cast"}
	// These keys of a sheet change when someone helps it, or when the fight moves on.
	sharedKeys = []string{
		"turn", "acted", "phase", "torches", "unloaded", "freshScars", "felledBy", "wounds", "dead",
		"torchDown",
	}

	words = []string{
		"Sword", "Dagger", "Torch", "Healing Draught", "Helmet", "Bag of Gems", "Local Hail", "Celebrate", "Gatekeeper",
		"Almanacker", "Agility", "Might", "Hiding", "Bylaws", "d6", "2d6", "d20", "<b>", "Roof Runner",
		"Light on the Tiles",
	}
	idInState = regexp.MustCompile(`"id":(\d{4,})`)
)

// randomCommand fills a command's arguments with things that are, or might be, on the table.
func randomCommand(r *rand.Rand, command table.CommandInfo, state string) string {
	var ids []string
	for _, match := range idInState.FindAllStringSubmatch(state, -1) {
		ids = append(ids, match[1])
	}
	ids = append(ids, "1")
	args := map[string]any{"type": command.Type}
	for _, field := range command.Fields {
		if field.Required || r.IntN(3) == 0 {
			args[field.Name()] = randomValue(r, field, ids)
		}
	}
	text, _ := json.Marshal(args)
	return string(text)
}

func randomValue(r *rand.Rand, field form.Field, ids []string) any {
	if field.Type() == reflect.TypeFor[scene.ID]() {
		return ids[r.IntN(len(ids))]
	}
	switch field.Kind {
	case form.ChoiceKind:
		return field.Options[r.IntN(len(field.Options))]
	case form.FlagKind:
		return r.IntN(2) == 0
	case form.NumberKind:
		return max(field.Low, -3) + r.IntN(5)
	default:
		return words[r.IntN(len(words))]
	}
}

// otherSheets gives the sheets of all seats but one, less their sharedKeys.
func otherSheets(state string, seatNo int) string {
	var view struct {
		State struct{ Characters, Adventurers map[string]map[string]any }
	}
	_ = json.Unmarshal([]byte(state), &view)
	others := map[string]any{}
	for _, roster := range []map[string]map[string]any{view.State.Characters, view.State.Adventurers} {
		for id, sheet := range roster {
			if sheet["seat"] == float64(seatNo) {
				continue
			}
			for _, key := range sharedKeys {
				delete(sheet, key)
			}
			others[id] = sheet
		}
	}
	text, _ := json.Marshal(others)
	return string(text)
}

// A randomTable is a table at which random commands are sent.
type randomTable struct {
	t                 *testing.T
	game              *table.Game
	random            *rand.Rand
	referee, ann, bob seat
	bobsBrowser       *visitor
	bobsPage          string
}

func newRandomTable(s *site, game *table.Game) *randomTable {
	referee := s.newTable(game.ID)
	rt := &randomTable{t: s.t, game: game, random: rand.New(rand.NewPCG(1, 1)), referee: referee}
	rt.ann = referee.join("Ann")
	rt.bob = referee.join("Bob")
	rt.bobsBrowser = s.guest().post(referee.linkTo(3), "")
	rt.bobsPage = rt.bobsBrowser.path
	return rt
}

func (rt *randomTable) state() string { return rt.referee.get(rt.referee.base).body }

// addSecrets gives the players characters, if they have none, and has Ann and the referee hide things.
func (rt *randomTable) addSecrets() {
	rt.bob.try(`{"type":"create"}`)
	made := rt.ann.try(`{"type":"create"}`)
	if made.status == http.StatusOK {
		rt.ann.do(`{"type":"write","who":%d,"notes":"HUSH"}`, decode[struct{ Seq int }](made).Seq*1000)
	}
	rt.ann.do(`{"type":"roll","expr":"d6","label":"HUSH","secret":true}`)
	for _, command := range secretCommands[rt.game.ID] {
		rt.referee.try("%s", command)
	}
	rt.referee.do(`{"type":"notes","text":"HUSH"}`)
	rt.referee.do(`{"type":"say","text":"HUSH","secret":true}`)
}

// sendOne sends a random command from a random seat, checks what came of it, and reports if it was carried out.
func (rt *randomTable) sendOne() bool {
	seats := []seat{rt.referee, rt.ann, rt.bob}
	seatNo := 1 + rt.random.IntN(len(seats))
	isPlayer := seatNo != table.RefereeSeat
	info := rt.game.Commands[rt.random.IntN(len(rt.game.Commands))]
	if !isPlayer && slices.Contains(revealingCommands, info.Type) {
		return false
	}
	before := rt.state()
	command := randomCommand(rt.random, info, before)
	status := seats[seatNo-1].try("%s", command).status
	after := rt.state()
	if status != http.StatusOK {
		if status >= 500 || after != before {
			rt.t.Fatalf("%s from seat %d gave status %d, and left\n%s", command, seatNo, status, after)
		}
		return false
	}
	if isPlayer && info.RefereeOnly {
		rt.t.Fatalf("%s from seat %d was carried out", command, seatNo)
	}
	if isPlayer && !slices.Contains(helpingCommands, info.Type) {
		was, is := otherSheets(before, seatNo), otherSheets(after, seatNo)
		if is != was {
			rt.t.Fatalf("%s from seat %d changed another's sheet:\n%s\n%s", command, seatNo, was, is)
		}
	}
	rt.checkWhatBobSees(command)
	return true
}

func (rt *randomTable) checkWhatBobSees(lastCommand string) {
	seq := decode[struct{ Seq int }](rt.bob.get(rt.bob.base)).Seq
	seen := rt.bob.body
	seen += rt.bob.get(fmt.Sprintf("%s/log?after=%d", rt.bob.base, seq-20)).body
	seen += rt.bobsBrowser.get(rt.bobsPage).sees(http.StatusOK).body
	leak := secret.FindString(seen)
	if leak != "" || strings.Contains(seen, `"changes"`) {
		rt.t.Fatalf("after %s, Bob saw %q, or a step's changes", lastCommand, leak)
	}
}

func TestRandomCommandsLeakNoSecretAndTouchNoOtherSheet(t *testing.T) {
	s := newSite(t)
	for _, game := range s.tables.Hall.Games() {
		rt := newRandomTable(s, game)
		done := 0
		for step := range 1500 {
			if step%250 == 0 {
				rt.addSecrets()
			}
			if rt.sendOne() {
				done++
			}
		}
		// Each seat's view is a copy of one state, so hiding things from Bob must have taken nothing from the referee.
		shown := rt.state()
		s.stop()
		s.start()
		if stored := rt.state(); stored != shown {
			t.Errorf("the referee was shown\n%s\nof\n%s", shown, stored)
		}
		whole := rt.referee.get(rt.referee.base + "/export").body
		if done < 150 || !secret.MatchString(whole) {
			t.Errorf("%s: only %d commands were carried out, or there were no secrets", game.ID, done)
		}
	}
}
