package manifest

import (
	"reflect"
	"testing"
)

func TestAPoolSharesWhatIsEqualAndChangesNothing(t *testing.T) {
	specs := []string{
		"{a: 1}", "{a: '1'}", "{a: 1.0}", "{b: 1}", "{a: 1, b: 1}", "{ab: 1}", "{a: [1]}", "{a: {}}", "{a: []}",
		"{a: null}", "{a: ''}", "{a: false}", "{a: 'false'}", "{a: [1, 2]}", "{a: [2, 1]}", "{a: [[1], 2]}", "{}",
	}
	parse := func(spec string) Object {
		objects, err := Parse([]byte("apiVersion: v1\nkind: Thing\nspec: " + spec + "\n"))
		if err != nil || len(objects) != 1 {
			t.Fatalf("%s: got %v, %v", spec, objects, err)
		}
		return objects[0]
	}
	address := func(object Object) uintptr { return reflect.ValueOf(object.Fields["spec"]).Pointer() }
	var pool Pool
	for _, spec := range specs {
		first, second := pool.Share(parse(spec)), pool.Share(parse(spec))
		if want := parse(spec); !reflect.DeepEqual(first, want) || !reflect.DeepEqual(second, want) {
			t.Errorf("%s became %v and %v", spec, first.Fields, second.Fields)
		}
		other := parse(spec)
		other.Fields["kind"] = "Other"
		if address(first) != address(second) || address(first) != address(pool.Share(other)) {
			t.Errorf("%s is kept twice", spec)
		}
	}
}
