package page

import (
	"html/template"
	"strconv"
	"testing"
)

// countingCache has one template, "a", which draws how many times it has been drawn.
func countingCache() *partCache {
	drawn := 0
	count := func() int {
		drawn++
		return drawn
	}
	templates := template.New("a").Funcs(template.FuncMap{"count": count})
	return &partCache{templates: template.Must(templates.Parse(`{{count}}`))}
}

func wantPart(t *testing.T, c *partCache, data any, want int) {
	t.Helper()
	if got, err := c.draw("a", data); err != nil || string(got) != strconv.Itoa(want) {
		t.Errorf("%+v: got drawing %s, %v; want %d", data, got, err, want)
	}
}

func TestAPartIsDrawnOnceForEachValueAndNeverForAnother(t *testing.T) {
	type sheet struct {
		Name, Notes string
		Scars       []string
		Extra       any
		hidden      int
	}
	c := countingCache()
	for range 2 {
		for i, value := range []*sheet{
			{Name: "ab"},
			{Name: "a", Notes: "b"},
			{Scars: []string{"a", "b"}},
			{Scars: []string{"ab"}},
			{hidden: 1},
			{Extra: 1},
			{Extra: int8(1)},
			{Extra: map[any]any{"a": 1, "b": 2}},
			{Extra: map[any]any{"a": 2, "b": 1}},
			{},
		} {
			wantPart(t, c, value, i+1)
		}
	}
}

func TestOnlyPartsThatAreNotUsedAreForgotten(t *testing.T) {
	c := countingCache()
	wantPart(t, c, "used", 1)
	wantPart(t, c, "unused", 2)

	c.currentBytes = generationBytes
	wantPart(t, c, "starts a generation", 3)
	wantPart(t, c, "used", 1)

	c.currentBytes = generationBytes
	wantPart(t, c, "starts another", 4)
	wantPart(t, c, "used", 1)
	wantPart(t, c, "unused", 5)
}
