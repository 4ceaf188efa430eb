// Package browsertest drives a real Chromium for tests, as a person would: by the words on the page.
package browsertest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// GuestName resolves to loopback in the browser. Under it, as on a phone, a page is no secure context.
const GuestName = "rollbook.test"

// patience is how long a page may take to show something.
const patience = 15 * time.Second

// A Browser lives as long as its test.
type Browser struct {
	t    *testing.T
	root context.Context //nolint:containedctx // chromedp keeps the browser in it
}

// Start starts Chromium. Where there is none it skips the test, unless ROLLBOOK_REQUIRE_TOOLS is set.
func Start(t *testing.T) *Browser {
	t.Helper()
	path := os.Getenv("CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		found, _ := exec.LookPath(name)
		path = cmp.Or(path, found)
	}
	if path == "" {
		Missing(t, "Chromium (put it on PATH, or set CHROMIUM)")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+GuestName+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	root, cancel := chromedp.NewContext(allocator)
	t.Cleanup(func() { _ = chromedp.Cancel(root); cancel(); stop() })
	if err := chromedp.Do(root); err != nil {
		t.Fatal(err)
	}
	return &Browser{t, root}
}

// Missing skips a test that needs another program, or fails it if ROLLBOOK_REQUIRE_TOOLS is set.
func Missing(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("ROLLBOOK_REQUIRE_TOOLS") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("SKIPPED: this test needs %s", what)
}

// A Tab has its own cookies.
type Tab struct {
	t   *testing.T
	ctx context.Context //nolint:containedctx // chromedp keeps the tab in it
}

// Open opens an address in a window of that width. An error in a script fails the test.
func (b *Browser) Open(address string, width int64) *Tab {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(b.root, chromedp.WithNewBrowserContext())
	tab := &Tab{b.t, ctx}
	tab.Do(chromedp.EmulateViewport(width, 740))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && message.IsException() {
				b.t.Errorf("a script failed: %v", message)
			}
		}
	}()
	b.t.Cleanup(func() { cancel(); <-done })
	tab.Go(address)
	return tab
}

// Do runs chromedp's own actions.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if err := chromedp.Do(tab.ctx, actions...); err != nil {
		tab.t.Fatal(err)
	}
}

// Go opens an address.
func (tab *Tab) Go(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(address))
}

// Eval waits until the page is at rest and the body of a script function, which has args, returns something.
func Eval[T any](tab *Tab, body string, args ...any) T {
	tab.t.Helper()
	list, _ := json.Marshal(args)
	script := fmt.Sprintf(`(async (args) => {
		if (document.readyState !== "complete" || document.documentElement.ariaBusy || window.leaving) return [];
		const result = await (async () => { %s })();
		return result == null ? [] : [result];
	})(%s)`, body, list)
	var failure error
	for start := time.Now(); time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		var result []T
		if result, failure = chromedp.Run(tab.ctx, chromedp.Evaluate[[]T](script, chromedp.EvalAwaitPromise)); len(result) > 0 {
			return result[0]
		}
	}
	text, _ := chromedp.Run(tab.ctx, chromedp.Evaluate[string]("document.body.innerText"))
	tab.t.Fatalf("gave up waiting for %s (%v) on this page:\n%s", list, failure, text)
	panic("unreachable")
}

// Text gives what the page shows.
func (tab *Tab) Text() string {
	tab.t.Helper()
	return Eval[string](tab, "return document.body.innerText")
}

// Shows waits until the page shows each text, in any letter case.
func (tab *Tab) Shows(texts ...string) {
	tab.t.Helper()
	for _, text := range texts {
		Eval[bool](tab, `return document.body.innerText.replace(/\s+/g, " ").toLowerCase().includes(args[0].toLowerCase()) || null`, text)
	}
}

// Has reports if an element is on the page.
func (tab *Tab) Has(selector string) bool {
	tab.t.Helper()
	return Eval[bool](tab, "return document.querySelector(args[0]) != null", selector)
}

// Tap clicks the first control with that text.
func (tab *Tab) Tap(text string) {
	tab.t.Helper()
	tab.TapIn("body", text)
}

// TapIn clicks the first control with that text inside the elements that match a selector.
func (tab *Tab) TapIn(selector, text string) {
	tab.t.Helper()
	at := Eval[[2]float64](tab, `
		const control = [...document.querySelectorAll(":is(" + args[0] + ") :is(a, button:enabled, summary, label)")]
			.find((e) => e.checkVisibility() && (e.textContent + (e.ariaLabel ?? "")).replace(/\s+/g, " ").includes(args[1]));
		if (!control) return null;
		control.scrollIntoView({block: "center", behavior: "instant"});
		const box = control.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
		navigation.onnavigate = (event) => { window.leaving = !event.destination.sameDocument; };
		return control.contains(document.elementFromPoint(x, y)) ? [x, y] : null;`, selector, text)
	tab.Do(chromedp.MouseClickXY(at[0], at[1]))
	time.Sleep(20 * time.Millisecond) // a form starts to load a moment after its click
}

// Fill types into the first control that can be seen and matches a selector.
func (tab *Tab) Fill(selector, value string) {
	tab.t.Helper()
	Eval[bool](tab, `
		const control = [...document.querySelectorAll(args[0])].find((e) => e.checkVisibility());
		if (!control) return null;
		control.focus();
		control.value = args[1];
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
		return true;`, selector, value)
}

// Press presses a key.
func (tab *Tab) Press(key string) {
	tab.t.Helper()
	tab.Text()
	tab.Do(chromedp.KeyEvent(key))
}

// moduleRoot gives the nearest folder at or above a test's that has a go.mod.
func moduleRoot() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// Audit fails the test if axe finds anything serious on the page, in either theme. It also checks that the page fits.
func (tab *Tab) Audit() {
	tab.t.Helper()
	axe, err := os.ReadFile(filepath.Join(moduleRoot(), "node_modules/axe-core/axe.min.js"))
	if tab.Fits(); err != nil {
		if os.Getenv("ROLLBOOK_REQUIRE_TOOLS") != "" {
			tab.t.Fatal("this test needs axe; run npm ci")
		}
		tab.t.Log("axe was not run; npm ci installs it")
		return
	}
	if _, err := chromedp.Run(tab.ctx, chromedp.Evaluate[bool](string(axe)+"; true")); err != nil {
		tab.t.Fatal(err)
	}
	for _, theme := range []string{"dark", "light"} {
		tab.emulate(theme)
		for _, fault := range Eval[[]string](tab, `
			const folded = [...document.querySelectorAll("details:not([open])")];
			for (const part of folded) part.open = true;
			const { violations } = await axe.run({ iframes: false, preload: false, resultTypes: ["violations"] });
			for (const part of folded) part.open = false;
			return violations.filter((v) => ["serious", "critical"].includes(v.impact))
				.map((v) => document.title + ": " + v.id + ": " + v.nodes[0].html + ": " + v.nodes[0].failureSummary);`) {
			tab.t.Errorf("in the %s theme, on %s", theme, fault)
		}
	}
}

func (tab *Tab) emulate(theme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}, {Name: "prefers-reduced-motion", Value: "reduce"}}
	if _, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		tab.t.Fatal(err)
	}
}

// Fits fails the test if the page is wider than its window.
func (tab *Tab) Fits() {
	tab.t.Helper()
	if Eval[bool](tab, "return document.documentElement.scrollWidth > innerWidth") {
		tab.t.Errorf("this page scrolls sideways:\n%s", tab.Text())
	}
}
