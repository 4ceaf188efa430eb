package page

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"html/template"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A partCache remembers what templates drew. A live page is drawn again at every step, and most of it has not changed.
// A template uses it by calling part in place of template.
//
// A part's key is a hash of its name and the whole of its data, which is all that it can read. So it is never stale,
// and shows nobody what their own data would not have. The data must be a tree of plain values.
//
// The cache has two generations. Every part that is used goes into the current one. When that is full it becomes the
// previous one, and the parts that were only in the previous one are forgotten.
type partCache struct {
	templates *template.Template

	mu                sync.Mutex
	current, previous map[partKey]template.HTML
	currentBytes      int
}

type partKey [sha256.Size]byte

// generationBytes is the size at which a generation is full.
const generationBytes = 64 << 20

// draw gives what the template of that name draws of the data.
func (c *partCache) draw(name string, data any) (template.HTML, error) {
	key := keyOf(name, data)
	html, isCurrent := c.find(key)
	if isCurrent {
		return html, nil
	}
	if html == "" {
		var text strings.Builder
		if err := c.templates.ExecuteTemplate(&text, name, data); err != nil {
			return "", err
		}
		// The copy leaves the builder's spare room behind.
		html = template.HTML(strings.Clone(text.String())) //nolint:gosec // a template has escaped it
	}
	c.add(key, html)
	return html, nil
}

// find gives "" for a part that is in neither generation.
func (c *partCache) find(key partKey) (html template.HTML, isCurrent bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if html, ok := c.current[key]; ok {
		return html, true
	}
	return c.previous[key], false
}

func (c *partCache) add(key partKey, html template.HTML) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.currentBytes += len(key) + len(html)
	if c.current == nil || c.currentBytes > generationBytes {
		c.previous = c.current
		c.current = map[partKey]template.HTML{}
		c.currentBytes = 0
	}
	c.current[key] = html
}

func keyOf(name string, data any) partKey {
	text := make([]byte, 0, 1024)
	text = append(text, name...)
	text = appendValue(text, reflect.ValueOf(data))
	return sha256.Sum256(text)
}

// appendValue writes a value so that no other of its type is written alike. Whatever varies in length is written after
// that length, so "ab" and "" differ from "a" and "b".
func appendValue(text []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Invalid: // inside a nil pointer or interface
		return append(text, 0)
	case reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	case reflect.String:
		text = binary.AppendVarint(text, int64(v.Len()))
		return append(text, v.String()...)
	case reflect.Interface:
		if !v.IsNil() {
			text = append(text, v.Elem().Type().String()...)
		}
		text = append(text, ' ')
		return appendValue(text, v.Elem())
	case reflect.Map:
		return appendMap(text, v)
	case reflect.Pointer:
		text = strconv.AppendBool(text, v.IsNil())
		return appendValue(text, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			text = appendValue(text, v.Field(i))
		}
		return text
	case reflect.Slice, reflect.Array:
		text = binary.AppendVarint(text, int64(v.Len()))
		for i := range v.Len() {
			text = appendValue(text, v.Index(i))
		}
		return text
	}
	if v.CanUint() {
		return binary.AppendUvarint(text, v.Uint())
	}
	return binary.AppendVarint(text, v.Int()) // any other kind panics, which the template reports
}

// appendMap sorts the entries, since a map gives them in another order each time.
func appendMap(text []byte, v reflect.Value) []byte {
	var entries [][]byte
	for key, value := range v.Seq2() {
		entry := appendValue(nil, key)
		entry = appendValue(entry, value)
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, bytes.Compare)
	text = binary.AppendVarint(text, int64(len(entries)))
	for _, entry := range entries {
		text = append(text, entry...)
	}
	return text
}
