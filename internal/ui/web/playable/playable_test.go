package playable

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestABuildWithNoEngineSaysHowToGetIt(t *testing.T) {
	if _, err := Page(fstest.MapFS{}, content.Sample()); !errors.Is(err, ErrNoEngine) {
		t.Errorf("got %v", err)
	}
}

func TestTheExportedSampleBookIsPlayedFromDiskToAnEnding(t *testing.T) {
	browser := browsertest.Start(t)
	dir := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "run", "./build", dir) //nolint:gosec // a temporary path
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	page, err := Page(os.DirFS(dir), content.Sample())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "index.html"), page, 0o600); err != nil {
		t.Fatal(err)
	}

	tab := browser.Open("file://"+filepath.ToSlash(dir)+"/index.html", 360)
	tab.Tap("Dwarf")
	tab.TapIn("details", "Dice")
	tab.Fill("[name=seed]", "2")
	tab.Tap("Begin")
	tab.Shows("The Assay")
	tab.Press("1")
	tab.Shows("Mr. Pask")

	tab.Do(chromedp.Reload())
	tab.Tap("Your games")
	tab.Shows("Read on")
	tab.Audit()
	tab.Tap("Continue")
	tab.Shows("Mr. Pask")
	tab.Tap("By hand")
	tab.Tap("Turn to a section")
	tab.Fill("[name=section]", "green")
	tab.TapIn("form", "Turn")
	browsertest.Eval[bool](tab, `return document.querySelector(".prose img")?.naturalWidth > 0 || null`)

	tab.TapIn("#dice-options", "Dice")
	tab.Tap("I roll real dice")
	tab.Tap("By hand")
	tab.Tap("Turn to a section")
	tab.Fill("[name=section]", "toll-fight")
	tab.TapIn("form", "Turn")
	for !tab.Has("#real-die") {
		tab.TapIn("#choices", "")
	}
	tab.Tap("Cancel")
	tab.TapIn("#dice-options", "Dice")
	tab.Tap("I roll real dice")

	for pages := 0; !tab.Has("#ending"); pages++ {
		if pages > 600 {
			t.Fatal("the book does not end")
		}
		tab.TapIn("#choices, .shop:not(#shop)", "")
	}
	tab.Tap("The way you took")
	tab.Shows("Journal", "The Assay")
}
