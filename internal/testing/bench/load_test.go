package bench

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/testing/programtest"
)

func build(b *testing.B) string {
	b.Helper()
	program, err := programtest.Build(b.TempDir())
	must(b, err)
	return program
}

const (
	screens = 5               // at each table
	period  = 5 * time.Second // between a table's actions
	rounds  = 4
)

// actions holds what one player of each table does in each round. WHO stands for that player's character.
var actions = [rounds]string{
	`{"type":"roll","expr":"2d6+1"}`,
	`{"type":"hp","who":WHO,"change":-1}`,
	`{"type":"check","who":WHO,"stat":"Dexterity"}`,
	`{"type":"arrange","who":WHO,"from":2,"slot":1}`,
}

// A liveTable has a referee and four players with characters, each at a screen.
type liveTable struct {
	seats      []programtest.Seat
	characters []string                 // the players'
	first      int                      // the entry of the first round
	due        [rounds]atomic.Int64     // when each round's action was due to be sent
	seen       [screens][rounds]float64 // ms from then until each screen had it
}

func newLiveTable(b *testing.B, s *programtest.Server) *liveTable {
	t := &liveTable{seats: s.NewTable(b, "glog", screens-1)}
	for _, seat := range t.seats[1:] {
		seq, err := s.Do(b.Context(), seat, "", `{"type":"create"}`)
		must(b, err)
		t.characters = append(t.characters, fmt.Sprint(seq*1000))
		t.first = seq + 1
	}
	return t
}

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

// watch is one screen. If it draws, it fetches its page after each event, as table.js does.
func (t *liveTable) watch(ctx context.Context, s *programtest.Server, screen int, draws bool, ready func()) {
	seat := t.seats[screen]
	page := fmt.Sprintf("/tables/%s/%d", seat.ID, seat.No)
	draw := func() error {
		if !draws {
			return nil
		}
		answer, err := s.Open(ctx, http.MethodGet, page, "", seat.Header()...)
		if err != nil {
			return err
		}
		defer answer.Body.Close()
		_, err = io.Copy(io.Discard, answer.Body)
		return err
	}
	stream, err := s.Open(ctx, http.MethodGet, page+"/events", "", seat.Header()...)
	if err == nil {
		defer stream.Body.Close()
		err = draw() // a screen has its page before it listens
	}
	ready()
	if err != nil {
		return
	}
	lines := bufio.NewScanner(stream.Body)
	for lines.Scan() {
		seq, err := strconv.Atoi(strings.TrimPrefix(lines.Text(), "id: "))
		if err != nil {
			continue // another line of the event
		}
		if err := draw(); err != nil {
			continue
		}
		round := seq - t.first
		t.seen[screen][round] = millisecondsSince(time.Unix(0, t.due[round].Load()))
		if round == rounds-1 {
			return
		}
	}
}

// act sends one action each period, from start on.
func (t *liveTable) act(ctx context.Context, s *programtest.Server, start time.Time) {
	for round := range rounds {
		due := start.Add(period * time.Duration(round))
		t.due[round].Store(due.UnixNano())
		time.Sleep(time.Until(due))
		action := strings.Replace(actions[round], "WHO", t.characters[round], 1)
		_, _ = s.Do(ctx, t.seats[1+round], fmt.Sprint(t.first), action) // a failure shows as an action never seen
	}
}

// slowest gives the ms until the last screen had a round's action.
func (t *liveTable) slowest(round int) float64 {
	const neverSeen = 1e6
	slowest := 0.0
	for screen := range screens {
		slowest = max(slowest, cmp.Or(t.seen[screen][round], neverSeen))
	}
	return slowest
}

// BenchmarkLoad takes another number of tables from TABLES, to find where a machine saturates.
func BenchmarkLoad(b *testing.B) {
	count, err := strconv.Atoi(cmp.Or(os.Getenv("TABLES"), "1000"))
	must(b, err)
	s := programtest.Serve(b, build(b), b.TempDir())
	tables := make([]*liveTable, count)
	for i := range tables {
		tables[i] = newLiveTable(b, s)
	}
	b.Run("events", func(b *testing.B) { load(b, s, tables, false) })
	b.Run("pages", func(b *testing.B) { load(b, s, tables, true) })
}

// playRounds connects every screen, and then plays at all tables, with their actions spread evenly over each period.
func playRounds(ctx context.Context, s *programtest.Server, tables []*liveTable, draws bool) {
	ctx, cancel := context.WithTimeout(ctx, (rounds+6)*period)
	defer cancel()
	var ready, done sync.WaitGroup
	for _, t := range tables {
		for screen := range screens {
			ready.Add(1)
			done.Go(func() { t.watch(ctx, s, screen, draws, ready.Done) })
		}
		ready.Wait()
	}
	start := time.Now()
	for i, t := range tables {
		offset := period * time.Duration(i) / time.Duration(len(tables))
		done.Go(func() { t.act(ctx, s, start.Add(offset)) })
	}
	done.Wait()
}

func load(b *testing.B, s *programtest.Server, tables []*liveTable, draws bool) {
	for b.Loop() {
		playRounds(b.Context(), s, tables, draws)
	}
	var delays []float64
	for _, t := range tables {
		for round := range rounds {
			delays = append(delays, t.slowest(round))
		}
		t.first += rounds
		t.seen = [screens][rounds]float64{}
	}
	slices.Sort(delays)
	median := delays[len(delays)/2]
	p99 := delays[len(delays)*99/100]
	memory := peakMB(s.Process.Pid)
	b.Logf("%d tables: median %.1f ms, 99th percentile %.1f ms, %d MB", len(tables), median, p99, memory)
	if p99 > 100 {
		b.Error("the target for the 99th percentile is 100 ms")
	}
	if memory > 1000 {
		b.Error("the target for memory is 1 GB")
	}
}

// peakMB gives the most memory that a process has held, or 0 on any system but Linux.
func peakMB(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status)
	if match == nil {
		return 0
	}
	kilobytes, _ := strconv.Atoi(string(match[1]))
	return kilobytes / 1024
}

// importLengthened imports a table whose second entry is repeated until the log has the given length.
func importLengthened(b *testing.B, s *programtest.Server, file table.Export, length int) programtest.Seat {
	file.Entries = slices.Clone(file.Entries)
	for file.Seq < length {
		file.Seq++
		entry := file.Entries[1]
		entry.Seq = file.Seq
		file.Entries = append(file.Entries, entry)
	}
	text, err := json.Marshal(file)
	must(b, err)
	referee := programtest.Seat{No: 1}
	s.Call(b, &referee, http.MethodPost, "/api/v1/tables/import", string(text))
	return referee
}

// timeToOpen gives the ms that a referee waits for a table's page.
func timeToOpen(b *testing.B, s *programtest.Server, referee programtest.Seat) float64 {
	start := time.Now()
	_, err := s.Send(b.Context(), http.MethodGet, "/tables/"+referee.ID+"/1", "", referee.Header()...)
	must(b, err)
	return millisecondsSince(start)
}

// Each run is the first request for a table's page after the server starts.
func BenchmarkOpenALongTable(b *testing.B) {
	program := build(b)
	data := b.TempDir()
	s := programtest.Serve(b, program, data)
	referee := s.NewTable(b, "glog", 0)[0]
	_, err := s.Do(b.Context(), referee, "", `{"type":"roll","expr":"2d6"}`)
	must(b, err)
	var file table.Export
	s.Call(b, &file, http.MethodGet, referee.Path("/export"), "", referee.Header()...)
	shortTable := importLengthened(b, s, file, 100)
	longTable := importLengthened(b, s, file, 100_000)

	var shortTimes, longTimes []float64
	for b.Loop() {
		for range 9 {
			s.Kill()
			s = programtest.Serve(b, program, data)
			timeToOpen(b, s, referee) // the first page parses the templates
			shortTimes = append(shortTimes, timeToOpen(b, s, shortTable))
			longTimes = append(longTimes, timeToOpen(b, s, longTable))
		}
	}
	short := slices.Min(shortTimes)
	long := slices.Min(longTimes)
	b.Logf("100 entries open in %.1f ms, and 100,000 in %.1f ms", short, long)
	if long > 1.5*short {
		b.Error("the long table is slower")
	}
}
