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
	. "github.com/rollbook/rollbook/internal/testing/programtest" //nolint:revive // the benchmarks speak in its nouns
)

func build(b *testing.B) string {
	b.Helper()
	program, err := Build(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	return program
}

const (
	screens = 5
	period  = 5 * time.Second
	rounds  = 4
)

var actions = [rounds]string{
	`{"type":"roll","expr":"2d6+1"}`, `{"type":"hp","who":WHO,"change":-1}`, `{"type":"check","who":WHO,"stat":"Dexterity"}`, `{"type":"arrange","who":WHO,"from":2,"slot":1}`,
}

// A liveTable has a referee and four players with characters, each at a screen.
type liveTable struct {
	seats      []Seat
	characters []string                 // the players'
	first      int                      // the entry of the first round
	due        [rounds]atomic.Int64     // when each round's action was due to be sent
	seen       [screens][rounds]float64 // ms from then until each screen had it
}

// watch is one screen. If it draws, it fetches its page after each event, as table.js does.
func (t *liveTable) watch(ctx context.Context, s *Server, screen int, draws bool, ready func()) {
	seat := t.seats[screen]
	page := fmt.Sprintf("/tables/%s/%d", seat.ID, seat.No)
	draw := func() error {
		answer, err := s.Open(ctx, http.MethodGet, page, "", seat.Header()...)
		if err == nil {
			defer answer.Body.Close()
			_, err = io.Copy(io.Discard, answer.Body)
		}
		return err
	}
	stream, err := s.Open(ctx, http.MethodGet, page+"/events", "", seat.Header()...)
	if draws && err == nil { // a screen has its page before it listens
		err = draw()
	}
	if ready(); err != nil {
		return
	}
	defer stream.Body.Close()
	for lines := bufio.NewScanner(stream.Body); lines.Scan(); {
		seq, err := strconv.Atoi(strings.TrimPrefix(lines.Text(), "id: "))
		if err == nil && draws {
			err = draw()
		}
		if round := seq - t.first; err == nil {
			if t.seen[screen][round] = time.Since(time.Unix(0, t.due[round].Load())).Seconds() * 1000; round == rounds-1 {
				return
			}
		}
	}
}

// BenchmarkLoad takes another number of tables from TABLES, to find where a machine saturates.
func BenchmarkLoad(b *testing.B) {
	count, _ := strconv.Atoi(cmp.Or(os.Getenv("TABLES"), "1000"))
	s, tables := Serve(b, build(b), b.TempDir()), make([]*liveTable, count)
	for i := range tables {
		tables[i] = &liveTable{seats: s.NewTable(b, "glog", screens-1)}
		for _, seat := range tables[i].seats[1:] {
			seq, _ := s.Do(b.Context(), seat, "", `{"type":"create"}`)
			tables[i].first, tables[i].characters = seq+1, append(tables[i].characters, fmt.Sprint(seq*1000))
		}
	}
	b.Run("events", func(b *testing.B) { load(b, s, tables, false) })
	b.Run("pages", func(b *testing.B) { load(b, s, tables, true) })
}

func load(b *testing.B, s *Server, tables []*liveTable, draws bool) {
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), (rounds+6)*period)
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
			done.Go(func() {
				for round := range rounds {
					due := start.Add(period*time.Duration(round) + period*time.Duration(i)/time.Duration(len(tables)))
					t.due[round].Store(due.UnixNano())
					time.Sleep(time.Until(due))
					_, _ = s.Do(ctx, t.seats[1+round], fmt.Sprint(t.first), strings.Replace(actions[round], "WHO", t.characters[round], 1)) // a failure shows as a screen that waits for ever
				}
			})
		}
		done.Wait()
		cancel()
	}
	var delays []float64
	for _, t := range tables {
		for round := range rounds {
			slowest := 0.0
			for screen := range screens {
				slowest = max(slowest, cmp.Or(t.seen[screen][round], 1e6))
			}
			delays = append(delays, slowest)
		}
		t.first, t.seen = t.first+rounds, [screens][rounds]float64{}
	}
	slices.Sort(delays)
	p99, memory := delays[len(delays)*99/100], peakMB(s.Process.Pid)
	b.Logf("%d tables: median %.1f ms, 99th percentile %.1f ms, %d MB", len(tables), delays[len(delays)/2], p99, memory)
	if p99 > 100 || memory > 1000 {
		b.Error("the targets are 100 ms and 1 GB")
	}
}

// peakMB gives 0 on any system but Linux.
func peakMB(pid int) (mb int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if m := regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status); m != nil {
		mb, _ = strconv.Atoi(string(m[1]))
	}
	return mb / 1024
}

// Each run is the first request for a table's page after the server starts.
func BenchmarkOpenALongTable(b *testing.B) {
	program, data := build(b), b.TempDir()
	s := Serve(b, program, data)
	referee := s.NewTable(b, "glog", 0)[0]
	_, _ = s.Do(b.Context(), referee, "", `{"type":"roll","expr":"2d6"}`)
	var file table.Export
	s.Call(b, &file, http.MethodGet, referee.Path("/export"), "", referee.Header()...)
	var seats [2]Seat
	for i, length := range []int{100, 100_000} {
		for file.Seq < length {
			file.Seq++
			file.Entries = append(file.Entries, file.Entries[1])
			file.Entries[file.Seq-1].Seq = file.Seq
		}
		text, _ := json.Marshal(file)
		seats[i].No = 1
		s.Call(b, &seats[i], http.MethodPost, "/api/v1/tables/import", string(text))
	}
	times := map[int][]float64{}
	for b.Loop() {
		for range 9 {
			s.Kill()
			s = Serve(b, program, data)
			for i, seat := range append([]Seat{referee}, seats[:]...) { // the first parses the templates
				start := time.Now()
				if _, err := s.Send(b.Context(), http.MethodGet, "/tables/"+seat.ID+"/1", "", seat.Header()...); err != nil {
					b.Fatal(err)
				}
				times[i] = append(times[i], time.Since(start).Seconds()*1000)
			}
		}
	}
	short, long := slices.Min(times[1]), slices.Min(times[2])
	if b.Logf("100 entries open in %.1f ms, and 100,000 in %.1f ms", short, long); long > 1.5*short {
		b.Error("the long table is slower")
	}
}
