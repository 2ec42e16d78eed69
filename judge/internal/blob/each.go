package blob

import (
	"io"
	"io/fs"
	"reflect"
)

// UnmarshalText makes a blob that has only a digest, for Each to replace.
func (b *Blob) UnmarshalText(text []byte) error {
	b.reopen = func() (io.ReadCloser, error) { return nil, fs.ErrNotExist }
	return b.digest.UnmarshalText(text)
}

// Each visits the blobs that are part of a value's JSON form. The visitor may replace their content.
func Each(value any, visit func(*Blob) error) error { return each(reflect.ValueOf(value), visit) }

func each(v reflect.Value, visit func(*Blob) error) (err error) {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return nil
		} else if b, ok := v.Interface().(*Blob); ok {
			return visit(b)
		}
		return each(v.Elem(), visit)
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			if err = each(item, visit); err != nil {
				break
			}
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("json") != "-" {
				err = each(v.Field(i), visit)
			}
		}
	}
	return err
}
