//go:build unix

package proof

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	. "github.com/rollbook/rollbook/internal/testing/programtest" //nolint:revive // the tests speak in its nouns
)

var program string

func TestMain(m *testing.M) {
	dir, _ := os.MkdirTemp("", "rollbook-proof-")
	defer os.RemoveAll(dir)
	var err error
	if program, err = Build(dir); errors.Join(err, os.Chmod(dir, 0o755)) != nil { //nolint:gosec // one test runs it as another user
		log.Panic(err)
	}
	m.Run()
}

// run runs the program to its end, and gives all that it printed.
func run(t *testing.T, input string, args ...string) (string, error) {
	t.Helper()
	cmd := Command(t, program, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func fails(t *testing.T, want string, args ...string) {
	t.Helper()
	if out, err := run(t, "", args...); err == nil || !strings.Contains(out, want) {
		t.Errorf("%v gave %v: %s\nwant a failure with %q", args, err, out, want)
	}
}

func entries(t *testing.T, s *Server, referee Seat) []table.Entry {
	t.Helper()
	var file table.Export
	s.Call(t, &file, http.MethodGet, referee.Path("/export"), "", referee.Header()...)
	return file.Entries
}

func say(text string) string { return fmt.Sprintf(`{"type":"say","text":%q}`, text) }

// A talker says one thing after another, and after a failure says the same again, as a phone would.
type talker struct {
	Seat
	heard []int // the entry of each thing that was acknowledged
}

func (k *talker) words(n int) string { return fmt.Sprint("seat ", k.No, " says ", n) }

func (k *talker) talk(t *testing.T, s *Server) error {
	words := k.words(len(k.heard))
	seq, err := s.Do(t.Context(), k.Seat, words, say(words))
	if err == nil {
		k.heard = append(k.heard, seq)
	}
	return err
}

// check fails unless the log holds all that was acknowledged, where it was said to be, and nothing else of theirs.
func (k *talker) check(t *testing.T, log []table.Entry) {
	t.Helper()
	said := 0
	for _, e := range log {
		if e.Seat == k.No && e.Type == "say" {
			if said == len(k.heard) || e.Seq != k.heard[said] || e.Lines[0].Text != k.words(said) {
				t.Fatalf("entry %d is %+v, after %d of the seat's %d", e.Seq, e, said, len(k.heard))
			}
			said++
		}
	}
	if said != len(k.heard) {
		t.Fatalf("seat %d has %d entries, and was told of %d", k.No, said, len(k.heard))
	}
}

// A pageTurner turns a printed book to 2, 3, 4 and so on, and sends a form again if it had no answer.
type pageTurner struct {
	stamp string
	page  int
}

var stampField = regexp.MustCompile(`name="stamp" value="([^"]*)"`)

func (p *pageTurner) turn(t *testing.T, s *Server) error {
	path, form := "/saves/aaaaaaaaaaaa", fmt.Sprintf("tool=turn&section=%d&stamp=%s", p.page+1, p.stamp)
	if p.page == 0 {
		path, form = "/paper", "save=aaaaaaaaaaaa"
	}
	html, err := s.Send(t.Context(), http.MethodPost, path, form, "Content-Type", "application/x-www-form-urlencoded")
	if refusal, ok := errors.AsType[*StatusError](err); ok && refusal.Status == http.StatusConflict {
		html, err = []byte(refusal.Body), nil
	}
	if err == nil {
		p.stamp, p.page = string(stampField.FindSubmatch(html)[1]), p.page+1
	}
	return err
}

func TestAHundredKillsUnderLoadLoseAndDoubleNothing(t *testing.T) {
	data, r := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	s := Serve(t, program, data)
	seats, turner := s.NewTable(t, "glog", 3), &pageTurner{}
	actors, talkers := []func(*testing.T, *Server) error{turner.turn}, []*talker{}
	for _, seat := range seats {
		k := &talker{Seat: seat}
		actors, talkers = append(actors, k.talk), append(talkers, k)
	}
	for range 100 {
		var load sync.WaitGroup
		var left atomic.Int32 // until the kill, which finds the others in the middle of their own actions
		left.Store(5 + r.Int32N(50))
		for _, act := range actors {
			load.Go(func() {
				for act(t, s) == nil {
					if left.Add(-1) == 0 {
						s.Kill()
					}
				}
			})
		}
		if load.Wait(); left.Load() > 0 {
			t.Fatal("every action failed before the kill")
		}
		s = Serve(t, program, data)
	}
	for _, act := range actors { // what was in doubt at the last kill
		if err := act(t, s); err != nil {
			t.Fatal(err)
		}
	}
	log := entries(t, s, seats[0])
	for _, k := range talkers {
		k.check(t, log)
	}
	journal, _ := s.Send(t.Context(), http.MethodGet, "/saves/aaaaaaaaaaaa/journal", "")
	pages := regexp.MustCompile(`<h3 class="grow">(\d+)</h3>`).FindAllSubmatch(journal, -1)
	for i, page := range pages {
		if string(page[1]) != fmt.Sprint(i+1) {
			t.Fatalf("page %d of the journal is section %s", i+1, page[1])
		}
	}
	if t.Logf("%d entries and %d pages", len(log), len(pages)); len(pages) != turner.page {
		t.Errorf("%d pages were acknowledged", turner.page)
	}
}

func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	data := t.TempDir()
	// No file can grow past the limit, which is how a full disk looks to a program.
	s := Start(t, Command(t, "sh", append([]string{"-c", `ulimit -f 1500 && exec "$@"`, "sh", program, "--data", data}, OnLoopback...)...))
	k := &talker{Seat: s.NewTable(t, "glog", 0)[0]}
	var err error
	for err == nil && len(k.heard) < 10_000 {
		err = k.talk(t, s)
	}
	if err == nil || !strings.Contains(err.Error(), "nothing was changed: the disk is full") {
		t.Fatalf("got %v", err)
	}
	k.check(t, entries(t, s, k.Seat))
	s.Kill()
	if s = Serve(t, program, data); k.talk(t, s) != nil {
		t.Fatal("it does not go on once there is room")
	}
	k.check(t, entries(t, s, k.Seat))
}

func contents(dir string) (all string) {
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range files {
		data, _ := os.ReadFile(path)
		all += path + string(data)
	}
	return all
}

func TestAReadOnlyFolderIsNamedAndLosesNothing(t *testing.T) {
	data := filepath.Join(filepath.Dir(program), "read-only")
	if out, err := run(t, "q\n", "play", "--hero", "elf thief", "--data", data); err != nil {
		t.Fatal(out)
	}
	_, _ = os.Chmod(filepath.Join(data, store.FileName), 0o444), os.Chmod(data, 0o555) //nolint:gosec // that is the test
	defer os.Chmod(data, 0o700)                                                        //nolint:errcheck,gosec // so that it can be removed
	before, cmd := contents(data), Command(t, program, "play", "--hero", "elf thief", "--data", data)
	if os.Geteuid() == 0 { // whom nothing stops
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	if out, err := cmd.CombinedOutput(); err == nil || !bytes.Contains(out, []byte("the data folder is read-only")) || contents(data) != before {
		t.Errorf("got %v: %s", err, out)
	}
}

func TestTheTerminalTheServerAndABackupShareOneFolder(t *testing.T) {
	data, copied := t.TempDir(), t.TempDir()
	var others sync.WaitGroup
	for range 3 { // they race the server to make the database, too
		others.Go(func() {
			if out, err := run(t, strings.Repeat("1\n", 8), "play", "--hero", "elf thief", "--data", data); err != nil || strings.Contains(out, "\n! ") {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	s := Serve(t, program, data)
	k := &talker{Seat: s.NewTable(t, "quill", 0)[0]}
	others.Go(func() {
		if out, err := run(t, "", "backup", filepath.Join(copied, "b.db"), "--data", data); err != nil {
			t.Error(out)
		}
	})
	for range 300 {
		if err := k.talk(t, s); err != nil {
			t.Fatal(err)
		}
	}
	others.Wait()
	k.check(t, entries(t, s, k.Seat))
	if library, _ := s.Send(t.Context(), http.MethodGet, "/", ""); bytes.Count(library, []byte(" as Elf Thief<")) != 3 {
		t.Errorf("the library lacks the terminal's saves:\n%s", library)
	}

	fails(t, "another program is using the database", "restore", filepath.Join(copied, "b.db"), "--data", data)
	s.Kill()
	out, err := run(t, "", "restore", filepath.Join(copied, "b.db"), "--data", data)
	if err != nil {
		t.Fatal(out)
	}
	whole, log := k.heard, entries(t, Serve(t, program, data), k.Seat)
	k.heard = whole[:len(log)-1]
	k.check(t, log)

	// What the restore displaced is whole too, with the log that the kill left.
	if out, err = run(t, "", "restore", strings.TrimSpace(out[strings.LastIndex(out, " "):]), "--data", copied); err != nil {
		t.Fatal(out)
	}
	k.heard = whole
	k.check(t, entries(t, Serve(t, program, copied), k.Seat))
}

func TestAStalledClientDelaysNobody(t *testing.T) {
	s := Serve(t, program, t.TempDir())
	seats := s.NewTable(t, "glog", 1)
	header := "Host: localhost\r\nAuthorization: Bearer " + seats[0].Token + "\r\n"
	for _, request := range []string{
		"GET " + seats[0].Path("/events") + " HTTP/1.1\r\n" + header + "\r\n",                           // never reads
		"POST " + seats[0].Path("/commands") + " HTTP/1.1\r\n" + header + "Content-Length: 99\r\n\r\n{", // never finishes
		"GET / HT",
	} {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_ = conn.(*net.TCPConn).SetReadBuffer(1024)
		_, _ = conn.Write([]byte(request))
	}
	watching, err := s.Open(t.Context(), http.MethodGet, seats[1].Path("/events"), "", seats[1].Header()...)
	if err != nil {
		t.Fatal(err)
	}
	defer watching.Body.Close()
	// Far more than a socket holds. Were anyone to wait for the stalled stream, the test would never end.
	long, buffer := strings.Repeat("<", 1000), make([]byte, 1<<16)
	for i := range 1500 {
		if _, err := s.Do(t.Context(), seats[0], "", say(long)); err != nil {
			t.Fatal(err)
		}
		for got := []byte{}; !bytes.Contains(got, fmt.Appendf(nil, "id: %d\n", i+3)); {
			n, err := watching.Body.Read(buffer)
			if got = append(got, buffer[:n]...); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestCtrlCIsClean(t *testing.T) {
	data := t.TempDir()
	s := Serve(t, program, data)
	referee := s.NewTable(t, "glog", 0)[0]
	stream, err := s.Open(t.Context(), http.MethodGet, referee.Path("/events"), "", referee.Header()...)
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	_ = s.Process.Signal(os.Interrupt)
	err = s.Wait()
	if left, _ := filepath.Glob(filepath.Join(data, "rollbook.db?*")); err != nil || left != nil || s.Errors.String() != "Press Ctrl-C to stop.\n" {
		t.Errorf("%v, leaving %v: %s", err, left, &s.Errors)
	}
	if backups, _ := filepath.Glob(filepath.Join(data, "backups", "*")); len(backups) != 1 {
		t.Errorf("the first evening's backups are %v", backups)
	}

	solving := Command(t, program, "solve", "../../../testdata/books/long-400.md")
	_ = solving.Start()
	time.Sleep(time.Second)
	_ = solving.Process.Signal(os.Interrupt)
	if exit, ok := errors.AsType[*exec.ExitError](solving.Wait()); !ok || exit.ExitCode() != 130 {
		t.Errorf("solve ended with %v", exit)
	}
}
