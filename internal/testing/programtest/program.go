// Package programtest builds the real program, and runs it as a server on loopback, for tests and benchmarks.
package programtest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Build builds the program into a folder, and gives its path.
func Build(dir string) (string, error) {
	const mainPackage = "github.com/rollbook/rollbook/cmd/rollbook"
	path := filepath.Join(dir, "rollbook.exe") // Windows needs the ending, and nothing else minds it

	//nolint:gosec // a temporary path
	build := exec.CommandContext(context.Background(), "go", "build", "-o", path, mainPackage)
	out, err := build.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
}

// Command makes a command that ends with its test, if not before.
func Command(t testing.TB, program string, args ...string) *exec.Cmd {
	return exec.CommandContext(t.Context(), program, args...) //nolint:gosec // the test's own
}

// OnLoopback are the flags of a server for a test.
var OnLoopback = []string{"--addr", "127.0.0.1:0", "--no-open"}

// A Server is a running program.
type Server struct {
	*exec.Cmd
	URL    string
	Errors bytes.Buffer // its standard error, to be read once it has ended
	Client *http.Client
}

var address = regexp.MustCompile(`http://localhost:\d+`)

// Serve starts the program on a data folder.
func Serve(t testing.TB, program, data string) *Server {
	t.Helper()
	args := append([]string{"serve", "--data", data}, OnLoopback...)
	return Start(t, Command(t, program, args...))
}

// Start starts a command, and waits until it says where it listens.
func Start(t testing.TB, cmd *exec.Cmd) *Server {
	t.Helper()
	s := &Server{Cmd: cmd, Client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}}
	out, _ := cmd.StdoutPipe()
	cmd.Stderr = &s.Errors
	if err := cmd.Start(); err != nil {
		t.Fatalf("cannot start %v: %v", cmd, err)
	}
	t.Cleanup(s.Kill)
	first, _ := bufio.NewReader(out).ReadString('\n')
	s.URL = strings.Replace(address.FindString(first), "localhost", "127.0.0.1", 1)
	if s.URL == "" {
		s.Kill()
		t.Fatalf("%v did not listen: %s%s", cmd, first, &s.Errors)
	}
	return s
}

// Kill ends the program with no warning.
func (s *Server) Kill() {
	_ = s.Process.Kill() // it may have ended already
	_ = s.Wait()
	s.Client.CloseIdleConnections()
}

// Open sends a request, with headers in pairs. A status other than 200 is an error.
func (s *Server) Open(ctx context.Context, method, path, body string, headers ...string) (*http.Response, error) {
	r, _ := http.NewRequestWithContext(ctx, method, s.URL+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	answer, err := s.Client.Do(r)
	if err != nil {
		return nil, err
	}
	if answer.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(answer.Body)
		_ = answer.Body.Close()
		return nil, &StatusError{Status: answer.StatusCode, Body: string(text)}
	}
	return answer, nil
}

// A StatusError is an answer that is no success.
type StatusError struct {
	Status int
	Body   string
}

func (e *StatusError) Error() string { return fmt.Sprint(e.Status, ": ", e.Body) }

// Send is [Server.Open], and reads the answer.
func (s *Server) Send(ctx context.Context, method, path, body string, headers ...string) ([]byte, error) {
	answer, err := s.Open(ctx, method, path, body, headers...)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	return io.ReadAll(answer.Body)
}

// A Seat is a place at a table.
type Seat struct {
	ID, Token, Invite string
	No                int `json:"seat"`
}

// Path gives one of the seat's routes in the API.
func (s Seat) Path(rest string) string { return "/api/v1/tables/" + s.ID + rest }

// Header gives what proves the seat, to the API and to the pages.
func (s Seat) Header() []string {
	cookie := fmt.Sprintf("rollbook-seat-%s-%d=%s", s.ID, s.No, s.Token)
	return []string{"Authorization", "Bearer " + s.Token, "Cookie", cookie}
}

// Call sends a request that must succeed, and decodes its answer into a value.
func (s *Server) Call(t testing.TB, into any, method, path, body string, headers ...string) {
	t.Helper()
	data, err := s.Send(t.Context(), method, path, body, headers...)
	if err != nil {
		t.Fatalf("%s %s: %v", method, path, err)
	}
	if err := json.Unmarshal(data, into); err != nil {
		t.Fatalf("%s %s: %v", method, path, err)
	}
}

// NewTable makes a table, and gives its seats, the referee's first.
func (s *Server) NewTable(t testing.TB, rules string, players int) []Seat {
	t.Helper()
	referee := Seat{No: 1}
	s.Call(t, &referee, http.MethodPost, "/api/v1/tables", fmt.Sprintf(`{"rules":%q,"name":"Friday"}`, rules))
	seats := []Seat{referee}
	for i := range players {
		player := referee // the answer replaces the token and the number
		join := fmt.Sprintf(`{"invite":%q,"name":"Player %d"}`, referee.Invite, i+1)
		s.Call(t, &player, http.MethodPost, referee.Path("/seats"), join)
		seats = append(seats, player)
	}
	return seats
}

// Do sends a command with an idempotency key, or with none, and gives its entry's number.
func (s *Server) Do(ctx context.Context, seat Seat, key, command string) (int, error) {
	headers := append(seat.Header(), "Idempotency-Key", key)
	data, err := s.Send(ctx, http.MethodPost, seat.Path("/commands"), command, headers...)
	if err != nil {
		return 0, err
	}
	var entry struct{ Seq int }
	err = json.Unmarshal(data, &entry)
	return entry.Seq, err
}
