package tps

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/format/packagefiles"
)

// readJSON decodes a file that must be there. It returns the text, which is nil after an error.
func readJSON[T any](r *loader, name string, into *T) json.RawMessage {
	text, ok := r.Text(name)
	if !ok {
		if r.Lacks(name) {
			r.Errorf(name, "is needed to read the task")
		}
		return nil
	}
	text = packagefiles.ValidUTF8(text)
	err := json.Unmarshal([]byte(text), into)
	if err == nil {
		return json.RawMessage(text)
	}

	at := r.Place(name)
	lineAt := func(offset int64) int { return 1 + strings.Count(text[:min(int(offset), len(text))], "\n") }
	cause := strings.TrimPrefix(err.Error(), "json: ")
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at.Line = lineAt(syntax.Offset)
		cause = "is not JSON: " + cause
	}
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		at.Line = lineAt(misfit.Offset)
		cause = cmp.Or(misfit.Field, "the file") + " cannot have a JSON " + misfit.Value + " here"
	}
	r.Diagnostics.Errorf(at, "%s", printable.Line(printable.Clip(cause, 200)))
	return nil
}

// plainDecimal writes a number without an exponent.
func plainDecimal(number json.Number) string {
	value, err := number.Float64()
	if err != nil {
		return number.String()
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// checkKeys warns of each key of an object that is neither a field of T nor one of the unused ones.
func checkKeys[T any](r *loader, name string, object json.RawMessage, unused ...string) {
	var known []string
	for field := range reflect.TypeFor[T]().Fields() {
		if key := field.Tag.Get("json"); key != "" {
			known = append(known, key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(entriesOf(object))) {
		if !slices.Contains(known, key) && !slices.Contains(unused, key) {
			r.IgnoreKey(r.Place(name), key, known)
		}
	}
}

// entriesOf is for what has been decoded before. Anything but an object has none.
func entriesOf(object json.RawMessage) (entries map[string]json.RawMessage) {
	_ = json.Unmarshal(object, &entries)
	return entries
}
