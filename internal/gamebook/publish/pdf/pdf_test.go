package pdf

import (
	"bytes"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestEveryPageIsHeadedAndStrandsNothing(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		browsertest.Missing(t, "pdftotext, from Poppler")
	}
	paper, err := publish.Set(content.Sample(), publish.Numbers{})
	if err != nil {
		t.Fatal(err)
	}
	links, titles := 0, []string{}
	for _, passage := range append(paper.Front(), paper.Passages...) {
		titles = append(titles, passage.Label, passage.Title)
		for _, b := range passage.Blocks {
			for _, s := range b.Spans {
				links += min(1, len(s.Target))
			}
		}
	}
	for name, size := range Sizes {
		data, err := Print(paper, size, nil)
		if got := bytes.Count(data, []byte("/Subtype /Link")); err != nil || got != links {
			t.Fatalf("%s has %d of %d links: %v", name, got, links, err)
		}
		read := exec.CommandContext(t.Context(), "pdftotext", "-layout", "-", "-")
		read.Stdin = bytes.NewReader(data)
		text, _ := read.Output()
		_, body, _ := strings.Cut(string(text), "If you are a Dwarf, turn to 12.")
		pages := strings.Split(body, "\f")
		if len(pages) < 40 {
			t.Fatalf("%s has %d pages", name, len(pages))
		}
		for _, page := range pages[1 : len(pages)-1] {
			lines := regexp.MustCompile(`\s*\n\s*`).Split(strings.TrimSpace(page), -1)
			last := lines[len(lines)-1]
			if !regexp.MustCompile(`^\d+(–\d+)? +Three Coppers Short$|^Three Coppers Short +\d+(–\d+)?$`).MatchString(lines[0]) ||
				slices.Contains(titles, last) || strings.HasPrefix(last, "Dexterity ") || strings.HasPrefix(lines[1], "Dexterity  ") {
				t.Errorf("in %s:\n%s", name, page)
			}
		}
	}
}

func TestAMissingGlyphIsNamedAndAnotherFontIsTaken(t *testing.T) {
	set := func(text string, fonts ...[]byte) error {
		e, _ := systems.All.Load("t.md", []byte("---\ntitle: T\n---\n## cave\n"+text+"\n@ending victory"), nil)
		paper, _ := publish.Set(e, publish.Numbers{})
		_, err := Print(paper, Sizes["a5"], fonts)
		return err
	}
	for want, err := range map[string]error{"龍 (U+9F8D), first met in section cave": set("A 龍."), "U+1F409": set("🐉"), "a .ttf file": set("A.", []byte("no font"))} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := set("Привет, **κόσμε**.", goregular.TTF); err != nil {
		t.Error(err)
	}
}
