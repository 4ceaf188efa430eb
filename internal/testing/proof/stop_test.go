//go:build unix

package proof

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/testing/programtest"
)

// stopUnderLoad has every talker talk until the server has gone, and sends it a signal after a number of actions.
func stopUnderLoad(t *testing.T, s *programtest.Server, talkers []*talker, signal os.Signal, actions int32) {
	t.Helper()
	var load sync.WaitGroup
	var done atomic.Int32
	for _, k := range talkers {
		load.Go(func() {
			for {
				words := k.words(len(k.acknowledged))
				header := append(k.seat.Header(), "Idempotency-Key", words)
				answer, err := s.Send(t.Context(), http.MethodPost, k.seat.Path("/commands"), say(words), header...)
				if err != nil {
					return
				}
				var seq int
				if _, err := fmt.Sscanf(string(answer), `{"seq":%d}`, &seq); err != nil {
					t.Errorf("on %v a command got 200 and %q", signal, answer)
					return
				}
				k.acknowledged = append(k.acknowledged, seq)
				if done.Add(1) == actions {
					_ = s.Process.Signal(signal) // Wait says if it failed
				}
			}
		})
	}
	load.Wait()
	if done.Load() < actions {
		t.Fatal("every client failed before the signal")
	}
}

func TestAStopUnderLoadAnswersTrulyAndLeavesOneWholeFile(t *testing.T) {
	data := t.TempDir()
	s := programtest.Serve(t, program, data)
	seats := s.NewTable(t, "glog", 11)
	var talkers []*talker
	for _, seat := range seats {
		talkers = append(talkers, &talker{seat: seat})
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		stopUnderLoad(t, s, talkers, signal, 50)
		if err := s.Wait(); err != nil {
			t.Errorf("on %v the server ended with %v", signal, err)
		}
		if left := glob(t, data, store.FileName+"?*"); left != nil {
			t.Errorf("on %v the server left %v", signal, left)
		}
		// That one file has everything.
		moved := t.TempDir()
		must(t, os.Rename(filepath.Join(data, store.FileName), filepath.Join(moved, store.FileName)))
		data = moved
		s = programtest.Serve(t, program, data)
		for _, k := range talkers {
			must(t, k.talk(t, s)) // what was in doubt
			k.check(t, entries(t, s, seats[0]))
		}
	}
}

func TestUnderNohupTheServerOutlivesItsTerminal(t *testing.T) {
	args := append([]string{"-c", `trap '' HUP && exec "$@"`, "sh", program, "--data", t.TempDir()},
		programtest.OnLoopback...)
	s := programtest.Start(t, programtest.Command(t, "sh", args...))
	k := &talker{seat: s.NewTable(t, "glog", 0)[0]}
	must(t, s.Process.Signal(syscall.SIGHUP))
	for range 50 {
		must(t, k.talk(t, s))
	}
}

// A client that closes only its sending half cancels its request, and still reads the answer.
func TestACancelledRequestNeverLooksLikeSuccess(t *testing.T) {
	s := programtest.Serve(t, program, t.TempDir())
	referee := s.NewTable(t, "glog", 0)[0]
	acknowledged := 0
	for i := range 40 {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL, "http://"))
		must(t, err)
		const request = "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n" +
			"Idempotency-Key: %d\r\nContent-Length: %d\r\n\r\n%s"
		fmt.Fprintf(conn, request, referee.Path("/commands"), referee.Token, i, len(say("Hi")), say("Hi"))
		must(t, conn.(*net.TCPConn).CloseWrite())
		answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
		must(t, err)
		if answer.StatusCode == http.StatusOK {
			acknowledged++
		}
		must(t, answer.Body.Close())
		must(t, conn.Close())
	}
	if stored := len(entries(t, s, referee)) - 1; stored != acknowledged {
		t.Errorf("%d commands got 200, and %d are stored", acknowledged, stored)
	}
}

func TestASecondServerOpensTheFirstUntilThatIsKilled(t *testing.T) {
	data := t.TempDir()
	first := programtest.Serve(t, program, data)
	address := strings.Replace(first.URL, "127.0.0.1", "localhost", 1)
	book := filepath.Join(t.TempDir(), "ferry.md")
	must(t, os.WriteFile(book, content.Starter("Ferry"), 0o600))
	serve := append([]string{"serve", "--data", data}, programtest.OnLoopback...)

	out := mustRun(t, "", append(serve, book)...)
	if !strings.Contains(out, "Rollbook is at "+address+"/books/Ferry\n") || !strings.Contains(out, "running already") {
		t.Errorf("the second printed %q", out)
	}
	get(t, first, "/books/Ferry")
	out, err := run(t, "", append(serve, "--public-url", "https://games.example.org")...)
	if err == nil || !strings.Contains(out, "already, without --public-url") {
		t.Errorf("a second with other flags gave %v: %s", err, out)
	}
	if out := mustRun(t, "", "links", "--data", data); !strings.HasPrefix(out, "The host: "+address+"/host/") {
		t.Errorf("links printed %q", out)
	}

	first.Kill()
	if out := mustRun(t, "", "links", "--data", data); strings.Contains(out, address) {
		t.Errorf("links names a server that was killed: %q", out)
	}
	get(t, programtest.Serve(t, program, data), "/")
}
