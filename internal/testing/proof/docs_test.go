//go:build unix

package proof

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
	"github.com/rollbook/rollbook/internal/testing/programtest"
)

var (
	// code matches a fenced block, giving its language and its text, or else a rollbook command in a line of prose.
	code = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```|`(rollbook(?: [^`]*)?)`")

	// placeholder matches what only names a command, or has an argument such as FILE.
	placeholder = regexp.MustCompile(`^rollbook (backup|restore|check|map|import)$| [A-Z]{3,}`)

	startsServer = regexp.MustCompile(`^rollbook( serve| write| --|$)`)

	// expectedFailure matches a check that finds something, and a build that says how to get its engine.
	expectedFailure = regexp.MustCompile(`(?m)^2 sections, \d findings|without the engine`)
)

// The commands that run the tests, or take minutes. .ci/run has all but the benchmarks, which fail on a slow machine.
var toolchainCommands = []string{"go test ", "go generate ", ".ci/run", "goreleaser "}

func docPages(t *testing.T) []string {
	return append(glob(t, "../../../docs/*.md"), "../../../README.md", "../../../CONTRIBUTING.md")
}

// shell makes the command that runs a line in a folder, with the built program in place of "rollbook".
func shell(t *testing.T, dir, line string) *exec.Cmd {
	cmd := programtest.Command(t, "sh", "-c", "exec "+strings.Replace(line, "rollbook", program, 1))
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "ROLLBOOK_DATA="+filepath.Join(dir, "data"))
	return cmd
}

// folderFor makes a folder with the files that a page's commands name, except those that the page itself creates.
func folderFor(t *testing.T, markdown string) string {
	dir := t.TempDir()
	for name, data := range map[string][]byte{
		"mybook.md":      content.Starter("Mine"),
		"ferry.md":       content.Starter("Ferry"),
		"manuscript.txt": []byte("1\nTurn to 2.\n\n2\nThe end."),
	} {
		if !strings.Contains(markdown, "rollbook new "+strings.TrimSuffix(name, ".md")) {
			must(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
		}
	}
	must(t, shell(t, dir, "rollbook play --hero 'elf thief'").Run()) // so that there is something to back up
	return dir
}

func TestEveryCommandInTheDocsRuns(t *testing.T) {
	for _, page := range docPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			markdown := readFile(t, page)
			dir := folderFor(t, markdown)
			for _, match := range code.FindAllStringSubmatch(markdown, -1) {
				language, block := match[1], match[2]
				inline := match[3]
				switch language {
				case "console":
					runTranscript(t, block)
				case "sh":
					runLines(t, dir, block)
				case "":
					runLines(t, dir, inline)
				}
			}
		})
	}
}

func runLines(t *testing.T, dir, lines string) {
	for line := range strings.Lines(lines) {
		line, _, _ = strings.Cut(line, " #")
		line = strings.TrimSpace(line)
		line = strings.Replace(line, "go run ./cmd/rollbook", "rollbook", 1)
		runLine(t, dir, line)
	}
}

func runLine(t *testing.T, dir, line string) {
	startsLine := func(prefix string) bool { return strings.HasPrefix(line, prefix) }
	if placeholder.MatchString(line) || slices.ContainsFunc(toolchainCommands, startsLine) {
		return
	}
	switch {
	case !strings.HasPrefix(line, "rollbook"):
		t.Errorf("no test runs %q", line)
	case startsServer.MatchString(line):
		flags := strings.Join(programtest.OnLoopback, " ")
		s := programtest.Start(t, shell(t, dir, line+" "+flags))
		s.Kill()
	default:
		out, err := shell(t, dir, line).CombinedOutput()
		if err != nil && !expectedFailure.Match(out) {
			t.Errorf("%s: %v: %s", line, err, out)
		}
	}
}

// runTranscript runs curl commands, each followed by its answer. A value that is its own key in capitals, as in
// "id": "ID", may be anything, and stands for what it was in the commands after it.
func runTranscript(t *testing.T, transcript string) {
	if _, err := os.Stat("/usr/bin/curl"); err != nil {
		browsertest.Missing(t, "curl")
	}
	s := programtest.Serve(t, program, t.TempDir())
	replacements := []string{"localhost:7420", s.URL}
	exchange := regexp.MustCompile(`(?m)^\$ (.*)\n(.*)$`)
	for _, match := range exchange.FindAllStringSubmatch(transcript, -1) {
		command := strings.NewReplacer(replacements...).Replace(match[1])
		out, err := shell(t, "", command+" --noproxy '*'").Output()
		must(t, err)
		var got, want map[string]any
		decode(t, string(out), &got)
		decode(t, match[2], &want)
		for key := range want {
			value, isText := got[key].(string)
			if isText && want[key] == strings.ToUpper(key) {
				replacements = append(replacements, strings.ToUpper(key), value)
			} else if got[key] != want[key] {
				t.Errorf("%s gave %s, want %s to be %v", match[1], out, key, want[key])
			}
		}
	}
}

// findingKinds checks a book, and gives the kind of each finding, sorted.
func findingKinds(t *testing.T, book string) []string {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "mill.md"), []byte(book), 0o600))
	out, _ := shell(t, dir, "rollbook check mill.md --json").Output() // it fails if it finds anything
	var report struct{ Findings []struct{ Kind string } }
	decode(t, string(out), &report)
	if report.Findings == nil {
		t.Fatalf("the report has no list of findings: %s", out)
	}
	var kinds []string
	for _, finding := range report.Findings {
		kinds = append(kinds, finding.Kind)
	}
	slices.Sort(kinds)
	return kinds
}

func TestTheTutorialBreaksAndMendsItsBook(t *testing.T) {
	tutorial := readFile(t, "../../../docs/writing.md")
	edits := regexp.MustCompile("(?s)```markdown\n(.*?)```").FindAllStringSubmatch(tutorial, -1)
	if len(edits) < 3 {
		t.Fatalf("the tutorial has %d edits, want one that breaks the book and two that mend it", len(edits))
	}

	starter := string(content.Starter("Mill"))
	broken := strings.Replace(starter, "- win: [Carry it up to the miller](#paid)\n", edits[0][1], 1)
	want := []string{"dead-end", "never-open", "never-set", "unwinnable"}
	if got := findingKinds(t, broken); !slices.Equal(got, want) {
		t.Errorf("the broken book has the findings %v, want %v", got, want)
	}

	mended := strings.NewReplacer(
		"- [Go down in the dark]", edits[1][1]+"- [Go down in the dark]",
		"- flee:", edits[2][1]+"- flee:",
	).Replace(broken)
	if got := findingKinds(t, mended); got != nil {
		t.Errorf("the mended book has the findings %v, want none", got)
	}
}

// hasHeading reports if a page has the heading that a link's anchor names.
func hasHeading(markdown, anchor string) bool {
	asAnchors := strings.NewReplacer(" ", "-", "&", "").Replace(strings.ToLower(markdown))
	return strings.Contains(asAnchors, "#-"+anchor+"\n")
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	inlineCode := regexp.MustCompile("`[^`\n]+`")
	localLink := regexp.MustCompile(`\]\(([^):#]+)(?:#([^)]+))?\)`)
	for _, page := range docPages(t) {
		prose := inlineCode.ReplaceAllString(readFile(t, page), "")
		prose = code.ReplaceAllString(prose, "")
		for _, link := range localLink.FindAllStringSubmatch(prose, -1) {
			file, anchor := link[1], link[2]
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), file))
			switch {
			case err != nil:
				t.Errorf("%s has a broken link: %v", page, err)
			case len(target) == 0:
				t.Errorf("%s links to %s, which is empty", page, file)
			case anchor != "" && !hasHeading(string(target), anchor):
				t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, file)
			}
		}
	}
}
