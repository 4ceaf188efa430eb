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

// A listening is where and how a server is reached.
type listening struct {
	addr, publicURL string
	lan, noOpen     bool
}

func serveCommand() *cobra.Command {
	var l listening
	cmd := &cobra.Command{
		Use:     "serve [BOOK...]",
		Short:   "Serve the pages, and open them in a browser",
		Long:    "Serve the pages, and open them in a browser. Each BOOK is added to the library, and read again whenever it changes.",
		Example: "rollbook serve mybook.md\nrollbook serve --lan\nrollbook serve --addr 127.0.0.1:8000 --public-url https://games.example.org",
		RunE: func(cmd *cobra.Command, books []string) error {
			return withStore(cmd, func(s *store.Store) error {
				server, path := &web.Server{Store: s, Library: library.New(s)}, "/"
				var faults []error
				for _, file := range books {
					id, err := server.Library.AddFile(cmd.Context(), file)
					if faults = append(faults, err); len(books) == 1 {
						path = "/books/" + url.PathEscape(id)
					}
				}
				if err := errors.Join(faults...); err != nil {
					return err
				}
				defer backUpDaily(cmd.Context(), s)()
				return l.serve(cmd.Context(), server, path)
			})
		},
	}
	l.flags(cmd)
	cmd.Flags().BoolVar(&l.lan, "lan", false, "let phones on this network join, and print a QR code")
	cmd.Flags().StringVar(&l.publicURL, "public-url", "", "the address of a proxy in front, such as https://games.example.org")
	return cmd
}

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
func (l *listening) serve(ctx context.Context, server *web.Server, path string) (err error) {
	if l.publicURL != "" {
		if server.PublicURL, err = parsePublicURL(l.publicURL); err != nil {
			return err
		}
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(150) // under load, the slowest answers are those that meet a collection
	}
	return l.run(ctx, server.Handler(), func(own, shared string) (string, error) { return l.announce(ctx, server, own+path, own, shared) })
}

func parsePublicURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || u.Host == "" || u.Path != "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, usage("--public-url takes an address with no path, such as https://games.example.org, not %q", text)
	}
	return u, nil
}

// run serves until ctx ends. announce hears this machine's address for the server and everyone else's, if they have
// one, and gives the page to open.
func (l *listening) run(ctx context.Context, handler http.Handler, announce func(own, shared string) (string, error)) error {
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
	httpServer := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute, WriteTimeout: 5 * time.Minute, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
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

func addresses(addr net.Addr) (own, shared string) {
	host, port, _ := net.SplitHostPort(addr.String())
	switch ip := net.ParseIP(host); {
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
func (l *listening) announce(ctx context.Context, server *web.Server, start, own, shared string) (string, error) {
	if server.Shared = shared; server.PublicURL != nil {
		server.Shared = server.PublicURL.String()
	}
	out := stdout()
	fmt.Fprintf(out, "Rollbook is at %s\n", start)
	if server.Shared != "" {
		secret, err := server.Store.NewHostToken(ctx)
		if err != nil {
			return "", err
		}
		if server.PublicURL != nil || server.Shared == own {
			start = server.Shared + "/host/" + secret
		}
		fmt.Fprintf(out, "Others join at %s\n", server.Shared)
		if l.lan {
			fmt.Fprintf(out, "\n%s\n", qr.Text(server.Shared))
		}
		fmt.Fprintf(out, "The host link, for you alone: %s/host/%s\n", server.Shared, secret)
	}
	return start, nil
}

// networkAddress gives this machine's address on the home network. Those that start with 172 are usually virtual.
func networkAddress() string {
	best := "localhost"
	addrs, _ := net.InterfaceAddrs()
	for _, addr := range addrs {
		if network, ok := addr.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			if found := network.IP.String(); best == "localhost" || strings.HasPrefix(best, "172.") || strings.HasPrefix(found, "192.168.") {
				best = found
			}
		}
	}
	return best
}

// openBrowser does what it can: the address has been printed as well.
func openBrowser(address string) {
	command := map[string][]string{"darwin": {"open"}, "windows": {"rundll32", "url.dll,FileProtocolHandler"}}[runtime.GOOS]
	if command == nil {
		command = []string{"xdg-open"}
	}
	go func() { _ = exec.Command(command[0], append(command[1:], address)...).Run() }() //nolint:gosec,noctx // our own address, in a browser that outlives us
}
