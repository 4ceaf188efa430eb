package web

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

// press sends some fields with the first button on the visitor's page that has a label.
func (v *visitor) press(label, fields string) *visitor {
	t := v.site.t
	t.Helper()
	button := regexp.MustCompile(`name="do" value="([^"]*)"[^>]*>` + regexp.QuoteMeta(label)).FindStringSubmatch(v.body)
	if button == nil {
		t.Fatalf("the page has no button %q:\n%s", label, v.body)
	}
	action := regexp.MustCompile(`<form id="act"[^>]* action="([^"]*)"`).FindStringSubmatch(v.body)[1]
	return v.post(html.UnescapeString(action), fields+"&do="+url.QueryEscape(html.UnescapeString(button[1])))
}

// A glogTown is a GLOG table in town, with the referee's page and Ann's open.
type glogTown struct {
	api          seat // the referee's
	referee, ann *visitor
	ada          int // Ann's character
}

func newGlogTown(t *testing.T) glogTown {
	t.Helper()
	s := newSite(t)
	api := s.newTable("glog")
	api.join("Ann")
	town := glogTown{api: api, referee: s.guest().post(api.linkTo(1), ""), ann: s.guest().post(api.linkTo(2), "")}
	town.ada = 1000 * (1 + api.do(`{"type":"place","place":"town"}`))
	town.ann.press("Roll the stats", "name=Ada&class=Gatekeeper&ownBeliefs=on&beliefs=Mules+first.%0D%0ANo+debts.")
	town.ann.sees(http.StatusOK, "Mules first.", "No debts.")
	return town
}

func TestAGlogPlayerAsksForAMuleAndTheRefereeAnswers(t *testing.T) {
	town := newGlogTown(t)
	ann, referee := town.ann, town.referee
	if strings.Contains(ann.sees(http.StatusOK, "Crossbow (valuable)").body, "Spellbook") {
		t.Error("the shop lists the dungeon's loot")
	}
	ann.press("Ask the referee", "text=a+dragon").sees(http.StatusOK, "has not answered yet")
	referee.get(referee.path).sees(http.StatusOK, "Ada is looking for:").press("Not to be had", "reply=Sold+out.")
	ann.get(ann.path).sees(http.StatusOK, "Not to be had: a dragon", "Sold out.")

	ann.press("Ask the referee", "text=a+mule")
	referee.get(referee.path).press("Offer it", "item=&worth=useful&count=")
	ann.get(ann.path).sees(http.StatusOK, "On offer: a mule", `name="careful"`)
	ann.press("Pay what is ticked", "careful=true&spend=Sword").sees(http.StatusOK, "Ada trades Sword for a mule.")
}

func TestAGlogSheetTakesCountersItemsAndNewNamesForScars(t *testing.T) {
	town := newGlogTown(t)
	town.api.do(`{"type":"loot","to":%d,"item":"a bad wound","is":"Scar"}`, town.ada)
	town.api.do(`{"type":"set","who":%d,"fortitude":9}`, town.ada)
	ann := town.ann.get(town.ann.path)
	ann.press("Set the counter", "name=Arrows&value=12").sees(http.StatusOK, "Counters: Arrows 12")
	ann.press("Write it in", "item=Turnip&count=&worth=&is=").sees(http.StatusOK, "Ada writes in Turnip (mundane).")
	ann.press("Rename it", "scar=a+bad+wound&name=geese").sees(http.StatusOK, "is now from geese")
}

func TestTheGlogRefereeLiftsDoomAndSetsTheHouseRules(t *testing.T) {
	town := newGlogTown(t)
	town.api.do(`{"type":"set","who":%d,"doom":9}`, town.ada)
	referee, path := town.referee, town.referee.path
	referee.get(fmt.Sprintf("%s?as=%d", path, town.ada)).press("A quest lifts the Doom", "")
	referee.sees(http.StatusOK, "A quest lifts Ada's Doom.")
	referee.get(path+"?page=rules").sees(http.StatusOK, "A shield or a lit torch takes a hand.")
	referee.get(path+"?page=settings").press("Set the house rules", "busyHands=false&returnEncounters=true")
	referee.get(path).sees(http.StatusOK, "It is no longer so that a shield or a lit torch takes a hand.")
}
