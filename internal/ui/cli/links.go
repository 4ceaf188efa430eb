package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/token"
)

func linksCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:     "links",
		Short:   "Issue a new host link, and a one-time link to each table's referee seat",
		Example: "rollbook links\nrollbook links --public-url https://games.example.org",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := dataFolder(cmd)
			if err != nil {
				return err
			}
			if address == "" {
				address = serverAddress(dir)
			}
			public, err := parsePublicURL(address)
			if err != nil {
				return err
			}
			if !exists(filepath.Join(dir, store.FileName)) {
				const format = "No server has used %s yet. If yours has another data folder, name it with --data.\n"
				fmt.Fprintf(os.Stderr, format, dir)
			}
			return withStore(cmd, func(s *store.Store) error {
				links, err := issueLinks(cmd.Context(), s, public.String())
				if err != nil {
					return err
				}
				return report(cmd, links, links.text)
			})
		},
	}
	cmd.Flags().StringVar(&address, "public-url", "", "the server's address (default that of the one which is running)")
	return withJSON(cmd)
}

// serverAddress gives the address that other people have for a data folder's server. If none is running, it says so and
// gives the usual one.
func serverAddress(dir string) string {
	if server, running := store.RunningServer(dir); running {
		return cmp.Or(server.Shared, server.Own)
	}
	const note = "Rollbook is not running, so these links have its usual address. --public-url names another."
	fmt.Fprintln(os.Stderr, note)
	return "http://localhost:" + defaultPort
}

// issuedLinks is the result of the links command.
type issuedLinks struct {
	Host   string        `json:"host"`
	Tables []refereeLink `json:"tables"`
}

type refereeLink struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Referee string `json:"referee"`
	title   string // the name, numbered if another table has it too
}

// issueLinks stores new secrets, and gives their links on the server at base.
func issueLinks(ctx context.Context, s *store.Store, base string) (issuedLinks, error) {
	hostToken, err := s.NewHostToken(ctx)
	if err != nil {
		return issuedLinks{}, err
	}
	tables, err := s.Tables(ctx)
	if err != nil {
		return issuedLinks{}, err
	}
	links := issuedLinks{Host: base + "/host/" + hostToken, Tables: []refereeLink{}}
	for _, t := range tables {
		secret := token.New()
		grant := table.Grant{Hash: token.Hash(secret), Table: t.ID, Seat: table.RefereeSeat, Once: true}
		if err := s.AddGrant(ctx, grant); err != nil {
			return issuedLinks{}, err
		}
		link := refereeLink{ID: t.ID, Name: t.Name, Referee: base + "/rejoin/" + secret, title: t.Title()}
		links.Tables = append(links.Tables, link)
	}
	return links, nil
}

func (l issuedLinks) text() string {
	lines := []string{"The host: " + l.Host}
	for _, t := range l.Tables {
		lines = append(lines, t.title+": "+t.Referee)
	}
	return strings.Join(lines, "\n")
}
