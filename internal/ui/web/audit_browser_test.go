package web

import (
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

// The tests of the tables and of the author's page audit their own.
func TestAxeFindsNothingSeriousOnAnyOtherPage(t *testing.T) {
	s, browser := newSite(t), browsertest.Start(t)
	referee := s.newTable("glog")
	link := decode[struct{ URL string }](referee.postJSON(referee.base+"/links", `{"seat":1}`)).URL
	for _, width := range []int64{360, 1280} {
		tab := browser.Open(link, width)
		for _, path := range []string{"/join/" + strings.TrimPrefix(referee.base, "/api/v1/tables/") + "/" + referee.invite, "/", "/dice?q=2d6%0A1/0%0Ad20", "/nowhere", "/books/sample"} {
			tab.Audit()
			tab.Go(s.url + path)
		}
		turnTo := func(section string) {
			tab.Tap("By hand")
			tab.Tap("Turn to a section")
			tab.Fill("[name=section]", section)
			tab.TapIn("form", "Turn")
		}
		for _, step := range []func(){
			func() {}, func() { tab.TapIn("form", "Begin") }, func() { turnTo("shop") },
			func() {
				tab.Tap("Dice and odds")
				tab.Tap("Show the odds")
				turnTo("toll-fight")
				tab.TapIn("#choices", "")
			},
			func() { tab.Tap("Dice and odds"); tab.Tap("I roll real dice"); tab.TapIn("#choices", "") },
			func() { tab.Go(s.url); tab.Tap("Continue"); tab.Tap("By hand"); tab.TapIn(".tools", "") },
			func() { tab.Go(s.url); tab.Tap("Continue"); tab.Tap("Journal") },
		} {
			step()
			tab.Audit()
		}
	}
}
