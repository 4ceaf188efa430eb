package publish

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/fnv"
	"math/rand/v2"
	"strconv"

	"github.com/rollbook/rollbook/internal/text/source"
)

// Numbers says what each passage is numbered, by its key. A lock file keeps them from one export to the next.
type Numbers map[string]int

type lock struct {
	Format  int     `json:"format"`
	Numbers Numbers `json:"numbers"`
}

// ReadLock reads a lock file.
func ReadLock(data []byte) (Numbers, error) {
	var l lock
	if err := json.NewDecoder(source.Unmarked(bytes.NewReader(data))).Decode(&l); err != nil || l.Numbers == nil {
		return nil, errors.New("it is not a lock file, or it is damaged; mend it, or delete it to number the book afresh")
	} else if l.Format != 1 {
		return nil, errors.New("a newer Rollbook wrote it; get that one")
	}
	return l.Numbers, nil
}

// Lock writes a lock file.
func (n Numbers) Lock() []byte {
	data, _ := json.MarshalIndent(lock{1, n}, "", "  ")
	return append(data, '\n')
}

// assign gives each passage a number: its own, or else the one that it had, or else a free one by lot. The first section
// gets 1 if it can. The lot depends only on the book.
func (n Numbers) assign(p *Paper) {
	fresh, taken := Numbers{}, map[int]bool{}
	give := func(key string, number int) {
		if number > 0 && !taken[number] && fresh[key] == 0 {
			fresh[key], taken[number] = number, true
		}
	}
	for _, passage := range p.Passages {
		if own, err := strconv.Atoi(passage.Key); err == nil {
			give(passage.Key, own)
		}
	}
	for _, passage := range p.Passages {
		give(passage.Key, n[passage.Key])
	}
	give(p.FirstSections()[0].Name, 1)
	var free []int
	for number := 1; len(free) < len(p.Passages)-len(fresh); number++ {
		if !taken[number] {
			free = append(free, number)
		}
	}
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(p.ID))
	rand.New(rand.NewPCG(seed.Sum64(), 0)).Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	clear(n)
	for _, passage := range p.Passages {
		if n[passage.Key] = fresh[passage.Key]; n[passage.Key] == 0 {
			n[passage.Key], free = free[0], free[1:]
		}
	}
}
