package web

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

// gather starts a table, and seats two players on phones. Everyone comes under a name that is not localhost.
func gather(t *testing.T, game string) (s *site, referee, ann, bob *browsertest.Tab) {
	t.Helper()
	browser, s := browsertest.Start(t), newSite(t)
	s.useGuestName()
	hostToken, _ := s.Store.NewHostToken(t.Context())
	referee = browser.Open(s.Shared+"/host/"+hostToken, 1280)
	referee.Fill("[name=name]", "Friday")
	referee.Tap("Start " + game)
	invitation := browsertest.Eval[string](referee, `return document.querySelector(".link a")?.href`)
	join := func(name string) *browsertest.Tab {
		tab := browser.Open(invitation, 360)
		tab.Fill("[name=name]", name)
		tab.Tap("Take a seat")
		return tab
	}
	return s, referee, join("Ann"), join("Bob")
}

// useGuestName puts the site at an address that is not localhost.
func (s *site) useGuestName() {
	s.Shared = strings.Replace(s.url, "localhost", browsertest.GuestName, 1)
	s.PublicURL, _ = url.Parse(s.Shared)
}

// roll types real dice, and taps a button.
func roll(tab *browsertest.Tab, faces, button string) {
	tab.Shows(button)
	tab.Fill("#real-dice", faces)
	tab.Tap(button)
}

func TestARefereeAndTwoPlayersPlayAnEveningOfGLOG(t *testing.T) {
	s, referee, ann, bob := gather(t, "GLOG")
	for tab, class := range map[*browsertest.Tab]string{ann: "Gatekeeper", bob: "Almanacker"} {
		tab.Tap("Or choose")
		tab.Fill("[name=name]", "The "+class)
		tab.Tap(class)
		roll(tab, "1 3 3", "Roll the stats")
	}
	ann.TapIn("#tabs", "Sheet")
	ann.Tap("Light Torch")
	bob.TapIn("#tabs", "Dice and log")
	bob.Fill("[name=expr]", "half-typed")
	referee.Tap("Dexterity, hard")
	ann.TapIn("[data-chances]", "Bylaws")
	roll(ann, "11", "Roll Dexterity, hard · 50%")
	bob.Shows("succeeds at Dexterity")
	if typed := browsertest.Eval[string](bob, "return document.activeElement.value"); typed != "half-typed" {
		t.Errorf("a live update left %q in focus", typed)
	}
	bob.Audit()
	bob.TapIn("#tabs", "Play")
	bob.Tap("Roll Dexterity, hard · 25%")

	referee.Tap("Make up a monster")
	for name, value := range map[string]string{"name": "Ogre", "hp": "9", "damage": "4"} {
		referee.Fill("#invent [name="+name+"]", value)
	}
	referee.Tap("Set it out")
	referee.Shows("Party wins")
	referee.Audit()
	referee.Tap("With surprise")
	referee.Shows("The monsters act")
	referee.TapIn(".victims", "The Almanacker")
	roll(bob, "2", "Dodge, normal")
	bob.Shows("is dying")
	bob.Audit()
	referee.Audit()

	s.stop()
	s.start()
	s.useGuestName()

	roll(bob, "18", "Hold on")
	bob.Tap("In the mind")
	roll(ann, "19 4", "Attack with Sword")
	referee.Shows("Ogre takes 4 damage", "new Scar: Ogre")
	referee.Tap("All of them")
	referee.Tap("Anyone")
	referee.TapIn("#requests", "Ogre")
	referee.Tap("It succeeds")
	bob.Shows("Your turn")
	roll(bob, "5", "Local Hail")
	ann.Shows("does 5 damage", "Ogre takes 5 damage, and dies")
	roll(referee, "1", "10 minutes")
	ann.Shows("torch")

	referee.TapIn("#loot", "Loot")
	referee.Fill("#loot [name=item]", "Bag of Gems")
	referee.Tap("Hand it out")
	ann.Tap("Take Bag of Gems")
	ann.Shows("Bag of Gems")
	referee.TapIn("#clock", "town")
	ann.TapIn("#town", "Bag of Gems")
	ann.Tap("Carouse")
	ann.Audit()
	ann.Tap("Celebrate")
	ann.Audit()
	ann.Tap("Take the level")
	bob.Shows("The Gatekeeper is level 2, with 5 HP")
	bob.Fits()
	referee.Shows("Gatekeeper B")
	referee.Audit()
	referee.TapIn("#clock", "outdoors")
	ann.Shows("The land")
	ann.Audit()
	auditTheRest(referee, "The Gatekeeper")
}

// auditTheRest goes through the referee's other pages.
func auditTheRest(referee *browsertest.Tab, character string) {
	referee.Audit()
	referee.TapIn("#party", character)
	links := []string{"Name, notes and printing", "A sheet to print", "Log", "Settings", "Rules", "Library"}
	for _, link := range links {
		referee.Tap(link)
		referee.Audit()
	}
}

func TestOpenScreensFollowARestore(t *testing.T) {
	s, referee, ann, _ := gather(t, "GLOG")
	ann.TapIn("#tabs", "Party")
	backup := filepath.Join(t.TempDir(), "b.db")
	if err := s.Store.Backup(t.Context(), backup); err != nil {
		t.Fatal(err)
	}
	for _, clock := range []string{"0:10", "0:20"} {
		referee.Tap("10 minutes")
		ann.Shows(clock)
	}
	s.stop()
	if _, err := store.Restore(t.Context(), s.dir, backup); err != nil {
		t.Fatal(err)
	}
	s.start()
	s.useGuestName()
	ann.Shows("0:00")
	referee.Shows("0:00")
	referee.Tap("10 minutes")
	ann.Shows("0:10")
}
