package web

import (
	"net/http"
	"strings"
	"testing"
)

const mill = `format: 1
tables:
  Birds: {entries: "Kind:\n- Owl\n- Jay\nMood:\n- Shy\n- <i>Sly</i>"}
monsters:
  Moth:
    hp: 3
    tables: [Birds]
    attacks: [{name: Dust, damage: 1, text: "**Itchy** <u>dust</u>"}]
dungeons:
  Old Mill:
    rooms:
      - {name: Loft, title: The Loft, read: You are in the old mill., monsters: [2 Moth], tables: [Birds]}`

func TestATableOfTwoListsIsShownAsReadAndRollsOnEach(t *testing.T) {
	e := newEvening(newSite(t), "glog")
	e.referee.putPack(mill).sees(http.StatusOK)
	e.screen.get(e.screenAt+"?page=homebrew&kind=tables&saved=Birds").sees(http.StatusOK, "each list", "d2, 2 entries")
	e.referee.do(`{"type":"roll-table","table":"Birds","dice":[1,2]}`)
	e.phone.get(e.phoneAt).sees(http.StatusOK, "<strong>Kind:</strong> Owl", "<strong>Mood:</strong> Sly<")
}

func TestAFightReachesTheLogAndTheRecap(t *testing.T) {
	e := newEvening(newSite(t), "glog")
	referee := e.referee
	referee.putPack(mill).sees(http.StatusOK)
	referee.do(`{"type":"place","place":"dungeon","dungeon":"Old Mill"}`)
	referee.do(`{"type":"room","room":1,"action":"show"}`)
	moth := 1000 * referee.do(`{"type":"room","room":1,"action":"fight"}`)
	e.screen.get(e.screenAt).sees(http.StatusOK, "Secretly roll </span>Birds", "Openly")
	referee.do(`{"type":"next-side"}`)
	referee.do(`{"type":"menace","monster":%d,"target":%d}`, moth, e.annsCharacter)
	e.phone.get(e.phoneAt+"?page=log").sees(http.StatusOK, "<strong>Itchy</strong> dust")
	referee.do(`{"type":"end-fight"}`)
	moth = 1000 * referee.do(`{"type":"room","room":1,"action":"fight","again":true}`)
	referee.do(`{"type":"damage","who":[%d,%d],"amount":"99"}`, moth, moth+1)
	referee.do(`{"type":"damage","who":[%d],"amount":"99"}`, e.annsCharacter)
	referee.do(`{"type":"end-evening"}`)
	draft := referee.memory().Draft.Text
	for _, want := range []string{"Dungeons:** Old Mill.", "won:** Moth ×2.", "off:** Moth ×2.", "dying:** Odo."} {
		if !strings.Contains(draft, want) {
			t.Errorf("the draft lacks %q:\n%s", want, draft)
		}
	}
}
