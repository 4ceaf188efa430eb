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

// parts remembers what templates drew. A live page is drawn again at every step, and most of it has not changed.
//
// A part is known by its name and by the whole of its data, which is all that it can read. So it is never stale, and shows
// nobody what their own data would not have. The data is a tree of plain values.
type parts struct {
	templates  *template.Template
	mu         sync.Mutex
	young, old map[[sha256.Size]byte]template.HTML
	size       int // of the young
}

// partsSize is the bytes of parts that are kept before those not used since are forgotten.
const partsSize = 64 << 20

func (p *parts) draw(name string, data any) (template.HTML, error) {
	key := sha256.Sum256(describe(append(make([]byte, 0, 1024), name...), reflect.ValueOf(data)))
	p.mu.Lock()
	html, isYoung := p.young[key]
	if !isYoung {
		html = p.old[key]
	}
	if p.mu.Unlock(); isYoung {
		return html, nil
	}
	if html == "" {
		var text strings.Builder
		if err := p.templates.ExecuteTemplate(&text, name, data); err != nil {
			return "", err
		}
		html = template.HTML(strings.Clone(text.String())) //nolint:gosec // a template has escaped it
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.size += len(html) + len(key); p.young == nil || p.size > partsSize {
		p.old, p.young, p.size = p.young, map[[sha256.Size]byte]template.HTML{}, 0
	}
	p.young[key] = html
	return html, nil
}

// describe writes a value so that no other of its type is written alike.
func describe(text []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Invalid:
		return append(text, 0)
	case reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	case reflect.String:
		return append(binary.AppendVarint(text, int64(v.Len())), v.String()...)
	case reflect.Interface:
		if !v.IsNil() {
			text = append(text, v.Elem().Type().String()...)
		}
		return describe(append(text, ' '), v.Elem())
	case reflect.Map:
		var entries [][]byte
		for key, value := range v.Seq2() {
			entries = append(entries, describe(describe(nil, key), value))
		}
		slices.SortFunc(entries, bytes.Compare)
		return append(binary.AppendVarint(text, int64(v.Len())), bytes.Join(entries, nil)...)
	case reflect.Pointer:
		return describe(strconv.AppendBool(text, v.IsNil()), v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			text = describe(text, v.Field(i))
		}
		return text
	case reflect.Slice, reflect.Array:
		text = binary.AppendVarint(text, int64(v.Len()))
		for i := range v.Len() {
			text = describe(text, v.Index(i))
		}
		return text
	}
	if v.CanUint() {
		return binary.AppendUvarint(text, v.Uint())
	}
	return binary.AppendVarint(text, v.Int()) // any other kind panics, which the template reports
}
