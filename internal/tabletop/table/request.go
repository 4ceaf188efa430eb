package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
)

// A Request is a command as it was sent.
type Request struct {
	Type string
	Key  string // a request with a key that the seat has used gets the first answer, and does nothing
	Dice []int  // real dice, in the order that they are needed; any more are rolled

	values url.Values
	strict bool // unknown names are refused
}

// FromForm reads a request from a page. A form may serve several commands, so what a command does not know is ignored.
func FromForm(values url.Values) (Request, error) {
	faces, err := readRealDice(strings.Join(values["dice"], " "))
	if err != nil {
		return Request{}, err
	}
	return Request{Type: values.Get("type"), Dice: faces, values: values}, nil
}

const maxRealDice = 1000

// readRealDice reads faces with spaces between, or with the marks that a phone's number pad has in their place.
func readRealDice(text string) ([]int, error) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" ,.+", r) }
	var faces []int
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		face, err := strconv.Atoi(word)
		if err != nil {
			return nil, refusal.New(refusal.Invalid, "real dice are whole numbers with spaces between, not %q", word)
		}
		if len(faces) == maxRealDice {
			return nil, refusal.New(refusal.Invalid, "one step takes at most %d real dice", maxRealDice)
		}
		faces = append(faces, face)
	}
	return faces, nil
}

// FromJSON reads a request such as {"type":"roll","expr":"2d6"}.
func FromJSON(data []byte) (Request, error) {
	values, err := formValues(data)
	if err != nil {
		return Request{}, err
	}
	r, err := FromForm(values)
	if err != nil {
		return Request{}, err
	}
	r.strict = true
	return r, nil
}

var errNotAnObject = refusal.New(refusal.Invalid, `a command is a JSON object such as {"type":"roll","expr":"2d6"}`)

// formValues writes a JSON object as a form would send it, so that both are read in one way.
func formValues(data []byte) (url.Values, error) {
	if !json.Valid(data) { // a decoder would stop at the end of the first value
		return nil, errNotAnObject
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var members map[string]any
	if err := decoder.Decode(&members); err != nil {
		return nil, errNotAnObject
	}
	values := url.Values{}
	for name, member := range members {
		list, isList := member.([]any)
		if !isList {
			list = []any{member}
		}
		for _, value := range list {
			switch value.(type) {
			case nil: // null is the same as leaving it out
			case string, bool, json.Number:
				values.Add(name, fmt.Sprint(value))
			default:
				const message = "%s holds an object or a nested list, which no command takes"
				return nil, refusal.New(refusal.Invalid, message, name)
			}
		}
	}
	return values, nil
}
