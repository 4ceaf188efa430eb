package chart

import (
	"slices"
	"strings"
	"testing"
)

func curveOf(t *testing.T, text string) Curve {
	t.Helper()
	c, err := Find(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheSizeOfAListIsKnownBeforeItIsWritten(t *testing.T) {
	for _, text := range []string{"4d6kh3", "100d20", "3d6!", "d1000" + strings.Repeat("+0", 200)} {
		curves := []Curve{curveOf(t, text)}
		var file strings.Builder
		if err := CSV(&file, curves); err != nil {
			t.Fatal(err)
		}
		if size := ListSize(curves); size < file.Len() || size > 2*file.Len() {
			t.Errorf("%.20s: foresaw %d bytes, and wrote %d", text, size, file.Len())
		}
	}
}

func TestVastOddsAreRefusedTogetherAndNotAlone(t *testing.T) {
	one := []Curve{curveOf(t, "1000d20")}
	six := slices.Repeat(one, 6)
	if err := CheckListSize(one, 64<<20); err != nil {
		t.Error(err)
	}
	if err := CheckListSize(six, 64<<20); err == nil || !strings.Contains(err.Error(), "the limit is 64 MB") {
		t.Errorf("a list of six gives %v", err)
	}
	if err := CheckHeld(six); err != nil {
		t.Error(err)
	}
	if err := CheckHeld(slices.Repeat(one, 7)); err == nil {
		t.Error("seven are held")
	}
}
