package chart

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func curves(t *testing.T, texts ...string) []Curve {
	t.Helper()
	var found []Curve
	for _, text := range texts {
		c, err := Find(t.Context(), text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		found = append(found, c)
	}
	return found
}

func TestASummaryGivesOnlyWhatIsKnown(t *testing.T) {
	for text, want := range map[string]string{
		"2d6":         "from 2 to 12, mean 7, deviation 2.42",
		"1d19":        "from 1 to 19, mean 10, deviation 5.48",
		"1d6":         "from 1 to 6, mean 3.5 (7/2), deviation 1.71",
		"1d6!":        "from 1 up, mean 4.2 (21/5), deviation 3.26",
		"-1d6!":       "up to -1, mean -4.2 (-21/5), deviation 3.26",
		"1d6! - 1d6!": "mean 0, deviation 4.61",
		"abs(1d6!)":   "from 1 up, mean about 4.2, deviation 3.26",
	} {
		if got := curves(t, text)[0].Summary(); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestACaveatSaysWhatIsCutOff(t *testing.T) {
	for text, want := range map[string]string{
		"3d6": "",
		"1d10!": "The chances from 1 to 121 are exact. " +
			"The explosions that are cut off have a chance of 9e-13 in all.",
		"1d6! - 1d6!": "These chances are not all exact",
	} {
		got := curves(t, text)[0].Caveat()
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestManyTotalsArePutInRoundRuns(t *testing.T) {
	want := []Row{
		{From: -2, To: 0, Chance: 0.3, AtLeast: 1, AtMost: 0.3},
		{From: 1, To: 5, Chance: 0.5, AtLeast: 0.7, AtMost: 0.8},
		{From: 6, To: 7, Chance: 0.2, AtLeast: 0.2, AtMost: 1},
	}
	got := curves(t, "1d10 - 3")[0].Rows(3)
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
		t.Error(diff)
	}
	if label := got[0].Label(); label != "-2 to 0" {
		t.Errorf("the label is %q", label)
	}
}

func TestUnlikelyEndsAreLeftOutOnlyOfALongOrEndlessList(t *testing.T) {
	for _, c := range []struct {
		text        string
		limit       int
		first, last string
	}{
		{"6d6", 31, "6", "36"}, // each end has a chance of 1 in 46,656
		{"6d6", 30, "7", "35"},
		{"1d6!", 999, "1", "34"},
	} {
		rows := curves(t, c.text)[0].Rows(c.limit)
		first, last := rows[0].Label(), rows[len(rows)-1].Label()
		if first != c.first || last != c.last {
			t.Errorf("%s in %d rows: from %s to %s", c.text, c.limit, first, last)
		}
	}
}

func TestOnlyWhatIsCertainIsAllOrNothing(t *testing.T) {
	for chance, want := range map[float64]string{
		0: "0%", 1e-30: "<0.01%", 0.0001: "0.01%", 1.0 / 3: "33.33%", 0.99999: ">99.99%", 1: "100%",
	} {
		if got := Percent(chance); got != want {
			t.Errorf("%g: got %s, want %s", chance, got, want)
		}
	}
}

func TestCompareSetsTheFirstCurveAgainstEachOther(t *testing.T) {
	want := []string{
		"Against 1d4, 1d6 is higher 58.33% of the time, equal 16.67% and lower 25.00%.",
		"Against 1d2 * 4, 1d6 is higher 16.67% of the time, equal 8.33% and lower 75.00%.",
		"Against 7, 1d6 is higher 0% of the time, equal 0% and lower 100%.",
	}
	if diff := cmp.Diff(want, Compare(curves(t, "1d6", "1d4", "1d2*4", "7"))); diff != "" {
		t.Error(diff)
	}
	got := Compare(curves(t, "1d6!", "1000"))[0]
	if !strings.Contains(got, "is higher <0.01% of the time") {
		t.Errorf("an explosion can beat any number, but: %s", got)
	}
}

func TestCSVHoldsNoFormulaAndNoInexactFraction(t *testing.T) {
	var out strings.Builder
	if err := CSV(&out, curves(t, "-1d2", "max(1d2, 2)", "1d2! - 1d2!")); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"expression,total,chance,at_least,at_most,numerator,denominator",
		"(-1d2),-2,0.5,1,0.5,1,2",
		"(-1d2),-1,0.5,0.5,1,1,2",
		`"max(1d2, 2)",2,1,1,1,1,1`,
	}
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if diff := cmp.Diff(want, lines[:len(want)]); diff != "" {
		t.Error(diff)
	}
	for _, line := range lines[len(want):] {
		if !strings.HasSuffix(line, ",,") {
			t.Fatalf("this has a fraction: %s", line)
		}
	}
}

// A drawing is the parts of an SVG that the tests look at.
type drawing struct {
	Title string   `xml:"title"`
	Texts []string `xml:"text"`
	Bars  []struct {
		Height float64 `xml:"height,attr"`
	} `xml:"g>rect"`
	Lines []struct {
		Points string `xml:"points,attr"`
		Dashes string `xml:"stroke-dasharray,attr"`
	} `xml:"polyline"`
}

func draw(t *testing.T, view View, texts ...string) drawing {
	t.Helper()
	var d drawing
	if err := xml.Unmarshal([]byte(SVG(curves(t, texts...), view, 640)), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestOneCurveIsDrawnAsBarsInProportion(t *testing.T) {
	for view, want := range map[View][]float64{
		Exactly: {112, 224, 112},
		AtLeast: {224, 168, 56},
		AtMost:  {56, 168, 224},
	} {
		d := draw(t, view, "2d2")
		var heights []float64
		for _, bar := range d.Bars {
			heights = append(heights, bar.Height)
		}
		if !slices.Equal(heights, want) || d.Lines != nil {
			t.Errorf("%s: bars %v and lines %v", view, heights, d.Lines)
		}
	}
}

func TestAChartLabelsItsAxesAndEscapesItsLegend(t *testing.T) {
	d := draw(t, AtLeast, "2d2[<b> & co]")
	want := []string{"0%", "20%", "40%", "60%", "80%", "100%", "2", "3", "4", "2d2[<b> & co]"}
	if !slices.Equal(d.Texts, want) || d.Title != "The chance of rolling at least each total" {
		t.Errorf("got %q, titled %q", d.Texts, d.Title)
	}
}

func TestSeveralCurvesAreLinesThatDifferInMoreThanColour(t *testing.T) {
	d := draw(t, Exactly, "1d2", "1")
	if len(d.Lines) != 2 || d.Bars != nil {
		t.Fatalf("got %+v", d)
	}
	if d.Lines[0].Points != "191.0,122.0 481.0,122.0 " || d.Lines[1].Points != "191.0,10.0 " {
		t.Errorf("got %+v", d.Lines)
	}
	if d.Lines[0].Dashes == d.Lines[1].Dashes {
		t.Error("the lines have the same dashes")
	}
}

func TestAVeryWideCurveIsThinnedOut(t *testing.T) {
	points := strings.Fields(draw(t, Exactly, "1d10000").Lines[0].Points)
	if len(points) < maxPoints/2 || len(points) > maxPoints {
		t.Errorf("it has %d points", len(points))
	}
}
