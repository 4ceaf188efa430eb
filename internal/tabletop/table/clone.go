package table

import "reflect"

// clone copies a state, and all that can be changed through it. Every screen needs a copy at every step, and this is
// several times quicker than decoding one. What is not exported is not stored, never changes, and is shared.
func clone[S any](state *S) *S {
	copied := *state
	detach(reflect.ValueOf(&copied).Elem())
	return &copied
}

// detach gives a value its own copies of what it points to.
func detach(v reflect.Value) {
	// A struct that is embedded and not exported cannot be set, though its exported fields can.
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			detach(v.Field(i))
		}
		return
	}
	if !v.CanSet() {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		detachPointer(v)
	case reflect.Slice:
		detachSlice(v)
	case reflect.Map:
		detachMap(v)
	}
}

func detachPointer(v reflect.Value) {
	if !v.IsNil() {
		v.Set(detachedCopy(v.Elem()).Addr())
	}
}

func detachSlice(v reflect.Value) {
	if v.IsNil() {
		return
	}
	own := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	reflect.Copy(own, v)
	for i := range own.Len() {
		detach(own.Index(i))
	}
	v.Set(own)
}

func detachMap(v reflect.Value) {
	if v.IsNil() {
		return
	}
	own := reflect.MakeMapWithSize(v.Type(), v.Len())
	for key, value := range v.Seq2() {
		own.SetMapIndex(key, detachedCopy(value))
	}
	v.Set(own)
}

func detachedCopy(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	detach(copied)
	return copied
}
