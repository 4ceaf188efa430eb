package qr

import (
	"fmt"
	"image"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"

	goqr "github.com/piglig/go-qr"
)

const address = "http://192.168.1.20:7420/join/abcdefgh"

// wantDark gives the dark modules of the address's code, moved in by the margin, and the size of the whole drawing.
func wantDark(t *testing.T) (dark map[image.Point]bool, size int) {
	t.Helper()
	code, err := goqr.EncodeText(address, goqr.Low)
	if err != nil {
		t.Fatal(err)
	}
	dark = map[image.Point]bool{}
	for y := range code.Size() {
		for x := range code.Size() {
			if code.Module(x, y) {
				dark[image.Pt(x+margin, y+margin)] = true
			}
		}
	}
	return dark, code.Size() + 2*margin
}

func TestTheTextHoldsEveryModuleInsideALightMargin(t *testing.T) {
	want, size := wantDark(t)
	got := map[image.Point]bool{}
	y := 0
	for line := range strings.Lines(Text(address)) {
		line, coloured := strings.CutPrefix(line, "\x1b[30;107m")
		line, reset := strings.CutSuffix(line, "\x1b[0m\n")
		blocks := []rune(line)
		if !coloured || !reset || len(blocks) != size {
			t.Fatalf("the line for row %d is %q", y, line)
		}
		for x, block := range blocks {
			if block == '▀' || block == '█' {
				got[image.Pt(x, y)] = true
			}
			if block == '▄' || block == '█' {
				got[image.Pt(x, y+1)] = true
			}
		}
		y += 2
	}
	if y < size || !maps.Equal(got, want) {
		t.Errorf("this is not the code:\n%s", Text(address))
	}
}

func TestTheSVGHoldsEveryModuleInsideALightMargin(t *testing.T) {
	want, size := wantDark(t)
	svg := string(SVG(address))
	got := map[image.Point]bool{}
	for _, square := range regexp.MustCompile(`M(\d+) (\d+)h1v1h-1z`).FindAllStringSubmatch(svg, -1) {
		x, _ := strconv.Atoi(square[1])
		y, _ := strconv.Atoi(square[2])
		got[image.Pt(x, y)] = true
	}
	background := fmt.Sprintf(`<rect width="%d" height="%d" fill="#fff"/>`, size, size)
	if !maps.Equal(got, want) || !strings.Contains(svg, background) {
		t.Errorf("this is not the code: %s", svg)
	}
}

func TestAnAddressThatIsTooLongDrawsNothing(t *testing.T) {
	long := strings.Repeat("a", 5000)
	if text := Text(long); text != "" {
		t.Errorf("the text is %.40q", text)
	}
	if svg := string(SVG(long)); !strings.Contains(svg, `<path d=""/>`) {
		t.Errorf("the SVG is %.200s", svg)
	}
}
