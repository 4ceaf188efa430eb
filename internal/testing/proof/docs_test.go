//go:build unix

package proof

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
	. "github.com/rollbook/rollbook/internal/testing/programtest" //nolint:revive // the tests speak in its nouns
)

var (
	block       = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```|`(rollbook(?: [^`]*)?)`")
	serves      = regexp.MustCompile(`^rollbook( serve| write| --|$)`)
	placeholder = regexp.MustCompile(`^rollbook (backup|restore|check|map|import)$| [A-Z]{3,}`) // it names a command, and is none
)

// The commands that run the tests, or take minutes. .ci/run has all but the benchmarks, which fail on a slow machine.
var ofTheToolchain = []string{"go test ", "go generate ", ".ci/run", "goreleaser "}

// shell runs a line in a folder, with the program on the path.
func shell(t *testing.T, dir, line string) *Server {
	cmd := Command(t, "sh", "-c", "exec "+strings.Replace(line, "rollbook", program, 1))
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "ROLLBOOK_DATA="+filepath.Join(dir, "data"))
	return &Server{Cmd: cmd}
}

func TestEveryCommandInTheDocsRuns(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	for _, page := range append(pages, "../../../README.md", "../../../CONTRIBUTING.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir, markdown := t.TempDir(), text("", page)
			for name, data := range map[string]string{"mybook.md": string(content.Starter("Mine")), "ferry.md": string(content.Starter("Ferry")), "manuscript.txt": "1\nTurn to 2.\n\n2\nThe end."} {
				if !strings.Contains(markdown, "rollbook new "+strings.TrimSuffix(name, ".md")) {
					_ = os.WriteFile(filepath.Join(dir, name), []byte(data), 0o600)
				}
			}
			_ = shell(t, dir, "rollbook play --hero 'elf thief'").Run() // so that there is something to back up
			for _, m := range block.FindAllStringSubmatch(markdown, -1) {
				if m[1] == "console" {
					curl(t, m[2])
				}
				for line := range strings.Lines(map[string]string{"sh": m[2], "": m[3]}[m[1]]) {
					line, _, _ = strings.Cut(line, " #")
					documented(t, dir, strings.Replace(strings.TrimSpace(line), "go run ./cmd/rollbook", "rollbook", 1))
				}
			}
		})
	}
}

func documented(t *testing.T, dir, line string) {
	switch {
	case placeholder.MatchString(line), slices.ContainsFunc(ofTheToolchain, func(start string) bool { return strings.HasPrefix(line, start) }):
	case !strings.HasPrefix(line, "rollbook"):
		t.Errorf("no test runs %q", line)
	case serves.MatchString(line):
		Start(t, shell(t, dir, line+" "+strings.Join(OnLoopback, " ")).Cmd).Kill()
	default:
		// A check that finds something has run too, and so has a build that says how to get its engine.
		out, err := shell(t, dir, line).CombinedOutput()
		if err != nil && !regexp.MustCompile(`(?m)^2 sections, \d findings|without the engine`).Match(out) {
			t.Errorf("%s: %v: %s", line, err, out)
		}
	}
}

// curl runs a transcript, in which the words in capitals stand for what the first answer gave.
func curl(t *testing.T, transcript string) {
	if _, err := os.Stat("/usr/bin/curl"); err != nil {
		browsertest.Missing(t, "curl")
	}
	s := Serve(t, program, t.TempDir())
	known := []string{"localhost:7420", s.URL}
	for _, m := range regexp.MustCompile(`(?m)^\$ (.*)\n(.*)$`).FindAllStringSubmatch(transcript, -1) {
		out, _ := shell(t, "", strings.NewReplacer(known...).Replace(m[1])+" --noproxy '*'").Output()
		got := parsed(t, string(out)).(map[string]any)
		for key, want := range parsed(t, m[2]).(map[string]any) {
			if value, ok := got[key].(string); ok && want == strings.ToUpper(key) {
				known = append(known, strings.ToUpper(key), value)
			} else if got[key] != want {
				t.Errorf("%s gave %s", m[1], out)
			}
		}
	}
}

func TestTheTutorialBreaksAndMendsItsBook(t *testing.T) {
	dir, starter := t.TempDir(), string(content.Starter("Mill"))
	edits := regexp.MustCompile("(?s)```markdown\n(.*?)```").FindAllStringSubmatch(text("../../../docs", "writing.md"), -1)
	broken := strings.Replace(starter, "- win: [Carry it up to the miller](#paid)\n", edits[0][1], 1)
	mended := strings.NewReplacer("- [Go down in the dark]", edits[1][1]+"- [Go down in the dark]", "- flee:", edits[2][1]+"- flee:").Replace(broken)
	for book, kinds := range map[string]string{broken: "dead-end never-open never-set unwinnable", mended: ""} {
		_ = os.WriteFile(filepath.Join(dir, "mill.md"), []byte(book), 0o600)
		out, _ := shell(t, dir, "rollbook check mill.md --json").Output()
		var got []string
		for _, finding := range parsed(t, string(out)).(map[string]any)["findings"].([]any) {
			got = append(got, finding.(map[string]any)["kind"].(string))
		}
		if slices.Sort(got); strings.Join(got, " ") != kinds {
			t.Errorf("got %s", out)
		}
	}
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	for _, page := range append(pages, "../../../README.md", "../../../CONTRIBUTING.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(?:#([^)]+))?\)`).FindAllStringSubmatch(block.ReplaceAllString(regexp.MustCompile("`[^`\n]+`").ReplaceAllString(text("", page), ""), ""), -1) {
			target := strings.NewReplacer(" ", "-", "&", "").Replace(strings.ToLower(text(filepath.Dir(page), link[1])))
			if target == "" || !strings.Contains(target, "#-"+link[2]+"\n") && link[2] != "" {
				t.Errorf("%s has a broken link: %s", page, link[0])
			}
		}
	}
}
