package ignore

import (
	"encoding/json"
	"testing"
)

func TestStripsWhatARuleNames(t *testing.T) {
	const object = `{"a/b":1,"list":[{"id":1,"name":"x"},{"id":2,"name":"y"}],"map":{"only":1}}`
	pointer := func(pointers ...string) Rule { return Rule{JSONPointers: pointers} }
	jq := func(expression string) Rule { return Rule{JQPathExpressions: []string{expression}} }
	for name, test := range map[string]struct {
		rule Rule
		want string
	}{
		"escaped key, emptied map": {pointer("/a~1b", "/map/only"), `{"list":[{"id":1,"name":"x"},{"id":2,"name":"y"}]}`},
		"positions do not shift":   {pointer("/list/0", "/list/1/id"), `{"a/b":1,"list":[{"name":"y"}],"map":{"only":1}}`},
		"absent":                   {pointer("/list/7", "/no/such"), object},
		"jq selection": {jq(`.list[] | select(.name | startswith("y")) | .id`),
			`{"a/b":1,"list":[{"id":1,"name":"x"},{"name":"y"}],"map":{"only":1}}`},
		"jq on an absent list": {jq(`.none[].id`), object},
	} {
		var value map[string]any
		if err := json.Unmarshal([]byte(object), &value); err != nil {
			t.Fatal(err)
		}
		paths, err := test.rule.Paths(value)
		rest, _ := Strip(value, paths)
		got, _ := json.Marshal(rest)
		if original, _ := json.Marshal(value); err != nil || string(got) != test.want || string(original) != object {
			t.Errorf("%s: got %s, %v; the original is %s", name, got, err, original)
		}
	}
	if _, err := jq(".a[").Paths(nil); err == nil {
		t.Error("a broken expression gave no error")
	}
}
