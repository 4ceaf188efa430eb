//go:build unix

package proof

import (
	"encoding/json"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/testing/programtest"
)

// program is the path of the Rollbook that TestMain builds.
var program string

var (
	formHeader = []string{"Content-Type", "application/x-www-form-urlencoded"}
	stampField = regexp.MustCompile(`name="stamp" value="([^"]*)"`)
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "rollbook-proof-")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if err := os.Chmod(dir, 0o755); err != nil { //nolint:gosec // one test runs the program as another user
		log.Panic(err)
	}
	program, err = programtest.Build(dir)
	if err != nil {
		log.Panic(err)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run runs the program to its end, and gives all that it printed.
func run(t *testing.T, input string, args ...string) (string, error) {
	t.Helper()
	cmd := programtest.Command(t, program, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// mustRun is run for a command that must succeed.
func mustRun(t *testing.T, input string, args ...string) string {
	t.Helper()
	out, err := run(t, input, args...)
	if err != nil {
		t.Fatalf("%v gave %v: %s", args, err, out)
	}
	return out
}

// get fetches a page that must be there.
func get(t *testing.T, s *programtest.Server, path string, headers ...string) string {
	t.Helper()
	body, err := s.Send(t.Context(), http.MethodGet, path, "", headers...)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return string(body)
}

// readFile reads the file whose path has the given parts.
func readFile(t *testing.T, parts ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	must(t, err)
	return string(data)
}

// glob lists the files that match the pattern with the given parts.
func glob(t *testing.T, parts ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(parts...))
	must(t, err)
	return paths
}

func decode(t *testing.T, text string, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		t.Fatalf("%v: %.200s", err, text)
	}
}
