package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

// These tests hold a table's forms to what was meant, while someone else acts or the network fails.

// A party is a table whose referee has a browser and the API, and whose one player has a phone.
type party struct {
	*site
	browser      *browsertest.Browser
	api          seat
	referee, ann *browsertest.Tab
	proxyIsDown  atomic.Bool // Ann comes through a proxy
}

func newParty(t *testing.T, game string) *party {
	t.Helper()
	p := &party{browser: browsertest.Start(t), site: newSite(t)}
	p.api = p.newTable(game)
	p.referee = p.browser.Open(p.url+p.api.linkTo(1), 1280)
	p.referee.Tap("Take my seat")

	server, _ := url.Parse(p.url)
	pass := httputil.NewSingleHostReverseProxy(server)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.proxyIsDown.Load() {
			http.Error(w, "<h1>502 Bad Gateway</h1>", http.StatusBadGateway)
			return
		}
		pass.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	id := strings.TrimPrefix(p.api.base, "/api/v1/tables/")
	p.ann = p.browser.Open(proxy.URL+"/join/"+id+"/"+p.api.invite, 360)
	p.ann.Fill("[name=name]", "Ann")
	p.ann.Tap("Take a seat")
	p.ann.Shows("A new")
	return p
}

// newGlogParty gives Ann a character, and the referee that character's id.
func newGlogParty(t *testing.T) (p *party, who string) {
	t.Helper()
	p = newParty(t, "glog")
	p.ann.Tap("Or choose")
	p.ann.Fill("[name=name]", "Tam")
	p.ann.Tap("Almanacker")
	roll(p.ann, "4 4 4", "Roll the stats")
	p.ann.InView("#stats")
	return p, p.ann.Value("#rolls [name=who]")
}

func wantText(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// pressEnterIn presses Enter in a field, and fails the test if that takes a step.
func (p *party) pressEnterIn(tab *browsertest.Tab, selector, value string) {
	p.t.Helper()
	before := p.api.do(`{"type":"say","text":"Before."}`)
	tab.Fill(selector, value)
	tab.Press(kb.Enter)
	tab.Text() // waits for any form to be answered
	if after := p.api.do(`{"type":"say","text":"After."}`); after != before+1 {
		p.t.Errorf("Enter in %s did something:\n%s", selector, tab.Text())
	}
}

func TestWhatIsTickedToTradeIsWhatIsTraded(t *testing.T) {
	p, who := newGlogParty(t)
	p.api.do(`{"type":"loot","item":"Dagger","to":%s}`, who)
	p.referee.TapIn("#clock", "town")
	p.ann.TapIn("#town", "Dagger")
	ticked := p.ann.Ticked("#town")
	p.api.do(`{"type":"loot","item":"Bag of Gems","to":%s}`, who)
	p.ann.Shows("Bag of Gems")
	last := browsertest.Eval[int](p.ann, `return document.querySelectorAll("#inventory li[id]").length`)
	p.api.do(`{"type":"arrange","who":%s,"from":%d,"slot":1}`, who, last)
	browsertest.Eval[bool](p.ann, `return document.querySelector("#town .chip").textContent.includes("Gems") || null`)
	wantText(t, "ticked after gems came before it", p.ann.Ticked("#town"), ticked)

	p.ann.TapIn("#town", "Trade")
	p.pressEnterIn(p.ann, "#trade [name=count]", "1")
	p.pressEnterIn(p.referee, "#ask [name=why]", "to climb")
	p.api.do(`{"type":"set","who":%s,"rewards":1}`, who)
	p.pressEnterIn(p.ann, "#reward [name=name]", "Pip")
	p.ann.Audit()
}

func TestATargetStaysTickedWhenAnotherDies(t *testing.T) {
	p, who := newGlogParty(t)
	p.api.do(`{"type":"learn","who":%s,"kind":"Spell","name":"Late Fee"}`, who)
	p.api.do(`{"type":"invent","name":"Mite","count":4,"hp":"1","hit":"easy","dodge":"easy","damage":"1"}`)
	p.referee.Tap("Start the fight")
	p.ann.Shows("Your turn")
	p.ann.TapIn("#tabs", "Sheet")
	p.ann.TapIn("#psyche", "Late Fee")
	const spell = "#psyche details[open]"
	p.ann.TapIn(spell, "Mite 2")
	kill := func(name string) {
		p.referee.Tap(name + " loses 1 HP")
		const script = `return document.querySelector(args[0]).textContent.includes(args[1]) ? null : true`
		browsertest.Eval[bool](p.ann, script, spell, name)
	}
	kill("Mite 1")
	wantText(t, "the target", p.ann.Ticked(spell), "Mite 2")

	kill("Mite 2")
	wantText(t, "the target, once the chosen one is dead", p.ann.Ticked(spell), "")
}

func TestAChoiceFromAListNeverFallsToAnother(t *testing.T) {
	p, who := newGlogParty(t)
	p.referee.Shows("Tam")
	p.referee.Fill("#ask [name=who]", who)
	p.api.do(`{"type":"create","name":"Other"}`)
	p.api.do(`{"type":"remove","id":%s}`, who)
	p.ann.Shows("A new character")
	browsertest.Eval[bool](p.referee, `return document.getElementById("member-" + args[0]) ? null : true`, who)
	p.referee.Tap("Dexterity, hard")
	p.referee.Shows("nobody to ask")

	p.api.do(`{"type":"say","text":"Meanwhile."}`)
	p.referee.Shows("Meanwhile.", "nobody to ask")
}

func TestSecretStaysTickedAndADoubleTapRollsOnce(t *testing.T) {
	p := newParty(t, "glog")
	p.referee.TapIn("#free-roll", "Secret")
	for _, dice := range []string{"1d1+700", "1d1+800"} {
		p.referee.Fill("[name=expr]", dice)
		p.referee.TapIn("#free-roll", "Roll")
	}
	p.referee.DoubleTap("#summon", "Set out")
	p.referee.DoubleTap("#clock", "10 minutes")
	p.ann.TapIn("#tabs", "Party")
	p.ann.Shows("0:20")
	p.ann.TapIn("#tabs", "Dice and log")
	if text := p.ann.Text(); strings.Contains(text, "701") || strings.Contains(text, "801") {
		t.Errorf("a player sees a secret roll:\n%s", text)
	}
	if n := browsertest.Eval[int](p.referee, `return document.querySelectorAll(".monster").length`); n != 1 {
		t.Errorf("a double tap set out %d monsters", n)
	}
}

func TestAProxysErrorLeavesThePageAndItCatchesUp(t *testing.T) {
	p := newParty(t, "glog")
	p.ann.TapIn("#tabs", "Dice and log")
	p.ann.Tap("Write in the log")
	p.ann.Fill("#say [name=text]", "A long speech.")
	p.proxyIsDown.Store(true)
	p.referee.Tap("10 minutes")
	p.ann.Warns("This page goes on when it is back")
	p.ann.TapIn("#say form", "Write")
	p.ann.Warns("What you typed is still here")
	wantText(t, "what was typed", p.ann.Value("#say [name=text]"), "A long speech.")

	p.stop()
	p.start()
	p.proxyIsDown.Store(false)
	p.ann.Shows("Ten minutes pass")
	p.ann.TapIn("#say form", "Write")
	p.referee.Shows("A long speech.")
	p.ann.Warns("")
}

func TestARequestThatIsTooLargeLeavesWhatWasTyped(t *testing.T) {
	p := newParty(t, "glog")
	notes := strings.Repeat("語", maxForm/9+1) // each is nine bytes in a form
	p.referee.Tap("Private notes")
	p.referee.Fill("#notes textarea", notes)
	p.referee.TapIn("#notes", "Save")
	p.referee.Warns("limit")
	if p.referee.Value("#notes textarea") != notes {
		t.Error("the notes are lost")
	}
}

func TestAFaultyPacksErrorsStayWhileOthersPlay(t *testing.T) {
	p := newParty(t, "glog")
	path := filepath.Join(t.TempDir(), "mine.yaml")
	if err := os.WriteFile(path, []byte("monstres: {}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.referee.Tap("Settings")
	p.referee.Shows("Upload a pack")
	p.referee.Do(chromedp.SetUploadFiles(chromedp.CSS("#pack [type=file]"), []string{path}))
	p.referee.Tap("Upload a pack")
	p.referee.Shows("mine.yaml:1")
	p.api.join("Bob")
	p.referee.Shows("Bob", "mine.yaml:1")
}

func TestManyWindowsOfOneBrowserAllFollowTheTable(t *testing.T) {
	p := newParty(t, "glog")
	address := browsertest.Eval[string](p.referee, "return location.href")
	windows := []*browsertest.Tab{p.referee}
	for range 7 {
		windows = append(windows, p.browser.OpenBeside(p.referee, address, 1280))
	}
	for i, actor := range []*browsertest.Tab{windows[0], windows[7]} {
		actor.Tap("10 minutes")
		for _, window := range windows {
			if browsertest.Eval[bool](window, "return document.hidden") {
				t.Fatal("a window is hidden, so this tests nothing")
			}
			window.Shows(fmt.Sprintf("0:%d0", i+1))
		}
	}
}
