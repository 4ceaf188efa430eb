// Package browsertest drives a real Chromium for tests, as a person would: by the words on the page.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// GuestName resolves to loopback in the browser. Under it, as on a phone, a page is no secure context.
const GuestName = "rollbook.test"

// loopbackOnly keeps the browser from resolving any name but the test server's.
const loopbackOnly = "MAP " + GuestName + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"

// pageTimeout is how long a page may take to show something.
const pageTimeout = 15 * time.Second

// A Browser lives as long as its test.
type Browser struct {
	t    *testing.T
	root context.Context //nolint:containedctx // chromedp keeps the browser in it
}

// Start starts Chromium. Where there is none it skips the test, unless ROLLBOOK_REQUIRE_TOOLS is set.
func Start(t *testing.T) *Browser {
	t.Helper()
	path := findChromium()
	if path == "" {
		Missing(t, "Chromium (put it on PATH, or set CHROMIUM)")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", loopbackOnly),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	root, cancel := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		_ = chromedp.Cancel(root)
		cancel()
		stop()
	})
	if err := chromedp.Do(root); err != nil {
		t.Fatal(err)
	}
	return &Browser{t: t, root: root}
}

// findChromium gives "" if there is none.
func findChromium() string {
	if path := os.Getenv("CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func toolsAreRequired() bool { return os.Getenv("ROLLBOOK_REQUIRE_TOOLS") != "" }

// Missing skips a test that needs another program, or fails it if ROLLBOOK_REQUIRE_TOOLS is set.
func Missing(t *testing.T, what string) {
	t.Helper()
	if toolsAreRequired() {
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
	return b.open(b.root, address, width, chromedp.WithNewBrowserContext())
}

// OpenBeside opens an address in another window of a tab's browser, which shares its cookies and its connections.
func (b *Browser) OpenBeside(tab *Tab, address string, width int64) *Tab {
	b.t.Helper()
	return b.open(tab.ctx, address, width)
}

func (b *Browser) open(parent context.Context, address string, width int64, options ...chromedp.ContextOption) *Tab {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(parent, options...)
	tab := &Tab{t: b.t, ctx: ctx}
	tab.Do(chromedp.EmulateViewport(width, 740))
	messages := chromedp.Console(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && message.IsException() {
				b.t.Errorf("a script failed: %v", message)
			}
		}
	}()
	b.t.Cleanup(func() {
		cancel()
		<-done
	})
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

// Eval runs the body of a script function until it returns something other than null, and gives that. The function has
// the list args. It is not run while the page is loading, sending a form or about to be left.
func Eval[T any](tab *Tab, body string, args ...any) T {
	tab.t.Helper()
	list, _ := json.Marshal(args)
	script := fmt.Sprintf(`(async (args) => {
		if (document.readyState !== "complete" || document.documentElement.ariaBusy || window.leaving) return [];
		const result = await (async () => { %s })();
		return result == null ? [] : [result];
	})(%s)`, body, list)
	var failure error
	deadline := time.Now().Add(pageTimeout)
	for time.Now().Before(deadline) {
		result, err := chromedp.Run(tab.ctx, chromedp.Evaluate[[]T](script, chromedp.EvalAwaitPromise))
		if len(result) > 0 {
			return result[0]
		}
		failure = err // it may only be that the page was left meanwhile
		time.Sleep(10 * time.Millisecond)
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
		Eval[bool](tab, `
			const shown = document.body.innerText.replace(/\s+/g, " ").toLowerCase();
			return shown.includes(args[0].toLowerCase()) ? true : null;`, text)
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
	at := tab.find(selector, text)
	tab.Do(chromedp.MouseClickXY(at[0], at[1]))
	time.Sleep(20 * time.Millisecond) // a form starts to load a moment after its click
}

// TapInView is [Tab.TapIn], but fails the test if the control has to be scrolled to.
func (tab *Tab) TapInView(selector, text string) {
	tab.t.Helper()
	tab.Sees(selector, text)
	tab.TapIn(selector, text)
}

// Sees waits until a text inside the elements that match a selector is on the screen, with nothing over it.
func (tab *Tab) Sees(selector, text string) {
	tab.t.Helper()
	Eval[bool](tab, `
		const [selector, text] = args;
		const holdsText = (e) => e.textContent.replace(/\s+/g, " ").includes(text);
		const isShownAt = (e, x, y) => e.contains(document.elementFromPoint(x, y));
		const all = [...document.querySelectorAll(":is(" + selector + "), :is(" + selector + ") *")];
		const innermost = all.filter((e) => holdsText(e) && ![...e.children].some(holdsText));
		return innermost.map((e) => e.closest("button, label") ?? e).some((e) => {
			const lines = [...e.getClientRects()];
			return lines.length > 0 && lines.every((box) => {
				const x = box.x + box.width / 2;
				return isShownAt(e, x, box.top + 3) && isShownAt(e, x, box.bottom - 3);
			});
		}) || null;`, selector, text)
}

// Resize gives the window another size.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, height))
}

// DoubleTap is [Tab.TapIn], and then a second click at the same place, once the page has answered the first.
func (tab *Tab) DoubleTap(selector, text string) {
	tab.t.Helper()
	at := tab.find(selector, text)
	for count := 1; count <= 2; count++ {
		tab.Do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(count)))
		time.Sleep(20 * time.Millisecond)
		tab.Text() // waits until the page is ready
	}
}

// find scrolls to a control, and gives its middle.
func (tab *Tab) find(selector, text string) [2]float64 {
	tab.t.Helper()
	return Eval[[2]float64](tab, `
		const [selector, text] = args;
		const wordsOf = (e) => (e.textContent + (e.ariaLabel ?? "")).replace(/\s+/g, " ");
		const controls = document.querySelectorAll(":is(" + selector + ") :is(a, button:enabled, summary, label)");
		const control = [...controls].find((e) => e.checkVisibility() && wordsOf(e).includes(text));
		if (!control) return null;
		const x = (box) => box.x + box.width / 2;
		const y = (box) => box.y + box.height / 2;
		const before = control.getClientRects()[0];
		const isInView = control.contains(document.elementFromPoint(x(before), y(before)));
		if (!isInView) control.scrollIntoView({block: "center", behavior: "instant"});
		const box = control.getClientRects()[0];
		navigation.onnavigate = (event) => { window.leaving = !event.destination.sameDocument; };
		return control.contains(document.elementFromPoint(x(box), y(box))) ? [x(box), y(box)] : null;`, selector, text)
}

// Warns waits until a warning with that text stands over the page. With "" it waits until none does.
func (tab *Tab) Warns(text string) {
	tab.t.Helper()
	Eval[bool](tab, `
		const shown = document.getElementById("warnings")?.textContent ?? "";
		return (args[0] ? shown.includes(args[0]) : !shown) || null;`, text)
}

// InView waits until the last element that matches a selector is on the screen.
func (tab *Tab) InView(selector string) {
	tab.t.Helper()
	Eval[bool](tab, `
		const box = [...document.querySelectorAll(args[0])].at(-1)?.getBoundingClientRect();
		return (box && box.bottom > 0 && box.top < innerHeight) || null;`, selector)
}

// Value gives what the first field that matches a selector holds.
func (tab *Tab) Value(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, "return document.querySelector(args[0])?.value", selector)
}

// Ticked gives the labels of the ticked boxes inside the elements that match a selector, with commas between.
func (tab *Tab) Ticked(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, `
		const boxes = document.querySelectorAll(":is(" + args[0] + ") input:checked");
		return [...boxes].map((box) => box.closest("label").textContent.trim()).join(", ");`, selector)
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
	tab.Text() // waits until the page is ready
	tab.Do(chromedp.KeyEvent(key))
}
