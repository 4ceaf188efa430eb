package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/token"
)

func linksCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use: "links", Short: "Issue a new host link, and a one-time link to each table's referee seat", Args: cobra.NoArgs,
		Example: "rollbook links\nrollbook links --public-url https://games.example.org",
		RunE: func(cmd *cobra.Command, _ []string) error {
			public, err := parsePublicURL(address)
			if err != nil {
				return err
			}
			if dir, _ := dataFolder(cmd); !exists(filepath.Join(dir, store.FileName)) {
				fmt.Fprintf(os.Stderr, "No server has used %s yet. If yours has another data folder, name it with --data.\n", dir)
			}
			return withStore(cmd, func(s *store.Store) error {
				ctx, base := cmd.Context(), public.String()
				host, err := s.NewHostToken(ctx)
				if err != nil {
					return err
				}
				tables, err := s.Tables(ctx)
				if err != nil {
					return err
				}
				text, links := fmt.Sprintf("The host: %s/host/%s", base, host), []map[string]string{}
				for _, t := range tables {
					once := token.New()
					if err := s.AddGrant(ctx, table.Grant{Hash: token.Hash(once), Table: t.ID, Seat: table.RefereeSeat, Once: true}); err != nil {
						return err
					}
					link := base + "/rejoin/" + once
					text, links = fmt.Sprintf("%s\n%s: %s", text, t.Title(), link), append(links, map[string]string{"id": t.ID, "name": t.Name, "referee": link})
				}
				return report(cmd, map[string]any{"host": base + "/host/" + host, "tables": links}, func() string { return text })
			})
		},
	}
	cmd.Flags().StringVar(&address, "public-url", "http://localhost:"+defaultPort, "the server's address")
	return withJSON(cmd)
}
