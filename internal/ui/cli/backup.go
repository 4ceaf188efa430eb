package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/store"
)

func backupCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy every save, table and book to one file",
		Long: "Copy every save, table and book to one file. The server can go on running. " +
			"The file holds every table's secrets.",
		Example: "rollbook backup friday.db",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file := args[0]
			dir, err := dataFolder(cmd)
			if err != nil {
				return err
			}
			if err := checkBackupFile(dir, file, force); err != nil {
				return err
			}
			return withStore(cmd, func(s *store.Store) error {
				if err := s.Backup(cmd.Context(), file); err != nil {
					return err
				}
				return report(cmd, map[string]string{"backup": file}, func() string { return "Backed up to " + file })
			})
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace the file if it is there")
	return withJSON(cmd)
}

// checkBackupFile gives an error unless the data folder has a database, and its backup may be written to the file.
func checkBackupFile(dir, file string, force bool) error {
	database, err := os.Stat(filepath.Join(dir, store.FileName))
	if err != nil {
		return fmt.Errorf("there is nothing to back up in %s; name the data folder with --data", dir)
	}
	existing, _ := os.Stat(file)
	switch {
	case os.SameFile(database, existing):
		return fmt.Errorf("%s is the database itself; choose another name", file)
	case existing != nil && existing.IsDir():
		return fmt.Errorf("%s is a folder; name a file, such as %s", file, filepath.Join(file, "friday.db"))
	case existing != nil && !force:
		return fmt.Errorf("%s is there already; choose another name, or add --force to replace it", file)
	}
	return nil
}

func restoreCommand() *cobra.Command {
	return withJSON(&cobra.Command{
		Use:   "restore FILE",
		Short: "Bring a backup back",
		Long: "Bring a backup back, in place of everything in the data folder. Stop the server first. " +
			"What was there is kept among the backups.",
		Example: "rollbook restore friday.db",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := dataFolder(cmd)
			if err != nil {
				return err
			}
			kept, err := store.Restore(cmd.Context(), dir, args[0])
			if err != nil {
				return err
			}
			return report(cmd, map[string]string{"restored": args[0], "previous": kept}, func() string {
				if kept == "" {
					return "Restored " + args[0]
				}
				return fmt.Sprintf("Restored %s\nWhat was there before is in %s", args[0], kept)
			})
		},
	})
}

// backUpDaily makes today's backup, and each later day's until the function that it gives is called.
func backUpDaily(ctx context.Context, s *store.Store) (stop func()) {
	try := func() {
		if err := s.BackUpDaily(context.WithoutCancel(ctx), time.Now()); err != nil {
			fmt.Fprintln(os.Stderr, "Today's backup failed:", err)
		}
	}
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			try()
			select {
			case <-time.After(time.Hour):
			case <-stopped:
				try() // on a first evening there is nothing to keep until the end
				return
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}
