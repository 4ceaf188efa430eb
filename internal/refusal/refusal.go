// Package refusal is the one kind of error that a user can do something about: a request that was not carried out,
// and that changed nothing. Any other error is a fault of the program or the machine.
package refusal

import (
	"errors"
	"fmt"
)

// A Reason says why a request was refused. The server turns each into an HTTP status.
type Reason int

// The reasons.
const (
	Invalid      Reason = iota // it makes no sense, or breaks a rule
	Malformed                  // it cannot be read at all
	Unauthorized               // its token proves nothing
	Forbidden                  // it is not this user's to do
	NotFound                   // what it names is not there
	Conflict                   // later changes stand in its way
	TooLarge                   // it is over the limit of size
	TooMany                    // a limit of number or rate is reached
	WrongHost                  // it was sent to a name that the server does not go by
)

// An Error is a refusal. Its message is for the user to read.
type Error struct {
	Reason Reason
	Err    error
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// New makes a refusal. Its arguments are those of [fmt.Errorf].
func New(reason Reason, format string, args ...any) error {
	return &Error{Reason: reason, Err: fmt.Errorf(format, args...)}
}

// As finds the refusal in an error, if there is one.
func As(err error) (*Error, bool) { return errors.AsType[*Error](err) }

// Mark turns a rule's own error into an Invalid refusal. It leaves nil and refusals as they are.
func Mark(err error) error {
	if _, marked := As(err); marked || err == nil {
		return err
	}
	return &Error{Reason: Invalid, Err: err}
}

// A Fault is a failure of the machine or of what is stored, in words that are fit for the user to read. The words of
// any other error that is no refusal are for the log alone.
type Fault struct{ Err error }

func (f *Fault) Error() string { return f.Err.Error() }

func (f *Fault) Unwrap() error { return f.Err }

// NewFault makes a [Fault]. Its arguments are those of [fmt.Errorf].
func NewFault(format string, args ...any) error { return &Fault{Err: fmt.Errorf(format, args...)} }
