package publish

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"strconv"

	"github.com/rollbook/rollbook/internal/text/source"
)

// Numbers says what each passage is numbered, by its key. A lock file keeps them from one export to the next.
type Numbers map[string]int

// lockFormat is the version of the lock file.
const lockFormat = 1

type lockFile struct {
	Format  int     `json:"format"`
	Numbers Numbers `json:"numbers"`
}

// ReadLock reads a lock file.
func ReadLock(data []byte) (Numbers, error) {
	var lock lockFile
	err := json.NewDecoder(source.Unmarked(bytes.NewReader(data))).Decode(&lock)
	if err != nil || lock.Numbers == nil {
		return nil, errors.New("it is not a lock file, or it is damaged; " +
			"mend it, or delete it to number the book afresh")
	}
	if lock.Format != lockFormat {
		return nil, errors.New("a newer Rollbook wrote it; get that one")
	}
	return lock.Numbers, nil
}

// Lock writes a lock file.
func (n Numbers) Lock() []byte {
	data, _ := json.MarshalIndent(lockFile{Format: lockFormat, Numbers: n}, "", "  ") // such a map cannot fail
	return append(data, '\n')
}

// assign brings the numbers up to date with the book's passages.
func (n Numbers) assign(p *Paper) {
	var keys []string
	for _, passage := range p.Passages {
		keys = append(keys, passage.Key)
	}
	updated := n.renumbered(keys, p.FirstSections()[0].Name, p.ID)
	clear(n)
	maps.Copy(n, updated)
}

// renumbered gives each key the first of these that is free:
//
//  1. The key itself, if it is a number.
//  2. The number that it had.
//  3. 1, if the book starts there.
//  4. One of the lowest numbers that are left. They are shuffled, so that a reader does not see what comes next.
func (n Numbers) renumbered(keys []string, startKey, bookID string) Numbers {
	updated := Numbers{}
	taken := map[int]bool{}
	offer := func(key string, number int) {
		if number > 0 && !taken[number] && updated[key] == 0 {
			updated[key] = number
			taken[number] = true
		}
	}
	for _, key := range keys {
		if own, err := strconv.Atoi(key); err == nil {
			offer(key, own)
		}
	}
	for _, key := range keys {
		offer(key, n[key])
	}
	offer(startKey, 1)

	free := shuffledFreeNumbers(len(keys)-len(updated), taken, bookID)
	for _, key := range keys {
		if updated[key] == 0 {
			updated[key] = free[0]
			free = free[1:]
		}
	}
	return updated
}

// shuffledFreeNumbers gives the lowest numbers that are not taken, in an order that is always the same for one book.
func shuffledFreeNumbers(count int, taken map[int]bool, bookID string) []int {
	var free []int
	for number := 1; len(free) < count; number++ {
		if !taken[number] {
			free = append(free, number)
		}
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(bookID))
	random := rand.New(rand.NewPCG(hash.Sum64(), 0))
	random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	return free
}
