package refusal

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestARefusalIsFoundThroughWrappingAndKeepsItsCause(t *testing.T) {
	err := fmt.Errorf("opening: %w", New(NotFound, "no book %q: %w", "keep", fs.ErrNotExist))
	refused, ok := As(err)
	if !ok || refused.Reason != NotFound || refused.Error() != `no book "keep": file does not exist` {
		t.Errorf("got %#v", refused)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("the cause is lost")
	}
}

func TestOtherErrorsAreNoRefusals(t *testing.T) {
	for _, err := range []error{nil, fs.ErrClosed} {
		if refused, ok := As(err); ok {
			t.Errorf("%v gives %v", err, refused)
		}
	}
}

func TestMarkMakesARulesErrorInvalid(t *testing.T) {
	rule := errors.New("the dead cannot cast")
	refused, ok := As(Mark(rule))
	if !ok || refused.Reason != Invalid || refused.Error() != rule.Error() || !errors.Is(refused, rule) {
		t.Errorf("got %#v", refused)
	}
}

func TestMarkLeavesNilAndRefusalsAlone(t *testing.T) {
	if err := Mark(nil); err != nil {
		t.Errorf("nil gives %v", err)
	}
	wrapped := fmt.Errorf("seat 2: %w", New(Forbidden, "not yours"))
	marked := Mark(wrapped)
	if refused, _ := As(marked); refused.Reason != Forbidden || marked.Error() != "seat 2: not yours" {
		t.Errorf("got reason %d and %q", refused.Reason, marked)
	}
}
