package web

import (
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestAxeFindsNothingSeriousOnTheRefereesOtherPages(t *testing.T) {
	s, browser := newSite(t), browsertest.Start(t)
	for game, kind := range map[string]string{"glog": "classes", "quill": "npcs"} {
		tab := browser.Open(s.url+s.newTable(game).linkTo(1), 360)
		tab.Tap("Take my seat")
		tab.Shows("Dice and log")
		seat := browsertest.Eval[string](tab, "return location.href")
		for _, page := range []string{"homebrew", "homebrew&new&kind=" + kind, "campaign", "tables"} {
			tab.Go(seat + "?page=" + page)
			tab.Audit()
		}
	}
}

// The tests of the tables and of the author's page audit their own.
func TestAxeFindsNothingSeriousOnAnyOtherPage(t *testing.T) {
	s, browser := newSite(t), browsertest.Start(t)
	referee := s.newTable("glog")
	link := decode[struct{ URL string }](referee.postJSON(referee.base+"/links", `{"seat":1}`)).URL
	invitation := "/join/" + strings.TrimPrefix(referee.base, "/api/v1/tables/") + "/" + referee.invite
	for _, width := range []int64{360, 1280} {
		tab := browser.Open(link, width)
		for _, path := range []string{invitation, "/", "/dice?q=2d6%0A1/0%0Ad20", "/nowhere", "/books/sample"} {
			tab.Audit()
			tab.Go(s.url + path)
		}
		turnTo := func(section string) {
			tab.Tap("By hand")
			tab.Tap("Turn to a section")
			tab.Fill("[name=section]", section)
			tab.TapIn("form", "Turn")
		}
		tab.Audit() // making a hero

		tab.TapIn("form", "Begin")
		tab.Audit()

		turnTo("shop")
		tab.Audit()

		tab.Tap("Dice and odds")
		tab.Tap("Show the odds")
		turnTo("toll-fight")
		tab.TapIn("#choices", "")
		tab.Audit() // a fight, with its odds

		tab.Tap("Dice and odds")
		tab.Tap("I roll real dice")
		tab.TapIn("#choices", "")
		tab.Audit()

		tab.Go(s.url)
		tab.Tap("Continue")
		tab.Tap("By hand")
		tab.TapIn(".tools", "")
		tab.Audit()

		tab.Go(s.url)
		tab.Tap("Continue")
		tab.Tap("Journal")
		tab.Audit()
	}
}
