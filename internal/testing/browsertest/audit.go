package browsertest

import (
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// runAxe gives the serious faults of accessibility on the page, including those in its closed <details>.
const runAxe = `
	const closed = [...document.querySelectorAll("details:not([open])")];
	for (const details of closed) details.open = true;
	const { violations } = await axe.run({ iframes: false, preload: false, resultTypes: ["violations"] });
	for (const details of closed) details.open = false;
	return violations
		.filter((v) => ["serious", "critical"].includes(v.impact))
		.map((v) => [document.title, v.id, v.nodes[0].html, v.nodes[0].failureSummary].join(": "));`

// Audit fails the test if axe finds anything serious on the page, in either theme. It also checks that the page fits.
func (tab *Tab) Audit() {
	tab.t.Helper()
	tab.Fits()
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

// Fits fails the test if the page is wider than its window.
func (tab *Tab) Fits() {
	tab.t.Helper()
	if Eval[bool](tab, "return document.documentElement.scrollWidth > innerWidth") {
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
