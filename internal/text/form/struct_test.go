package form_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/text/form"
)

// A die is a number that is typed as text, such as d8.
type die int

func (d *die) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text), "d%d", d); err != nil {
		return fmt.Errorf("%q is not a die", text)
	}
	return nil
}

type Buyer struct {
	Who string `json:"who" doc:"The buyer's name."`
}

type order struct {
	Buyer
	Count    int     `json:"count,omitempty" range:"1,40"`
	MaxPrice *int    `json:"maxPrice,omitempty"`
	Size     size    `json:"size,omitempty" enum:"small,large"`
	Notes    *string `json:"notes,omitempty" range:"0,500"`
	Shelves  []int   `json:"shelves,omitempty"`
	Urgent   bool    `json:"urgent,omitempty"`
	Die      die     `json:"die,omitempty"`
	Untagged int
}

func TestAStructsTagsDescribeItsFields(t *testing.T) {
	type described struct {
		Name, Hint     string
		Kind           form.Kind
		Options        []string
		Low, High      int
		Required, List bool
	}
	var got []described
	for _, f := range form.Struct(&order{}) {
		got = append(got, described{f.Name(), f.Hint, f.Kind, f.Options, f.Low, f.High, f.Required, f.IsList()})
	}
	want := []described{
		{Name: "who", Hint: "The buyer's name.", Kind: form.LineKind, High: 120, Required: true},
		{Name: "count", Kind: form.NumberKind, Low: 1, High: 40},
		{Name: "maxPrice", Kind: form.NumberKind, High: 9999},
		{Name: "size", Kind: form.ChoiceKind, Options: []string{"small", "large"}, High: 120},
		{Name: "notes", Kind: form.TextKind, High: 500},
		{Name: "shelves", Kind: form.NumberKind, High: 9999, List: true},
		{Name: "urgent", Kind: form.FlagKind, High: 9999},
		{Name: "die", Kind: form.TextKind, High: 9999},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFillReadsAStruct(t *testing.T) {
	ann := Buyer{Who: "Ann"}
	for _, test := range []struct {
		name, typed string
		want        order
	}{
		{"blank boxes are left out", "count=&maxPrice=+&size=&shelves=&die=", order{Buyer: ann}},
		{"a pointer tells zero from nothing", "maxPrice=0", order{Buyer: ann, MaxPrice: new(0)}},
		{"a pointer to text can be emptied", "notes=", order{Buyer: ann, Notes: new("")}},
		{"a long text keeps its lines", "notes=a%0Ab", order{Buyer: ann, Notes: new("a\nb")}},
		{"a list takes every value", "shelves=3&shelves=&shelves=1", order{Buyer: ann, Shelves: []int{3, 1}}},
		{"anything else takes the last", "count=3&count=4&count=", order{Buyer: ann, Count: 4}},
		{"a ticked box is true", "urgent=on", order{Buyer: ann, Urgent: true}},
		{"JSON's words are read", "urgent=true&urgent=false", order{Buyer: ann}},
		{"a choice is spelled as its option", "size=LARGE", order{Buyer: ann, Size: "large"}},
		{"a type can read itself", "die=d8", order{Buyer: ann, Die: 8}},
		{"other names are ignored", "Untagged=1&untagged=1", order{Buyer: ann}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got order
			if err := form.Fill(form.Struct(&got), query(t, "who=Ann&"+test.typed)); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAStructsBadValuesAreRefused(t *testing.T) {
	const missing = "who is missing. The buyer's name."
	nines := strings.Repeat("9", 20)
	for _, test := range []struct{ typed, want string }{
		{"", missing},
		{"who=+", missing},
		{"who=%01", missing}, // nothing is left of it once it is cleaned
		{"who=" + strings.Repeat("a", 121), "who: there is room for 120 characters, and this has 121"},
		{"who=A&count=0", `count: type a whole number from 1 to 40, not "0"`},
		{"who=A&count=" + nines + nines, `count: type a whole number from 1 to 40, not "` + nines + `"`},
		{"who=A&size=larg", `size: "larg" is not a choice; did you mean large?`},
		{"who=A&size=" + strings.Repeat("a", 121), "size: there is room for 120 characters, and this has 121"},
		{"who=A&urgent=1", "urgent: it is true or false"},
		{"who=A&die=eight", `die: "eight" is not a die`},
		{"who=A" + strings.Repeat("&shelves=1", 101), "shelves has more than 100 values"},
	} {
		err := form.Fill(form.Struct(&order{}), query(t, test.typed))
		if err == nil || err.Error() != test.want {
			t.Errorf("%.40s: got %v, want %s", test.typed, err, test.want)
		}
	}
}

func TestAStructThatCannotBeAFormPanics(t *testing.T) {
	type badType struct {
		Weight float64 `json:"weight"`
	}
	type badRange struct {
		Count int `json:"count" range:"1-5"`
	}
	for want, describe := range map[string]func(){
		"form: weight is a float64, which no field can hold": func() { form.Struct(&badType{}) },
		`form: the range of count is "1-5", not two numbers`: func() { form.Struct(&badRange{}) },
	} {
		if got := panicOf(describe); got != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func panicOf(do func()) (cause any) {
	defer func() { cause = recover() }()
	do()
	return nil
}
