package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/ui/qr"
	"github.com/rollbook/rollbook/internal/ui/web"
)

func serveCommand() *cobra.Command {
	var l listening
	cmd := &cobra.Command{
		Use:   "serve [BOOK...]",
		Short: "Serve the pages, and open them in a browser",
		Long: "Serve the pages, and open them in a browser. " +
			"Each BOOK is added to the library, and read again whenever it changes. " +
			"If Rollbook is serving the data folder already, that one gets the books and is opened.",
		Example: "rollbook serve mybook.md\n" +
			"rollbook serve --lan\n" +
			"rollbook serve --addr 127.0.0.1:8000 --public-url https://games.example.org",
		RunE: l.serveOrOpen,
	}
	l.flags(cmd)
	cmd.Flags().BoolVar(&l.lan, "lan", false, "let phones on this network join, and print a QR code")
	cmd.Flags().StringVar(&l.publicURL, "public-url", "",
		"the address of a proxy in front, such as https://games.example.org")
	return cmd
}

// serveOrOpen serves the data folder, or opens the server that has it already.
func (l *listening) serveOrOpen(cmd *cobra.Command, books []string) error {
	ctx := cmd.Context()
	var public *url.URL
	dir, err := dataFolder(cmd)
	if err != nil {
		return err
	}
	if l.publicURL != "" {
		public, err = parsePublicURL(l.publicURL)
		if err != nil {
			return err
		}
		l.publicURL = public.String()
	}

	lock, err := store.LockServer(ctx, dir)
	if first, served := errors.AsType[*store.ServedError](err); served {
		if flag := l.unmetFlag(first.ServerInfo); flag != "" {
			const format = "the Rollbook at %s is serving %s already, without %s; " +
				"stop it first, or name another folder with --data"
			return fmt.Errorf(format, first.Own, dir, flag)
		}
		return withStore(cmd, func(s *store.Store) error { return l.openRunning(ctx, s, first.ServerInfo, books) })
	}
	if err != nil {
		return err
	}
	defer lock.Unlock()
	return withStore(cmd, func(s *store.Store) error {
		return l.serve(ctx, lock, &web.Server{Store: s, Library: library.New(s), PublicURL: public}, books)
	})
}

// unmetFlag gives a flag that asks for something which a running server does not do, or "" if there is none.
func (l *listening) unmetFlag(running store.ServerInfo) string {
	switch {
	case l.addr != "" && l.addr != running.Addr && l.addr != running.Listening:
		return "--addr " + l.addr
	case l.publicURL != "" && l.publicURL != running.PublicURL:
		return "--public-url " + l.publicURL
	case l.lan && l.addr == "" && running.Shared == "": // with --addr, it is that which says who can join
		return "--lan"
	}
	return ""
}

// openRunning gives books to a server that is running, and opens a browser there.
func (l *listening) openRunning(ctx context.Context, s *store.Store, running store.ServerInfo, books []string) error {
	path, err := addBookFiles(ctx, library.New(s), books)
	if err != nil {
		return err
	}
	page, err := l.announce(ctx, s, running, path)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "It was running already. Stop it where it was started.")
	l.openBrowser(page)
	return nil
}

// serve runs a server until ctx ends.
func (l *listening) serve(ctx context.Context, lock *store.ServerLock, server *web.Server, books []string) error {
	path, err := addBookFiles(ctx, server.Library, books)
	if err != nil {
		return err
	}
	if err := server.Store.ClearAbandonedLogs(ctx); err != nil {
		return err
	}
	stopBackups := backUpDaily(ctx, server.Store)
	defer stopBackups()
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(150) // under load, the slowest answers are those that meet a collection
	}

	listener, err := l.listen(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	at := realNetwork.locate(ctx, listener.Addr())
	server.Shared = cmp.Or(l.publicURL, at.shared)
	info := store.ServerInfo{
		Own:       at.own,
		Shared:    server.Shared,
		Listening: listener.Addr().String(),
		Addr:      l.addr,
		PublicURL: l.publicURL,
	}
	if err := lock.Publish(info); err != nil {
		return err
	}
	context.AfterFunc(ctx, lock.Withdraw) // whoever starts while this one stops then waits, and takes its place

	page, err := l.announce(ctx, server.Store, info, path)
	if err != nil {
		return err
	}
	if at.others != nil && l.publicURL == "" {
		fmt.Fprintln(stdout(), "If phones cannot connect, start it with --lan --addr and one of these:")
		fmt.Fprintln(stdout(), "  "+strings.Join(at.others, "\n  "))
	}
	return l.openAndServe(ctx, listener, server.Handler(), page)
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

func parsePublicURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || u.Host == "" || u.Path != "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, usage("--public-url takes an address with no path, such as https://games.example.org, not %q", text)
	}
	return u, nil
}

// announce prints a server's addresses, and gives the one that the host should open.
func (l *listening) announce(ctx context.Context, s *store.Store, info store.ServerInfo, path string) (string, error) {
	out := stdout()
	fmt.Fprintf(out, "Rollbook is at %s\n", info.Own+path)
	if info.Shared == "" {
		return info.Own + path, nil
	}
	secret, err := s.NewHostToken(ctx)
	if err != nil {
		return "", err
	}
	hostLink := info.Shared + "/host/" + secret
	fmt.Fprintf(out, "Others join at %s\n", info.Shared)
	if l.lan {
		fmt.Fprintf(out, "\n%s\n", qr.Text(info.Shared))
	}
	fmt.Fprintf(out, "The host link, for you alone: %s\n", hostLink)
	if info.PublicURL != "" || info.Shared == info.Own {
		return hostLink, nil // the host cannot be known by coming as localhost
	}
	return info.Own + path, nil
}
