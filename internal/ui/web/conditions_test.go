package web

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// sit gives a seat's page.
func sit(s *site, referee seat, no int) *visitor { return s.guest().post(referee.linkTo(no), "") }

func TestTheRefereeGivesAndLiftsConditionsAndPlayersSeeNoSecretOnes(t *testing.T) {
	for game, setOut := range map[string]string{
		"glog":  `{"type":"invent","name":"Eel","hp":"9","hit":"easy","dodge":"easy","damage":"1d4"}`,
		"quill": `{"type":"bring","npc":"Eel"}`,
	} {
		t.Run(game, func(t *testing.T) {
			s := newSite(t)
			api := s.newTable(game)
			ann := api.join("Ann")
			api.putPack("format: 1\nconditions: {Soaked: {rolls: worse, rounds: 3}}").sees(http.StatusOK)
			ada := 1000 * ann.do(`{"type":"create","name":"Ada"}`)
			eel := 1000 * api.do("%s", setOut)
			referee := sit(s, api, 1)
			referee.press("Soaked", fmt.Sprintf("targets=%d&name=", ada)).sees(http.StatusOK, "Soaked, 3 rounds")
			referee.press("Give it", fmt.Sprintf("targets=%d&name=Hush1&losesTurn=on", eel))
			referee.sees(http.StatusOK, "Hush1")
			referee.press("Start it", "name=Hush2&minutes=10&secret=on").press("Start it", "name=Dusk&minutes=90")
			api.do(`{"type":"time"}`)
			api.do(`{"type":"timer","name":"Hush3","minutes":"2d20","secret":true}`)

			page := sit(s, api, 2).sees(http.StatusOK, "<b>Dusk</b> in 80 min")
			seen := page.body + page.get(page.path+"?page=log").body + ann.get(ann.base).body + fmt.Sprint(ann.log())
			if leak := regexp.MustCompile(`Hush\d`).FindString(seen); leak != "" {
				t.Errorf("a player is sent %s", leak)
			}
			api.do(`{"type":"start-fight"}`)
			page.get(page.path).sees(http.StatusOK, ">Hush1</span>")
			referee.get(referee.path).press("Lift Hush1", "").sees(http.StatusOK, "Eel is no longer Hush1.")
		})
	}
}

const millPack = `
format: 1
tables: {Hush1: {entries: "1. Flour"}}
monsters: {Miller: {hp: 3, tables: [Hush1]}}
classes:
  Sweep:
    choices: [{name: Past, skills: [Soot, Ladders]}]
    templates: {A: [{name: Whistle, text: A *fine* tune.}, {name: Puff, damage: 1, targets: all}]}
hexes:
  "0,0": {name: Hush2, read: Sails turn., notes: Hush3, monsters: [Miller], tables: [Hush1]}
  "1,0": {name: Hush4, read: Hush5, terrain: Hills}
`

func TestAKeyedHexAndAClassWithChoicesArePlayedFromThePages(t *testing.T) {
	s := newSite(t)
	api := s.newTable("glog")
	ann := api.join("Ann")
	api.putPack(millPack).sees(http.StatusOK)
	api.do(`{"type":"place","place":"outdoors"}`)
	page := sit(s, api, 2).press("Roll the stats", "name=Ada&class=Sweep").sees(http.StatusOK, "Past: pick 1")
	page.press("Take it", "picks=Ladders").sees(http.StatusOK, "Ada has a new Skill: Ladders.", "<em>fine</em>")
	page.press(`Use<span class="unseen"> Whistle`, "").sees(http.StatusOK, "Ada uses Whistle.")

	referee := sit(s, api, 1).sees(http.StatusOK, "Hush2", "Hush3", "keyed: Hush4")
	referee.press("Show the players", "").press("Start its fight", "")
	page.get(page.path).sees(http.StatusOK, "Sails turn.", "Miller")
	seen := html.UnescapeString(page.body) + ann.get(ann.base).body + fmt.Sprint(ann.log())
	if i := strings.Index(seen, "Hush"); i >= 0 {
		t.Errorf("a player is sent %.40s", seen[i:])
	}
	page.press("Use Puff", "").sees(http.StatusOK, "Miller takes 1 damage.")
}
