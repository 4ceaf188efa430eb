package table

import "reflect"

// clone copies a state, and all that can be changed through it. Every screen needs a copy at every step, and this is several
// times quicker than decoding one. What is not exported is not stored, never changes, and is shared.
func clone(state any) any {
	copied := reflect.New(reflect.TypeOf(state)).Elem()
	copied.Set(reflect.ValueOf(state))
	detach(copied)
	return copied.Interface()
}

// detach gives a value its own copies of what it points to.
func detach(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet() && kind != reflect.Struct:
	case kind == reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case kind == reflect.Pointer && !v.IsNil():
		own := reflect.New(v.Type().Elem())
		own.Elem().Set(v.Elem())
		detach(own.Elem())
		v.Set(own)
	case kind == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case kind == reflect.Map && !v.IsNil():
		own := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			own.SetMapIndex(key, reflect.ValueOf(clone(value.Interface())))
		}
		v.Set(own)
	}
}
