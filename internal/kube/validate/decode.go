package validate

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// decoder fills Kubernetes' Go types as the server's strict decoding does. A JSON decoder would stop at the first
// wrong value, would not say in which entry of a list it is, and would quote it even if it is secret.
type decoder struct {
	// failed is set once a value could not be read.
	failed bool
	// newer leads to the owners of fields that came after [DefaultVersion]. Such a field may change the rules there.
	newer []fieldpath.Path
}

func (d *decoder) decode(at *place, value manifest.Value, into reflect.Value, schema kinds.Schema) {
	if value == nil {
		return
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		d.decode(at, value, into.Elem(), schema)
	case reflect.Struct:
		if custom, decodesItself := into.Addr().Interface().(json.Unmarshaler); decodesItself {
			d.custom(at, value, custom)
		} else if fields, fits := expect[map[string]manifest.Value](d, at, value, "an object"); fits {
			d.fields(at, fields, into, schema)
		}
	case reflect.Map:
		d.entries(at, value, into, schema)
	case reflect.Slice:
		d.list(at, value, into, schema)
	case reflect.String:
		text, _ := expect[string](d, at, value, "text")
		into.SetString(text)
	case reflect.Bool:
		truth, _ := expect[bool](d, at, value, "true or false")
		into.SetBool(truth)
	case reflect.Float64:
		number, _ := expect[json.Number](d, at, value, "a number")
		fraction, _ := number.Float64()
		into.SetFloat(fraction)
	case reflect.Uint8:
		into.SetUint(uint64(d.whole(at, value, 0, math.MaxUint8)))
	case reflect.Int32:
		into.SetInt(d.whole(at, value, math.MinInt32, math.MaxInt32))
	default:
		into.SetInt(d.whole(at, value, math.MinInt64, math.MaxInt64))
	}
}

func (d *decoder) fail(at *place, format string, args ...any) {
	d.failed = true
	at.refuse(format, args...)
}

func expect[T manifest.Value](d *decoder, at *place, value manifest.Value, want string) (T, bool) {
	typed, fits := value.(T)
	if fits {
		return typed, true
	}
	got, scalar := describe(value)
	d.fail(at, "is %s, but must be %s", got, want)
	if _, wantsText := manifest.Value(typed).(string); wantsText && scalar {
		at.remedy("Put it in quotes.")
	}
	return typed, false
}

func describe(value manifest.Value) (words string, scalar bool) {
	switch value.(type) {
	case string:
		return "text", true
	case bool:
		return "a Boolean", true
	case json.Number:
		return "a number", true
	case []manifest.Value:
		return "a list", false
	}
	return "an object", false
}

func (d *decoder) entries(at *place, value manifest.Value, into reflect.Value, schema kinds.Schema) {
	entries, _ := expect[map[string]manifest.Value](d, at, value, "a map")
	into.Set(reflect.MakeMapWithSize(into.Type(), len(entries)))
	for _, key := range manifest.Keys(entries) {
		entry := reflect.New(into.Type().Elem()).Elem()
		d.decode(at.child(key), entries[key], entry, schema.Field(key))
		into.SetMapIndex(reflect.ValueOf(key).Convert(into.Type().Key()), entry)
	}
}

func (d *decoder) list(at *place, value manifest.Value, into reflect.Value, schema kinds.Schema) {
	if _, isList := value.([]manifest.Value); !isList && into.Type().Elem().Kind() == reflect.Uint8 {
		text, _ := expect[string](d, at, value, "text in Base64")
		data, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			d.fail(at, "is not valid Base64")
		}
		into.SetBytes(data)
		return
	}
	entries, _ := expect[[]manifest.Value](d, at, value, "a list")
	into.Set(reflect.MakeSlice(into.Type(), len(entries), len(entries)))
	for i, entry := range entries {
		d.decode(at.index(i), entry, into.Index(i), schema)
	}
}

func (d *decoder) whole(at *place, value manifest.Value, least, most int64) int64 {
	number, fits := expect[json.Number](d, at, value, "a whole number")
	if !fits {
		return 0
	}
	whole, err := number.Int64()
	if err != nil {
		// Clients send 1.0 and 1e3 as whole numbers.
		fraction, _ := number.Float64()
		whole, err = strconv.ParseInt(strconv.FormatFloat(fraction, 'f', -1, 64), 10, 64)
	}
	if err != nil || whole < least || whole > most {
		d.fail(at, "must be a whole number, and at most %d", most)
	}
	return whole
}

// custom fills a type that has its own syntax.
func (d *decoder) custom(at *place, value manifest.Value, into json.Unmarshaler) {
	want := "a valid schema"
	switch into := into.(type) {
	case *intstr.IntOrString:
		if text, isText := value.(string); isText {
			*into = intstr.FromString(text)
		} else {
			*into = intstr.FromInt32(int32(d.whole(at, value, math.MinInt32, math.MaxInt32)))
		}
		return
	case *resource.Quantity:
		want = "a quantity, such as 2, 500m or 128Mi"
		if hugeExponent.MatchString(fmt.Sprint(value)) {
			d.fail(at, "has an exponent that is too large to check")
			return
		}
	case *metav1.Time:
		want = "a time, such as 2030-01-31T12:00:00Z"
	case *metav1.MicroTime:
		want = "a time, such as 2030-01-31T12:00:00.000000Z"
	}
	data, err := json.Marshal(value)
	if err != nil || into.UnmarshalJSON(data) != nil {
		d.fail(at, "must be %s", want)
	}
}

// hugeExponent finds the quantities that would take minutes to round or compare.
var hugeExponent = regexp.MustCompile(`[eE][-+]?0*[1-9]\d{4,}\s*$`)
