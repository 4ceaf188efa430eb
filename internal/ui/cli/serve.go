package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/ui/qr"
	"github.com/rollbook/rollbook/internal/ui/web"
)

const defaultPort = "7420"

// listening holds the flags that say where a server listens, and how it is reached.
type listening struct {
	addr, publicURL string
	lan, noOpen     bool
}

func serveCommand() *cobra.Command {
	var l listening
	cmd := &cobra.Command{
		Use:   "serve [BOOK...]",
		Short: "Serve the pages, and open them in a browser",
		Long: "Serve the pages, and open them in a browser. " +
			"Each BOOK is added to the library, and read again whenever it changes.",
		Example: "rollbook serve mybook.md\n" +
			"rollbook serve --lan\n" +
			"rollbook serve --addr 127.0.0.1:8000 --public-url https://games.example.org",
		RunE: func(cmd *cobra.Command, books []string) error {
			return withStore(cmd, func(s *store.Store) error {
				server := &web.Server{Store: s, Library: library.New(s)}
				path, err := addBookFiles(cmd.Context(), server.Library, books)
				if err != nil {
					return err
				}
				stopBackups := backUpDaily(cmd.Context(), s)
				defer stopBackups()
				return l.serve(cmd.Context(), server, path)
			})
		},
	}
	l.flags(cmd)
	cmd.Flags().BoolVar(&l.lan, "lan", false, "let phones on this network join, and print a QR code")
	cmd.Flags().StringVar(&l.publicURL, "public-url", "",
		"the address of a proxy in front, such as https://games.example.org")
	return cmd
}

// addBookFiles adds books to the library, and reports the faults of them all. It gives the path of the page to open:
// the book's own if there is just one, and otherwise the library's.
func addBookFiles(ctx context.Context, books *library.Library, files []string) (path string, err error) {
	path = "/"
	var faults []error
	for _, file := range files {
		id, err := books.AddFile(ctx, file)
		if err != nil {
			faults = append(faults, err)
		} else if len(files) == 1 {
			path = "/books/" + url.PathEscape(id)
		}
	}
	return path, errors.Join(faults...)
}

// flags adds the flags that every command with a server has.
func (l *listening) flags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&l.addr, "addr", "", "listen on `HOST:PORT` (default 127.0.0.1:"+defaultPort+")")
	cmd.Flags().BoolVar(&l.noOpen, "no-open", false, "do not open a browser")
}

func (l *listening) listen(ctx context.Context) (net.Listener, error) {
	var config net.ListenConfig
	if l.addr != "" {
		return config.Listen(ctx, "tcp", l.addr)
	}
	host := "127.0.0.1"
	if l.lan {
		host = ""
	}
	if listener, err := config.Listen(ctx, "tcp", net.JoinHostPort(host, defaultPort)); err == nil {
		return listener, nil
	}
	return config.Listen(ctx, "tcp", net.JoinHostPort(host, "0")) // the usual port is taken
}

// serve runs a server until ctx ends, and opens a browser at path.
func (l *listening) serve(ctx context.Context, server *web.Server, path string) error {
	if l.publicURL != "" {
		public, err := parsePublicURL(l.publicURL)
		if err != nil {
			return err
		}
		server.PublicURL = public
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(150) // under load, the slowest answers are those that meet a collection
	}
	return l.run(ctx, server.Handler(), func(own, shared string) (string, error) {
		server.Shared = shared
		if server.PublicURL != nil {
			server.Shared = server.PublicURL.String()
		}
		return l.announce(ctx, server, own, path)
	})
}

func parsePublicURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || u.Host == "" || u.Path != "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, usage("--public-url takes an address with no path, such as https://games.example.org, not %q", text)
	}
	return u, nil
}

// An announcer prints where a server is, and gives the page to open. It takes what [addresses] gives.
type announcer func(own, shared string) (page string, err error)

// run listens, announces where, opens a browser, and serves until ctx ends.
func (l *listening) run(ctx context.Context, handler http.Handler, announce announcer) error {
	listener, err := l.listen(ctx)
	if err != nil {
		return fmt.Errorf("cannot listen: %w", err)
	}
	defer listener.Close()
	start, err := announce(addresses(listener.Addr()))
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Press Ctrl-C to stop.")
	if !l.noOpen {
		openBrowser(start)
	}
	return serveUntilDone(ctx, listener, handler)
}

// serveUntilDone serves until ctx ends, and then gives the requests under way a second to finish.
func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler) error {
	httpServer := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      5 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		return httpServer.Close()
	}
	return nil
}

// addresses gives a server's address for this machine, and the one for everyone else, or "" if they cannot reach it.
func addresses(addr net.Addr) (own, shared string) {
	host, port, _ := net.SplitHostPort(addr.String())
	ip := net.ParseIP(host)
	switch {
	case ip.IsUnspecified():
		return "http://localhost:" + port, "http://" + net.JoinHostPort(networkAddress(), port)
	case host == "127.0.0.1":
		return "http://localhost:" + port, ""
	case ip.IsLoopback():
		return "http://" + addr.String(), ""
	}
	return "http://" + addr.String(), "http://" + addr.String()
}

// announce prints the server's addresses, and gives the one that the host should open.
func (l *listening) announce(ctx context.Context, server *web.Server, own, path string) (string, error) {
	out := stdout()
	fmt.Fprintf(out, "Rollbook is at %s\n", own+path)
	if server.Shared == "" {
		return own + path, nil
	}
	secret, err := server.Store.NewHostToken(ctx)
	if err != nil {
		return "", err
	}
	hostLink := server.Shared + "/host/" + secret
	fmt.Fprintf(out, "Others join at %s\n", server.Shared)
	if l.lan {
		fmt.Fprintf(out, "\n%s\n", qr.Text(server.Shared))
	}
	fmt.Fprintf(out, "The host link, for you alone: %s\n", hostLink)
	if server.PublicURL != nil || server.Shared == own {
		return hostLink, nil // the host cannot be known by coming as localhost
	}
	return own + path, nil
}

// networkAddress gives this machine's address on the home network. That usually starts with 192.168, and those that
// start with 172 are usually virtual.
func networkAddress() string {
	best := "localhost"
	addrs, _ := net.InterfaceAddrs()
	for _, addr := range addrs {
		network, ok := addr.(*net.IPNet)
		if !ok || network.IP.To4() == nil || !network.IP.IsGlobalUnicast() {
			continue
		}
		found := network.IP.String()
		if best == "localhost" || strings.HasPrefix(best, "172.") || strings.HasPrefix(found, "192.168.") {
			best = found
		}
	}
	return best
}

// openBrowser does what it can: the address has been printed as well.
func openBrowser(address string) {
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
	go func() { _ = browser.Run() }()
}
