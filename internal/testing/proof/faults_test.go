//go:build unix

package proof

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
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
	"github.com/rollbook/rollbook/internal/testing/programtest"
)

func entries(t *testing.T, s *programtest.Server, referee programtest.Seat) []table.Entry {
	t.Helper()
	var file table.Export
	s.Call(t, &file, http.MethodGet, referee.Path("/export"), "", referee.Header()...)
	return file.Entries
}

func say(text string) string { return fmt.Sprintf(`{"type":"say","text":%q}`, text) }

// A talker says one thing after another, and after a failure says the same again, as a phone would.
type talker struct {
	seat         programtest.Seat
	acknowledged []int // the entry of each thing that the server said it had stored
}

func (k *talker) words(n int) string { return fmt.Sprint("seat ", k.seat.No, " says ", n) }

func (k *talker) talk(t *testing.T, s *programtest.Server) error {
	words := k.words(len(k.acknowledged))
	seq, err := s.Do(t.Context(), k.seat, words, say(words))
	if err != nil {
		return err
	}
	k.acknowledged = append(k.acknowledged, seq)
	return nil
}

// check fails unless the log holds all that was acknowledged, where it was said to be, and nothing else of theirs.
func (k *talker) check(t *testing.T, log []table.Entry) {
	t.Helper()
	var said []table.Entry
	for _, e := range log {
		if e.Seat == k.seat.No && e.Type == "say" {
			said = append(said, e)
		}
	}
	if len(said) != len(k.acknowledged) {
		t.Fatalf("seat %d has %d entries, and was told of %d", k.seat.No, len(said), len(k.acknowledged))
	}
	for i, e := range said {
		if e.Seq != k.acknowledged[i] {
			t.Fatalf("%q was acknowledged as entry %d, and is entry %d", k.words(i), k.acknowledged[i], e.Seq)
		}
		if e.Lines[0].Text != k.words(i) {
			t.Fatalf("entry %d is %q, want %q", e.Seq, e.Lines[0].Text, k.words(i))
		}
	}
}

// A pageTurner turns a printed book to 2, 3, 4 and so on, and sends a form again if it had no answer.
type pageTurner struct {
	stamp string
	page  int // the last that was acknowledged, or 0 before the game begins
}

const pageTurnersSave = "aaaaaaaaaaaa"

func (p *pageTurner) turn(t *testing.T, s *programtest.Server) error {
	path := "/saves/" + pageTurnersSave
	form := fmt.Sprintf("tool=turn&section=%d&stamp=%s", p.page+1, p.stamp)
	if p.page == 0 {
		path = "/paper"
		form = "save=" + pageTurnersSave
	}
	html, err := s.Send(t.Context(), http.MethodPost, path, form, formHeader...)
	if refusal, ok := errors.AsType[*programtest.StatusError](err); ok && refusal.Status == http.StatusConflict {
		html = []byte(refusal.Body) // the first try was stored, and only its answer was lost
	} else if err != nil {
		return err
	}
	p.stamp = string(stampField.FindSubmatch(html)[1])
	p.page++
	return nil
}

// check fails unless the journal has each acknowledged page once, in order.
func (p *pageTurner) check(t *testing.T, s *programtest.Server) {
	t.Helper()
	journal := get(t, s, "/saves/"+pageTurnersSave+"/journal")
	pages := regexp.MustCompile(`<h3 class="grow">(\d+)</h3>`).FindAllStringSubmatch(journal, -1)
	for i, page := range pages {
		if page[1] != fmt.Sprint(i+1) {
			t.Fatalf("page %d of the journal is section %s", i+1, page[1])
		}
	}
	if len(pages) != p.page {
		t.Errorf("the journal has %d pages, and %d were acknowledged", len(pages), p.page)
	}
}

// A client sends its next action to a server.
type client func(*testing.T, *programtest.Server) error

// killUnderLoad runs all clients at once, and kills the server after a number of actions. The kill finds the other
// clients in the middle of their own.
func killUnderLoad(t *testing.T, s *programtest.Server, clients []client, actions int32) {
	t.Helper()
	var load sync.WaitGroup
	var done atomic.Int32
	for _, act := range clients {
		load.Go(func() {
			for act(t, s) == nil {
				if done.Add(1) == actions {
					s.Kill()
				}
			}
		})
	}
	load.Wait()
	if done.Load() < actions {
		t.Fatal("every client failed before the kill")
	}
}

func TestAHundredKillsUnderLoadLoseAndDoubleNothing(t *testing.T) {
	data := t.TempDir()
	s := programtest.Serve(t, program, data)
	seats := s.NewTable(t, "glog", 3)
	turner := &pageTurner{}
	clients := []client{turner.turn}
	var talkers []*talker
	for _, seat := range seats {
		k := &talker{seat: seat}
		talkers = append(talkers, k)
		clients = append(clients, k.talk)
	}

	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		killUnderLoad(t, s, clients, 5+random.Int32N(50))
		s = programtest.Serve(t, program, data)
	}
	for _, act := range clients { // what was in doubt at the last kill
		must(t, act(t, s))
	}

	log := entries(t, s, seats[0])
	t.Logf("%d entries and %d pages", len(log), turner.page)
	for _, k := range talkers {
		k.check(t, log)
	}
	turner.check(t, s)
}

func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	data := t.TempDir()
	// No file can grow past the limit, which is how a full disk looks to a program.
	args := []string{"-c", `ulimit -f 1500 && exec "$@"`, "sh", program, "--data", data}
	args = append(args, programtest.OnLoopback...)
	s := programtest.Start(t, programtest.Command(t, "sh", args...))
	k := &talker{seat: s.NewTable(t, "glog", 0)[0]}
	var err error
	for err == nil && len(k.acknowledged) < 10_000 {
		err = k.talk(t, s)
	}
	const want = "nothing was changed: the disk is full"
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want %q", err, want)
	}
	k.check(t, entries(t, s, k.seat))

	s.Kill()
	s = programtest.Serve(t, program, data)
	if err := k.talk(t, s); err != nil {
		t.Fatalf("it does not go on once there is room: %v", err)
	}
	k.check(t, entries(t, s, k.seat))
}

// contents gives what each entry of a folder holds, by its path.
func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	for _, path := range glob(t, dir, "*") {
		data, _ := os.ReadFile(path) // a folder counts as empty
		files[path] = string(data)
	}
	return files
}

func TestAReadOnlyFolderIsNamedAndLosesNothing(t *testing.T) {
	data := filepath.Join(filepath.Dir(program), "read-only")
	play := []string{"play", "--hero", "elf thief", "--data", data}
	mustRun(t, "q\n", play...)
	must(t, os.Chmod(filepath.Join(data, store.FileName), 0o444)) //nolint:gosec // that is the test
	must(t, os.Chmod(data, 0o555))                                //nolint:gosec // that is the test
	defer os.Chmod(data, 0o700)                                   //nolint:errcheck,gosec // so that it can be removed
	before := contents(t, data)

	cmd := programtest.Command(t, program, play...)
	if os.Geteuid() == 0 { // permissions do not stop root
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	const want = "the data folder is read-only"
	out, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(out), want) {
		t.Errorf("got %v: %s\nwant a failure with %q", err, out, want)
	}
	if !maps.Equal(contents(t, data), before) {
		t.Error("the folder was changed")
	}
}

func TestTheTerminalTheServerAndABackupShareOneFolder(t *testing.T) {
	const terminals = 3
	data := t.TempDir()
	elsewhere := t.TempDir()
	backup := filepath.Join(elsewhere, "b.db")
	var others sync.WaitGroup
	for range terminals { // they race the server to make the database, too
		others.Go(func() {
			out, err := run(t, strings.Repeat("1\n", 8), "play", "--hero", "elf thief", "--data", data)
			if err != nil || strings.Contains(out, "\n! ") {
				t.Errorf("play gave %v: %s", err, out)
			}
		})
	}
	s := programtest.Serve(t, program, data)
	k := &talker{seat: s.NewTable(t, "quill", 0)[0]}
	others.Go(func() {
		if out, err := run(t, "", "backup", backup, "--data", data); err != nil {
			t.Errorf("backup gave %v: %s", err, out)
		}
	})
	for range 300 {
		must(t, k.talk(t, s))
	}
	others.Wait()
	k.check(t, entries(t, s, k.seat))
	library := get(t, s, "/")
	if strings.Count(library, " as Elf Thief<") != terminals {
		t.Errorf("the library lacks the terminals' saves:\n%s", library)
	}

	const inUse = "another program is using the database"
	out, err := run(t, "", "restore", backup, "--data", data)
	if err == nil || !strings.Contains(out, inUse) {
		t.Errorf("restore gave %v: %s\nwant a failure with %q", err, out, inUse)
	}

	// The backup holds all that was said up to some moment.
	s.Kill()
	out = mustRun(t, "", "restore", backup, "--data", data)
	log := entries(t, programtest.Serve(t, program, data), k.seat)
	earlier := &talker{seat: k.seat, acknowledged: k.acknowledged[:len(log)-1]}
	earlier.check(t, log)

	// What the restore displaced is whole too, with the log that the kill left. The message ends with its path.
	words := strings.Fields(out)
	displaced := words[len(words)-1]
	mustRun(t, "", "restore", displaced, "--data", elsewhere)
	k.check(t, entries(t, programtest.Serve(t, program, elsewhere), k.seat))
}

// stall sends some bytes to a server, and then neither reads nor writes until the test ends.
func stall(t *testing.T, s *programtest.Server, request string) {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL, "http://"))
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	must(t, conn.(*net.TCPConn).SetReadBuffer(1024))
	_, err = conn.Write([]byte(request))
	must(t, err)
}

// awaitEvent reads a stream until it has given an entry's id.
func awaitEvent(t *testing.T, stream io.Reader, seq int) {
	t.Helper()
	want := fmt.Appendf(nil, "id: %d\n", seq)
	buffer := make([]byte, 1<<16)
	var got []byte
	for !bytes.Contains(got, want) {
		n, err := stream.Read(buffer)
		must(t, err)
		got = append(got, buffer[:n]...)
	}
}

func TestAStalledClientDelaysNobody(t *testing.T) {
	s := programtest.Serve(t, program, t.TempDir())
	seats := s.NewTable(t, "glog", 1)
	referee, player := seats[0], seats[1]
	header := " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + referee.Token + "\r\n"
	stall(t, s, "GET "+referee.Path("/events")+header+"\r\n")                           // never reads its stream
	stall(t, s, "POST "+referee.Path("/commands")+header+"Content-Length: 99\r\n\r\n{") // never ends its body
	stall(t, s, "GET / HT")                                                             // never ends its first line

	stream, err := s.Open(t.Context(), http.MethodGet, player.Path("/events"), "", player.Header()...)
	must(t, err)
	defer stream.Body.Close()
	// Far more than a socket holds. Were anyone to wait for the stalled stream, the test would never end.
	const firstSeq = 3
	long := say(strings.Repeat("<", 1000))
	for i := range 1500 {
		_, err := s.Do(t.Context(), referee, "", long)
		must(t, err)
		awaitEvent(t, stream.Body, firstSeq+i)
	}
}

func TestCtrlCStopsTheServerCleanly(t *testing.T) {
	data := t.TempDir()
	s := programtest.Serve(t, program, data)
	referee := s.NewTable(t, "glog", 0)[0]
	stream, err := s.Open(t.Context(), http.MethodGet, referee.Path("/events"), "", referee.Header()...)
	must(t, err)
	defer stream.Body.Close()

	must(t, s.Process.Signal(os.Interrupt))
	if err := s.Wait(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	if printed := s.Errors.String(); printed != "Press Ctrl-C to stop.\n" {
		t.Errorf("the server printed %q", printed)
	}
	if left := glob(t, data, "rollbook.db?*"); left != nil {
		t.Errorf("the server left %v", left)
	}
	if backups := glob(t, data, "backups", "*"); len(backups) != 1 {
		t.Errorf("the first evening's backups are %v, want one", backups)
	}
}

func TestCtrlCStopsTheSolver(t *testing.T) {
	solving := programtest.Command(t, program, "solve", "../../../testdata/books/long-400.md")
	must(t, solving.Start())
	time.Sleep(time.Second)
	must(t, solving.Process.Signal(os.Interrupt))
	err := solving.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 130 {
		t.Errorf("solve ended with %v, want exit status 130", err)
	}
}
