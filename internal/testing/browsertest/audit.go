package browsertest

import (
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// runAxe gives the serious faults of accessibility on the page, including those in its closed <details> and in the
// panes that a phone does not show.
const runAxe = `
	const panes = [...document.querySelectorAll(".pane")].filter((pane) => !pane.checkVisibility());
	for (const pane of panes) pane.style.display = "flex";
	const closed = [...document.querySelectorAll("details:not([open])")];
	for (const details of closed) details.open = true;
	const { violations } = await axe.run({ iframes: false, preload: false, resultTypes: ["violations"] });
	for (const details of closed) details.open = false;
	for (const pane of panes) pane.style.display = "";
	return violations
		.filter((v) => ["serious", "critical"].includes(v.impact))
		.map((v) => [document.title, v.id, v.nodes[0].html, v.nodes[0].failureSummary].join(": "));`

// findSurprises gives the buttons that Enter in a field would press, though they are only one of several.
const findSurprises = `
	const surprises = [];
	for (const form of document.forms) {
		const controls = [...form.elements];
		const takesEnter = controls.some((e) => e.matches("select, input:not([type=hidden])"));
		const [first, ...others] = controls.filter((e) => e.type === "submit");
		if (takesEnter && others.length > 0 && !first.matches(":disabled, .primary")) surprises.push(first.outerHTML);
	}
	return surprises;`

// Audit fails the test if axe finds anything serious on the page, in either theme. It also checks that the page fits,
// and that Enter in any field does the obvious thing or nothing.
func (tab *Tab) Audit() {
	tab.t.Helper()
	tab.Fits()
	for _, button := range Eval[[]string](tab, findSurprises) {
		tab.t.Errorf("Enter in a field would press %s", button)
	}
	axe, err := os.ReadFile(filepath.Join(moduleRoot(), "node_modules/axe-core/axe.min.js"))
	if err != nil {
		if toolsAreRequired() {
			tab.t.Fatal("this test needs axe; run npm ci")
		}
		tab.t.Log("axe was not run; npm ci installs it")
		return
	}
	if _, err := chromedp.Run(tab.ctx, chromedp.Evaluate[bool](string(axe)+"; true")); err != nil {
		tab.t.Fatal(err)
	}
	for _, theme := range []string{"dark", "light"} {
		tab.setTheme(theme)
		for _, fault := range Eval[[]string](tab, runAxe) {
			tab.t.Errorf("in the %s theme, on %s", theme, fault)
		}
	}
}

// Fits fails the test if the page, or a pane of it, scrolls sideways.
func (tab *Tab) Fits() {
	tab.t.Helper()
	const script = `return [document.documentElement, ...document.querySelectorAll(".pane")]
		.some((e) => e.scrollWidth > e.clientWidth)`
	if Eval[bool](tab, script) {
		tab.t.Errorf("this page scrolls sideways:\n%s", tab.Text())
	}
}

// setTheme also turns motion off, so that no colour is measured halfway through a change.
func (tab *Tab) setTheme(theme string) {
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: theme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}}
	if _, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, media); err != nil {
		tab.t.Fatal(err)
	}
}

// moduleRoot gives the nearest folder at or above a test's that has a go.mod.
func moduleRoot() string {
	dir, _ := os.Getwd()
	for {
		_, err := os.Stat(filepath.Join(dir, "go.mod"))
		parent := filepath.Dir(dir)
		if err == nil || parent == dir {
			return dir
		}
		dir = parent
	}
}
