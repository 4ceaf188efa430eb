package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// An evening is a table with a referee and Ann, each with the API and a browser.
type evening struct {
	referee, ann      seat
	screen, phone     *visitor
	screenAt, phoneAt string
	annsCharacter     int
}

func newEvening(s *site, rules string) evening {
	e := evening{referee: s.newTable(rules)}
	e.ann = e.referee.join("Ann")
	e.screen = s.guest().post(e.referee.linkTo(1), "").sees(http.StatusOK)
	e.phone = s.guest().post(e.referee.linkTo(2), "").sees(http.StatusOK)
	e.screenAt, e.phoneAt = e.screen.path, e.phone.path
	e.annsCharacter = 1000 * e.ann.do(`{"type":"create","name":"Odo","dice":[6,6,6]}`)
	return e
}

func (s seat) memory() table.Memory {
	return decode[struct{ Memory table.Memory }](s.get(s.base)).Memory
}

func (s seat) search(words string, before int) table.Found {
	return decode[table.Found](s.postJSON(s.base+"/search", fmt.Sprintf(`{"words":%q,"before":%d}`, words, before)))
}

// annNeverSees looks through all that Ann can ask for.
func (e evening) annNeverSees(text string) {
	e.ann.site.t.Helper()
	seen := fmt.Sprint(e.ann.search(text, 0))
	for _, route := range []string{"", "/log", "/recaps", "/random-tables"} {
		seen += e.ann.get(e.ann.base + route).body
	}
	for _, name := range []string{"", "log", "campaign", "tables&table=Omens", "log&q=e"} {
		seen += e.phone.get(e.phoneAt + "?page=" + name).sees(http.StatusOK).body
	}
	if strings.Contains(seen, text) {
		e.ann.site.t.Errorf("Ann saw %q", text)
	}
}

func TestATableIsRolledOpenlyOrSecretlyAndPlayersGetOnlyWhatIsShown(t *testing.T) {
	s := newSite(t)
	for _, rules := range []string{"glog", "quill"} {
		e := newEvening(s, rules)
		e.referee.putPack("format: 1\ntables:\n  Omens: {entries: [1d6 *crows*, HUSH, A comet]}").sees(http.StatusOK)
		e.screen.get(e.screenAt).sees(http.StatusOK, "table=Omens&type=roll-table")
		e.screen.get(e.screenAt+"?page=tables&table=Omens").sees(http.StatusOK, "HUSH")
		e.ann.try(`{"type":"roll-table","table":"Omens"}`).sees(http.StatusForbidden)
		e.referee.try(`{"type":"roll-table","table":"Omns"}`).sees(http.StatusUnprocessableEntity, "did you mean Omens")

		stream := e.ann.events(fmt.Sprint(e.referee.do(`{"type":"say","text":"Ready?"}`)))
		secret := e.referee.do(`{"type":"roll-table","table":"omens","secret":true,"dice":[3]}`)
		e.referee.do(`{"type":"roll-table","table":"Omens","dice":[1,5]}`)
		if event := nextEvent(stream); !strings.Contains(event, "Omens: 5 (1d6) *crows*") {
			t.Errorf("Ann was sent %s", event)
		}
		e.phone.get(e.phoneAt).sees(http.StatusOK, "5 (1d6) <em>crows</em>")
		e.annNeverSees("comet")
		e.screen.post(e.screenAt, fmt.Sprintf("type=share-table&seq=%d", secret)).sees(http.StatusOK)
		e.phone.get(e.phoneAt).sees(http.StatusOK, "Omens: A comet")

		whisper := e.referee.do(`{"type":"say","text":"HUSH","secret":true}`)
		e.referee.try(`{"type":"share-table","seq":%d}`, whisper).sees(http.StatusUnprocessableEntity)
		e.annNeverSees("HUSH")
		e.phone.post(e.phoneAt, "type=say&text=*as+typed*").sees(http.StatusOK, "*as typed*")
	}
}

const cellar = `format: 1
dungeons:
  HUSH Cellar:
    rooms:
      - {name: HUSH mimic, title: The Pantry, read: Shelves., loot: [Dagger]}
      - {name: HUSH trap, title: The Stair, read: Steps., loot: [Sword]}
      - {name: HUSH lair, title: The Well, read: Water.}`

func TestARecapIsDraftedFromWhatStandsAndGreetsEveryone(t *testing.T) {
	e := newEvening(newSite(t), "glog")
	referee := e.referee
	referee.putPack(cellar).sees(http.StatusOK)
	referee.do(`{"type":"place","place":"dungeon","dungeon":"HUSH Cellar"}`)
	referee.do(`{"type":"room","room":1,"action":"show"}`)
	referee.do(`{"type":"room","room":1,"action":"loot"}`)
	referee.do(`{"type":"undo","seq":%d}`, referee.do(`{"type":"room","room":2,"action":"loot"}`))
	referee.do(`{"type":"room","room":3}`)
	referee.do(`{"type":"loot","item":"Tin Crown","to":%d}`, e.annsCharacter)
	referee.do(`{"type":"set","who":%d,"level":2,"hp":1}`, e.annsCharacter)
	referee.do(`{"type":"damage","who":[%d],"amount":"1","danger":"wasps"}`, e.annsCharacter)
	referee.do(`{"type":"hp","who":%d,"change":1}`, e.annsCharacter)
	pell := 1000 * referee.do(`{"type":"create","name":"Pell"}`)
	referee.do(`{"type":"set","who":%d,"wounds":10}`, pell)
	referee.do(`{"type":"remove","id":%d}`, pell)

	e.screen.post(e.screenAt, "type=end-evening").sees(http.StatusOK, "Share the recap")
	const want = "**Places:** The Pantry.\n**Loot:** Dagger; Tin Crown.\n**Levels:** Odo reached level 2.\n" +
		"**Scars:** Odo, from wasps.\n**Deaths:** Pell is dead."
	if got := referee.memory().Draft.Text; !strings.HasSuffix(got, want) {
		t.Errorf("the draft is\n%s\nwant it to end\n%s", got, want)
	}
	referee.do(`{"type":"edit-recap","text":"PRIVATE"}`)
	e.annNeverSees("PRIVATE")
	referee.do(`{"type":"share-recap","title":"Wasps","text":"We *ran*."}`)
	e.phone.get(e.phoneAt).sees(http.StatusOK, "Last time: Wasps", "We <em>ran</em>.")
	if e.phone.post(e.phoneAt, "type=put-away-recap"); strings.Contains(e.phone.body, "Last time") {
		t.Error("the recap was not put away")
	}
	e.screen.get(e.screenAt).sees(http.StatusOK, "Last time: Wasps")
	if e.ann.memory().Greeting(2, time.Now().Add(7*24*time.Hour)) == nil {
		t.Error("a recap that was put away on its own evening does not greet Ann a week later")
	}

	referee.do(`{"type":"end-evening"}`)
	if got := referee.memory().Draft.Text; got != "" {
		t.Errorf("the next draft repeats %q", got)
	}
	referee.try(`{"type":"share-recap"}`).sees(http.StatusUnprocessableEntity, "empty")
	referee.do(`{"type":"discard-recap"}`)
	for range 10 {
		referee.do(`{"type":"end-evening"}`)
		referee.do(`{"type":"share-recap","text":"Rain."}`)
	}
	e.phone.get(e.phoneAt+"?page=campaign").sees(http.StatusOK, "Evening 11", "Evening 2 ", "Earlier recaps")
	earlier := fmt.Sprintf("?page=campaign&before=%d", referee.memory().Recaps[1].Seq)
	e.phone.get(e.phoneAt+earlier).sees(http.StatusOK, "We <em>ran</em>.")
}

func TestTwoEditsOfOneSharedNoteAreBothKept(t *testing.T) {
	e := newEvening(newSite(t), "quill")
	id := e.ann.do(`{"type":"shared-note","text":"The key is <brass>."}`)
	e.phone.get(fmt.Sprintf("%s?page=campaign&note=%d", e.phoneAt, id)).sees(http.StatusOK, "The key is <brass>.")
	read := "&note=" + e.phone.field("note") + "&revision=" + e.phone.field("revision")
	revision := e.referee.do(`{"type":"shared-note","note":%d,"revision":%d,"text":"It is iron."}`, id, id)

	e.phone.post(e.phoneAt, "type=remove-shared-note"+read).sees(http.StatusConflict, "has just changed that note")
	e.phone.post(e.phoneAt, "type=shared-note&text=It+is+lost."+read)
	e.phone.sees(http.StatusOK, "It is iron.", "It is lost.", "Two people changed the note above")
	e.ann.do(`{"type":"remove-shared-note","note":%d,"revision":%d}`, id, revision)
	if notes := e.ann.memory().Notes; len(notes) != 1 || notes[0].Clashes || notes[0].Text != "It is lost." {
		t.Errorf("the notes are %v", notes)
	}
}

func TestASearchGoesOnThroughTheLogAndSkipsSecrets(t *testing.T) {
	e := newEvening(newSite(t), "glog")
	first := e.ann.do(`{"type":"say","text":"The ÉCU is in the well"}`)
	e.referee.do(`{"type":"say","text":"The écu is false","secret":true}`)
	for range 100 {
		e.ann.do(`{"type":"say","text":"écu"}`)
	}
	newest := e.ann.search("écu", 0)
	rest := e.ann.search("écu", newest.Before)
	if len(newest.Entries) != 100 || len(rest.Entries) != 1 || rest.Entries[0].Seq != first || rest.Before != 0 {
		t.Errorf("Ann found %d, and then %v", len(newest.Entries), rest)
	}
	e.screen.get(e.screenAt+"?page=log&q=false").sees(http.StatusOK, "1 found", "The écu is false")
	e.phone.get(e.phoneAt+"?page=log&q=false").sees(http.StatusOK, "0 found")
	entry := rest.Entries[0]
	words := url.QueryEscape("well ann " + entry.At.Local().Format(time.DateOnly))
	e.phone.get(e.phoneAt+"?page=log&q="+words).sees(http.StatusOK, "1 found", entry.Day())
}

func TestACharacterJoinsAnotherTableOfTheSameGame(t *testing.T) {
	s := newSite(t)
	for rules, other := range map[string]string{"glog": "quill", "quill": "glog"} {
		e := newEvening(s, rules)
		e.ann.do(`{"type":"write","who":%d,"notes":"HUSH"}`, e.annsCharacter)
		route := fmt.Sprintf("/characters/%d", e.annsCharacter)
		e.phone.get(e.phoneAt).sees(http.StatusOK, route)
		file := e.phone.get(e.phoneAt+route).sees(http.StatusOK, "HUSH").body
		bob := e.referee.join("Bob")
		bob.get(bob.base + route).sees(http.StatusForbidden)
		upload := map[string]string{"Odo.json": file}
		e.phone.upload(e.phoneAt+"/characters", upload).sees(http.StatusUnprocessableEntity, "You are playing Odo")
		e.screen.upload(e.screenAt+"/characters?seat=3", upload).sees(http.StatusOK, "joins from another table")

		elsewhere := s.newTable(other)
		elsewhere.postJSON(elsewhere.base+"/characters", file).sees(http.StatusUnprocessableEntity, "this table plays")
		cy := s.newTable(rules).join("Cy")
		cy.postJSON(cy.base+"/characters?seat=1", file).sees(http.StatusForbidden)
		for _, damaged := range []string{
			file[:len(file)/2],
			strings.Replace(file, `"format":1`, `"format":2`, 1),
			strings.Replace(file, `"sheets":[`, `"sheets":[null,`, 1),
			strings.Replace(file, `"seat":0`, `"seat":"mine"`, 1),
			strings.ReplaceAll(file, `"Odo"`, `""`),
			strings.NewReplacer(`"maxHP":`, `"maxHP":99999`, `"maxHealth":`, `"maxHealth":99999`).Replace(file),
			strings.NewReplacer(`"willpower":`, `"willpower":9`, `"maxHealth":`, `"maxHealth":-`).Replace(file),
		} {
			cy.postJSON(cy.base+"/characters", damaged).sees(http.StatusUnprocessableEntity)
		}
		seq := decode[struct{ Seq int }](cy.postJSON(cy.base+"/characters", file)).Seq
		if again := cy.get(fmt.Sprintf("%s/characters/%d", cy.base, 1000*seq)).body; again != file || seq != 3 {
			t.Errorf("step %d made\n%s\nof\n%s", seq, again, file)
		}
	}
}

func TestFollowersComeAlong(t *testing.T) {
	e := newEvening(newSite(t), "glog")
	e.referee.do(`{"type":"learn","who":%d,"kind":"Follower","name":"Tib"}`, e.annsCharacter)
	file := e.ann.get(fmt.Sprintf("%s/characters/%d", e.ann.base, e.annsCharacter)).body
	bob := e.referee.join("Bob")
	id := 1000 * decode[struct{ Seq int }](bob.postJSON(bob.base+"/characters", file)).Seq
	follower := fmt.Sprintf(`"id":%d,"name":"Tib","seat":3,"leader":%d`, id+1, id)
	bob.get(bob.base).sees(http.StatusOK, follower, fmt.Sprintf(`"follower":%d`, id+1))
}
