package storymap

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
)

// linkedBook gives a book from sections such as "a>b,c", which leads from a to b and c. "c>" is an ending.
func linkedBook(t *testing.T, sections ...string) *book.Book {
	t.Helper()
	text := "---\ntitle: T\n---\n"
	for _, section := range sections {
		name, targets, _ := strings.Cut(section, ">")
		text += "## " + name + "\n"
		if targets == "" {
			text += "@ending victory\n"
			continue
		}
		for target := range strings.SplitSeq(targets, ",") {
			text += "- [On](#" + target + ")\n"
		}
	}
	b, err := systems.All.Parse("t.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// arrivals lists where the lines from a node end, after any lanes.
func arrivals(n *layoutNode) []string {
	var names []string
	for _, next := range slices.Concat(n.below, n.backs) {
		if next.lane {
			names = append(names, arrivals(next)...)
		} else {
			names = append(names, next.Name)
		}
	}
	slices.Sort(names)
	return names
}

func TestEachLinkRunsThroughLanesToItsOwnTarget(t *testing.T) {
	var got []string
	for i, row := range layOut(linkedBook(t, "a>b,d", "b>b,c,d", "c>a,d", "d>")) {
		for _, n := range row {
			switch {
			case n.lane:
				got = append(got, fmt.Sprintf("%d: lane to %s", i, n.Name))
			case n.loops:
				got = append(got, fmt.Sprintf("%d: %s to itself and %v", i, n.Name, arrivals(n)))
			default:
				got = append(got, fmt.Sprintf("%d: %s to %v", i, n.Name, arrivals(n)))
			}
		}
	}
	slices.Sort(got)
	want := []string{
		"0: a to [b d]",
		"1: b to itself and [c d]", "1: lane to a", "1: lane to d",
		"2: c to [a d]", "2: lane to d",
		"3: d to []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestALinkPastManyRowsIsNamedAndNotDrawn(t *testing.T) {
	rows := layOut(linkedBook(t, "1>2,8,9", "2>3", "3>4", "4>5", "5>6", "6>7", "7>8", "8>9", "9>"))
	first := rows[0][0]
	if !slices.Equal(arrivals(first), []string{"2", "8"}) || len(first.far) != 1 || first.far[0].Name != "9" {
		t.Errorf("it draws %v, and names %v", arrivals(first), first.far)
	}
}

func TestOnlyNodesThatOverlapAreMoved(t *testing.T) {
	const width = 20 - nodeGap // so centres must be 20 apart
	row := []*layoutNode{{x: -100, width: width}, {x: 0, width: width}, {x: 10, width: width}, {x: 50, width: width}}
	separateNodes(row)
	for i, want := range []float64{-100, -5, 15, 50} {
		if row[i].x != want {
			t.Errorf("node %d is at %v, not %v", i, row[i].x, want)
		}
	}
}
