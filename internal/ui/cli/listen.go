package cli

// What every command with a server does: listen, open a browser, and stop.

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"github.com/spf13/cobra"
)

const defaultPort = "7420"

// listening holds the flags that say where a server listens, and how it is reached.
type listening struct {
	addr, publicURL string
	lan, noOpen     bool
}

// flags adds the flags that every command with a server has.
func (l *listening) flags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&l.addr, "addr", "", "listen on `HOST:PORT` (default 127.0.0.1:"+defaultPort+")")
	cmd.Flags().BoolVar(&l.noOpen, "no-open", false, "do not open a browser")
}

func (l *listening) listen(ctx context.Context) (net.Listener, error) {
	if l.addr != "" {
		return listenOn(ctx, l.addr)
	}
	host := "127.0.0.1"
	if l.lan {
		host = ""
	}
	if listener, err := listenOn(ctx, net.JoinHostPort(host, defaultPort)); err == nil {
		return listener, nil
	}
	return listenOn(ctx, net.JoinHostPort(host, "0")) // the usual port is taken
}

func listenOn(ctx context.Context, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err == nil {
		return listener, nil
	}
	if refused, ok := errors.AsType[*os.SyscallError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w; name another address with --addr", addr, refused.Err)
	}
	const format = "cannot listen on %q; --addr takes this machine's address and a port, such as 127.0.0.1:%s"
	return nil, fmt.Errorf(format, addr, defaultPort)
}

// An announcer prints where a server is, and gives the page to open.
type announcer func(own, shared string) (page string, err error)

// run listens, announces where, opens a browser, and serves until ctx ends.
func (l *listening) run(ctx context.Context, handler http.Handler, announce announcer) error {
	listener, err := l.listen(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	at := realNetwork.locate(ctx, listener.Addr())
	page, err := announce(at.own, at.shared)
	if err != nil {
		return err
	}
	return l.openAndServe(ctx, listener, handler, page)
}

func (l *listening) openAndServe(ctx context.Context, listener net.Listener, handler http.Handler, page string) error {
	fmt.Fprintln(os.Stderr, "Press Ctrl-C to stop.")
	l.openBrowser(page)
	return serveUntilDone(ctx, listener, handler)
}

// How long a server that is stopping waits: for answers, and then for the work of the requests that it has cut off.
const (
	answerGrace = time.Second
	workGrace   = 10 * time.Second
)

// serveUntilDone serves until ctx ends, and then stops in three steps:
//
//  1. It takes no new request, and lets those under way finish. They are not cancelled, so their answers are true.
//  2. It closes the connections that remain, such as streams. That cancels their requests, when no answer can be sent.
//  3. It waits for their handlers to return, so that nothing is using the database when that is closed.
func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler) error {
	var connections sync.WaitGroup
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      5 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				connections.Add(1)
			case http.StateClosed: // which comes after its handler has returned
				connections.Done()
			}
		},
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerGrace)
	defer cancel()
	_ = server.Shutdown(grace) // it fails if any connection remains
	_ = server.Close()

	ended := make(chan struct{})
	go func() {
		connections.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(workGrace):
	}
	return nil
}

// openBrowser does what it can, unless it was asked not to: the address has been printed as well.
func (l *listening) openBrowser(address string) {
	if l.noOpen {
		return
	}
	var command []string
	switch runtime.GOOS {
	case "darwin":
		command = []string{"open", address}
	case "windows":
		command = []string{"rundll32", "url.dll,FileProtocolHandler", address}
	default:
		command = []string{"xdg-open", address}
	}
	//nolint:gosec,noctx // our own address, in a browser that outlives us
	browser := exec.Command(command[0], command[1:]...)
	if browser.Start() == nil { // before this returns, since the program may end at once
		go func() { _ = browser.Wait() }()
	}
}
