package form_test

import (
	"net/url"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/text/form"
)

type size string

// A hero has a variable for each kind of field.
type hero struct {
	Power int
	Name  string
	Notes string
	Size  size
	Armed bool
}

func newHero() hero { return hero{Power: 3, Name: "Ann", Notes: "None.", Size: "small", Armed: true} }

func (h *hero) fields() []form.Field {
	return []form.Field{
		form.Number("Its Power", &h.Power, -5, 10),
		form.Line("Name", &h.Name, 8),
		form.Text("Notes", &h.Notes, 12).Hinted("Anything."),
		form.Choice("Size", &h.Size, "small", "two-handed"),
		form.Flag("Armed", &h.Armed),
	}
}

func query(t *testing.T, text string) url.Values {
	t.Helper()
	values, err := url.ParseQuery(text)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestFieldsShowTheirVariables(t *testing.T) {
	type shown struct {
		Name, Value, Hint string
		Kind              form.Kind
		Options           []string
		Low, High         int
	}
	h := newHero()
	var got []shown
	for _, f := range h.fields() {
		got = append(got, shown{f.Name(), f.Value, f.Hint, f.Kind, f.Options, f.Low, f.High})
	}
	want := []shown{
		{Name: "its-power", Value: "3", Kind: form.NumberKind, Low: -5, High: 10},
		{Name: "name", Value: "Ann", Kind: form.LineKind, High: 8},
		{Name: "notes", Value: "None.", Hint: "Anything.", Kind: form.TextKind, High: 12},
		{Name: "size", Value: "small", Kind: form.ChoiceKind, Options: []string{"small", "two-handed"}},
		{Name: "armed", Value: "yes", Kind: form.FlagKind, Options: []string{"no", "yes"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFillReadsWhatPeopleType(t *testing.T) {
	for _, test := range []struct {
		name, typed string
		want        hero
	}{
		{"what is left out stays, but for a flag", "", hero{3, "Ann", "None.", "small", false}},
		{"a blank box is emptied", "its-power=&name=&notes=+&armed=", hero{0, "", "", "small", false}},
		{"a long dash is a minus", "its-power=+−5+&armed=Y", hero{-5, "Ann", "None.", "small", true}},
		{"a line is one line", "name=+Bob%0A%09Lee+", hero{3, "Bob Lee", "None.", "small", false}},
		{"a text keeps its lines", "notes=a%0D%0A+b%07", hero{3, "Ann", "a\n b", "small", false}},
		{"room is in characters", "name=éééééééé", hero{3, "éééééééé", "None.", "small", false}},
		{"bad bytes are replaced", "name=a%FF", hero{3, "a\uFFFD", "None.", "small", false}},
		{"a choice is spelled as its option", "size=Two–Handed", hero{3, "Ann", "None.", "two-handed", false}},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := newHero()
			if err := form.Fill(h.fields(), query(t, test.typed)); err != nil {
				t.Fatal(err)
			}
			if h != test.want {
				t.Errorf("got %+v, want %+v", h, test.want)
			}
		})
	}
}

func TestARefusedValueSaysWhyAndLeavesItsVariable(t *testing.T) {
	for typed, want := range map[string]string{
		"its-power=11":        `Its Power: type a whole number from -5 to 10, not "11"`,
		"its-power=-6":        `Its Power: type a whole number from -5 to 10, not "-6"`,
		"its-power=1.5":       `Its Power: type a whole number from -5 to 10, not "1.5"`,
		"name=Annabella":      "Name: there is room for 8 characters, and this has 9",
		"notes=1234567890123": "Notes: there is room for 12 characters, and this has 13",
		"size=smal":           `Size: "smal" is not a choice; did you mean small?`,
		"size=enormous":       `Size: "enormous" is not a choice; use one of small, two-handed`,
		"armed=perhaps":       `Armed: type yes or no, not "perhaps"`,
	} {
		h := newHero()
		err := form.Fill(h.fields(), query(t, typed))
		if err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", typed, err, want)
		}
		if h != newHero() {
			t.Errorf("%s left %+v", typed, h)
		}
	}
}

func TestKeepPutsBackWhatWasTyped(t *testing.T) {
	h := newHero()
	fields := h.fields()
	form.Keep(fields, query(t, "its-power=lots&name="))
	var got []string
	for _, f := range fields {
		got = append(got, f.Value)
	}
	if diff := cmp.Diff([]string{"lots", "", "None.", "small", ""}, got); diff != "" {
		t.Error(diff)
	}
	if h != newHero() {
		t.Errorf("the variables became %+v", h)
	}
}

func TestGroupsFollowTheHeadingsAndShareTheFormsFields(t *testing.T) {
	var n int
	field := form.Number("N", &n, 0, 9)
	fields := append([]form.Field{field}, form.Folded("More", field, field)...)
	groups := form.Groups(append(fields, field))
	if len(groups) != 3 || groups[1].Heading != "More" || len(groups[1].Fields) != 2 || groups[2].Heading != "" {
		t.Fatalf("got %+v", groups)
	}
	form.Groups(fields)[1].Fields[1].Value = "7"
	if fields[2].Value != "7" {
		t.Error("what is typed into a group does not reach the form")
	}
}
