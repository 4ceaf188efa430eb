package publish

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestAPassageGetsItsOwnNumberThenItsOldOneThenAFreeOne(t *testing.T) {
	old := Numbers{"mill": 7, "pond": 9, "gone": 2}
	keys := []string{"yard", "7", "mill", "pond", "loft"}
	got := old.renumbered(keys, "yard", "a book")
	if got["yard"] != 1 || got["7"] != 7 || got["pond"] != 9 {
		t.Errorf("got %v", got)
	}
	if all := slices.Sorted(maps.Values(got)); !slices.Equal(all, []int{1, 2, 3, 7, 9}) {
		t.Errorf("the numbers are %v", all)
	}
	if again := old.renumbered(keys, "yard", "a book"); !maps.Equal(again, got) {
		t.Errorf("got %v, and then %v", got, again)
	}
}

func TestALockFileIsReadBackOrRefusedWithItsCause(t *testing.T) {
	numbers := Numbers{"mill": 7, "mill 1": 2}
	if got, err := ReadLock(numbers.Lock()); err != nil || !maps.Equal(got, numbers) {
		t.Errorf("got %v, %v", got, err)
	}
	for text, want := range map[string]string{
		"mill: 7":                      "not a lock file",
		`{"format": 1}`:                "not a lock file",
		`{"format": 2, "numbers": {}}`: "a newer Rollbook",
	} {
		if _, err := ReadLock([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
