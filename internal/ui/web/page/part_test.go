package page

import (
	"html/template"
	"testing"
)

func TestAPartIsDrawnOnceForEachValueAndNeverForAnother(t *testing.T) {
	type sheet struct {
		Name, Notes string
		Scars       []string
		Extra       any
		hidden      int
	}
	drawn := 0
	p := parts{templates: template.Must(template.New("a").Funcs(template.FuncMap{"count": func() int { drawn++; return drawn }}).Parse(`{{count}}`))}
	values := func() []any {
		return []any{
			&sheet{Name: "ab"}, &sheet{Name: "a", Notes: "b"}, &sheet{Scars: []string{"a", "b"}}, &sheet{Scars: []string{"ab"}}, &sheet{hidden: 1},
			&sheet{Extra: 1}, &sheet{Extra: int8(1)}, &sheet{Extra: map[any]any{"a": 1, "b": 2}}, &sheet{Extra: map[any]any{"a": 2, "b": 1}}, &sheet{},
		}
	}
	for round := range 2 {
		for _, value := range values() {
			if _, err := p.draw("a", value); err != nil {
				t.Fatal(err)
			}
		}
		if drawn != len(values()) {
			t.Errorf("after round %d, %d of %d values were drawn", round, drawn, len(values()))
		}
	}
}
