package page

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/rollbook/rollbook/internal/refusal"
)

// ErrHostOnly refuses a guest.
var ErrHostOnly = refusal.New(refusal.Forbidden,
	"only the host can do that; open the host link that Rollbook printed when it started")

// A Handler may fail, and then an error page is drawn.
type Handler func(w http.ResponseWriter, r *http.Request) error

var errorPages = Parse()

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := h(w, r)
	if err == nil {
		return
	}
	status, message := ExplainFor(r, err)
	_ = errorPages.Render(w, status, "error", Frame{Title: titleOf(status), Error: message})
}

var statuses = map[refusal.Reason]int{
	refusal.Invalid:      http.StatusUnprocessableEntity,
	refusal.Malformed:    http.StatusBadRequest,
	refusal.Unauthorized: http.StatusUnauthorized,
	refusal.Forbidden:    http.StatusForbidden,
	refusal.NotFound:     http.StatusNotFound,
	refusal.Conflict:     http.StatusConflict,
	refusal.TooLarge:     http.StatusRequestEntityTooLarge,
	refusal.TooMany:      http.StatusTooManyRequests,
	refusal.WrongHost:    http.StatusMisdirectedRequest,
}

// titleOf gives the heading of an error page.
func titleOf(status int) string {
	switch status {
	case http.StatusUnauthorized:
		return "You have no seat here"
	case http.StatusForbidden:
		return "That is not open to you"
	case http.StatusNotFound:
		return "That is not here"
	case http.StatusMisdirectedRequest:
		return "This is the wrong address"
	case http.StatusInternalServerError, http.StatusServiceUnavailable:
		return "Something went wrong"
	}
	return "That was not done"
}

// ExplainFor is [Explain] for a request that may have been cancelled, which makes anything fail in any way. Such a
// request still gets an answer: its client may be listening, and to write nothing is to send "200 OK".
func ExplainFor(r *http.Request, err error) (status int, message string) {
	if r.Context().Err() != nil {
		return Explain(context.Canceled)
	}
	return Explain(err)
}

// Explain gives the status and the words that answer an error. It logs those that are not the visitor's doing.
func Explain(err error) (status int, message string) {
	if errors.Is(err, context.Canceled) {
		return http.StatusServiceUnavailable, "that was cut off before it was finished; try again"
	}
	if tooBig, ok := errors.AsType[*http.MaxBytesError](err); ok {
		message = fmt.Sprintf("that is more than the limit of %d MB, so nothing was changed", tooBig.Limit>>20)
		return http.StatusRequestEntityTooLarge, message
	}
	if refused, ok := refusal.As(err); ok {
		return statuses[refused.Reason], refused.Error()
	}
	slog.Error("a request failed", "error", err)
	cause := "Rollbook met a fault that it did not expect, and has printed the details where it was started"
	if fault, ok := errors.AsType[*refusal.Fault](err); ok {
		cause = fault.Error()
	}
	return http.StatusInternalServerError, "that could not be done, and nothing was changed: " + cause
}

// SeeOther ends a post, so that reloading repeats nothing.
func SeeOther(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}
