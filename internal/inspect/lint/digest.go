package lint

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/parallel"
)

// digester makes keys of plain data. It goes by reflection and takes unexported fields too, so that none can be left
// out. What a pointer leads to is digested once, and must not change.
type digester struct {
	pointed parallel.Memo[reflect.Value, cache.Key]
}

func (d *digester) of(value reflect.Value) cache.Key { return sha256.Sum256(d.append(nil, value)) }

func appendCount(text []byte, count int) []byte { return binary.AppendVarint(text, int64(count)) }

// append panics on what is no data, such as a function: nothing could vouch for what that gives.
func (d *digester) append(text []byte, value reflect.Value) []byte {
	switch kind := value.Kind(); {
	case kind == reflect.String:
		return append(appendCount(text, value.Len()), value.String()...)
	case kind == reflect.Bool && value.Bool():
		return append(text, 1)
	case kind == reflect.Bool:
		return append(text, 0)
	case value.CanInt():
		return binary.AppendVarint(text, value.Int())
	case value.CanFloat():
		return binary.AppendUvarint(text, math.Float64bits(value.Float()))
	case kind == reflect.Struct:
		for i := range value.NumField() {
			text = d.append(text, value.Field(i))
		}
		return text
	case !slices.Contains([]reflect.Kind{reflect.Interface, reflect.Pointer, reflect.Slice, reflect.Map}, kind):
		panic("cannot digest a " + value.Type().String())
	case value.IsNil():
		return append(text, 0)
	}
	return d.appendReferred(append(text, 1), value)
}

func (d *digester) appendReferred(text []byte, value reflect.Value) []byte {
	switch kind := value.Kind(); {
	case kind == reflect.Interface:
		name := value.Elem().Type().String()
		return d.append(append(appendCount(text, len(name)), name...), value.Elem())
	case kind == reflect.Pointer:
		digest, _ := d.pointed.Get(value.Elem(), func() (cache.Key, error) { return d.of(value.Elem()), nil })
		return append(text, digest[:]...)
	case kind == reflect.Map:
		var entries [][]byte
		for entry := value.MapRange(); entry.Next(); {
			entries = append(entries, d.append(d.append(nil, entry.Key()), entry.Value()))
		}
		slices.SortFunc(entries, bytes.Compare)
		return append(appendCount(text, len(entries)), slices.Concat(entries...)...)
	case value.Type().Elem().Kind() == reflect.Uint8:
		digest := sha256.Sum256(value.Bytes())
		return append(text, digest[:]...)
	}
	text = appendCount(text, value.Len())
	for i := range value.Len() {
		text = d.append(text, value.Index(i))
	}
	return text
}
