package page

import (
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
	if r.Context().Err() != nil {
		return // the visitor has gone
	}
	status, message := Explain(err)
	_ = errorPages.Render(w, status, "error", Frame{Title: http.StatusText(status), Error: message})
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

// Explain gives the status and the words that answer an error. It logs those that are not the visitor's doing.
func Explain(err error) (status int, message string) {
	if tooBig, ok := errors.AsType[*http.MaxBytesError](err); ok {
		message = fmt.Sprintf("that is more than the limit of %d kB, so nothing was changed", tooBig.Limit>>10)
		return http.StatusRequestEntityTooLarge, message
	}
	if refused, ok := refusal.As(err); ok {
		return statuses[refused.Reason], refused.Error()
	}
	slog.Error("a request failed", "error", err)
	return http.StatusInternalServerError, "that could not be done, and nothing was changed: " + err.Error()
}

// ParseForm reads a posted form.
func ParseForm(r *http.Request) error {
	err := r.ParseForm()
	if err == nil {
		return nil
	}
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return err // Explain names the limit
	}
	return refusal.New(refusal.Malformed, "the form cannot be read: %v", err)
}

// SeeOther ends a post, so that reloading repeats nothing.
func SeeOther(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}
