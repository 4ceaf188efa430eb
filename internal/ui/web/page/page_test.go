package page

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/refusal"
)

func TestAnErrorBecomesASentence(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "",
		"choose a file":       "Choose a file.",
		"stopped":             "Stopped.",
		"did you mean Power?": "Did you mean Power?",
		"keep.md:3: no title": "keep.md:3: no title.",
		"élan is no score":    "élan is no score.",
	} {
		if got := Sentence(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAHandlersErrorIsDrawnWithItsStatus(t *testing.T) {
	for _, c := range []struct {
		err    error
		status int
		text   string
	}{
		{refusal.New(refusal.NotFound, "no <book>"), http.StatusNotFound, "No &lt;book&gt;."},
		{fmt.Errorf("inside: %w", ErrHostOnly), http.StatusForbidden, "Only the host can do that"},
		{&http.MaxBytesError{Limit: 2 << 20}, http.StatusRequestEntityTooLarge, "the limit of 2 MB"},
		{refusal.NewFault("no disk"), http.StatusInternalServerError, "nothing was changed: no disk"},
		{errors.New("sql: no rows"), http.StatusInternalServerError, "nothing was changed: Rollbook met a fault"},
		{refusal.Mark(context.Canceled), http.StatusServiceUnavailable, "That was cut off"},
	} {
		w := httptest.NewRecorder()
		failing := Handler(func(http.ResponseWriter, *http.Request) error { return c.err })
		failing.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.text) {
			t.Errorf("%v: got %d and %s", c.err, w.Code, w.Body)
		}
	}
}

func TestOnlyARolledD6HasPips(t *testing.T) {
	for _, c := range []struct {
		svg, label, number string
		pips               int
	}{
		{svg: string(Die(6, 5)), label: "5 on a d6", pips: 5},
		{svg: string(Die(6, 14)), label: "14 on a d6", number: ">14</text>"}, // compounded
		{svg: string(Die(8, 5)), label: "5 on a d8", number: ">5</text>"},
		{svg: string(Shape(6)), label: "d6", number: ">6</text>"},
	} {
		labelled := strings.Contains(c.svg, `aria-label="`+c.label+`"`)
		if !labelled || !strings.Contains(c.svg, c.number) || strings.Count(c.svg, "<circle") != c.pips {
			t.Errorf("%s is drawn as %s", c.label, c.svg)
		}
	}
}
