package store

import (
	"context"
	"errors"
	"testing"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// longTable gives the commit that imports a table with a log of some length.
func longTable(length int) table.Commit {
	c := table.Commit{Record: table.Record{ID: "long", Name: "Long", Seq: length}, Stack: &table.Stack{}}
	for seq := 1; seq <= length; seq++ {
		c.Entries = append(c.Entries, table.Entry{Seq: seq})
	}
	return c
}

// countEntries counts through the writer's connection, and so waits its turn as a write does.
func countEntries(t *testing.T, s *Store) (count int) {
	t.Helper()
	must(t, s.writer.QueryRowContext(t.Context(), `SELECT count(*) FROM entries`).Scan(&count))
	return count
}

// writeDuring runs some work, and calls midway if another writer gets a turn while only part of a log is stored.
func writeDuring(t *testing.T, s *Store, length int, work func() error, midway func()) error {
	t.Helper()
	done := make(chan error, 1)
	go func() { done <- work() }()
	for len(done) == 0 {
		if count := countEntries(t, s); count > 0 && count < length {
			midway()
			return <-done
		}
	}
	t.Fatal("no other writer had a turn")
	return nil
}

func checkNoTable(t *testing.T, s *Store) {
	t.Helper()
	listed, err := s.Tables(t.Context())
	must(t, err)
	if _, _, err := s.Table(t.Context(), "long"); listed != nil || !errors.Is(err, ErrNotFound) {
		t.Errorf("the list is %v, and opening the table gives %v", listed, err)
	}
}

func TestOthersWriteWhileALongLogIsImportedOrDeleted(t *testing.T) {
	const length = 30 * batchEntries
	s := open(t, t.TempDir())
	importIt := func() error { return s.Commit(t.Context(), longTable(length)) }
	must(t, writeDuring(t, s, length, importIt, func() { checkNoTable(t, s) }))
	record, _, err := s.Table(t.Context(), "long")
	must(t, err)
	if count := countEntries(t, s); record.Seq != length || count != length {
		t.Errorf("the table is at %d with %d entries, want %d", record.Seq, count, length)
	}

	deleteIt := func() error { return s.DeleteTable(t.Context(), "long") }
	must(t, writeDuring(t, s, length, deleteIt, func() { checkNoTable(t, s) }))
	if count := countEntries(t, s); count != 0 {
		t.Errorf("%d entries are left", count)
	}
}

func TestAnInterruptedImportLeavesNothing(t *testing.T) {
	const length = 30 * batchEntries
	s := open(t, t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if writeDuring(t, s, length, func() error { return s.Commit(ctx, longTable(length)) }, cancel) == nil {
		t.Fatal("a cancelled import succeeded")
	}
	checkNoTable(t, s)
	if count := countEntries(t, s); count != 0 {
		t.Errorf("%d entries are left after a cancel", count)
	}

	must(t, s.addLog(t.Context(), longTable(batchEntries+1))) // as a kill leaves it
	whole := longTable(3)
	whole.ID = "whole"
	must(t, s.Commit(t.Context(), whole))
	must(t, s.ClearAbandonedLogs(t.Context()))
	if count := countEntries(t, s); count != 3 {
		t.Errorf("%d entries are left after a kill, want the other table's 3", count)
	}
}
