package probe

import (
	"reflect"
	"testing"
)

func TestSignals(t *testing.T) {
	got := Signals([]string{
		`"fleetgen:3" = "fleetgen:3"`,
		`name = "the user's own"`,
		`"fleetgen:4 yes:" + words = "fleetgen:4 yes:YSxi,Yw=="`,
	})
	want := []Signal{{Name: "3"}, {Name: "4 yes", Words: []string{"a,b", "c"}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAsked(t *testing.T) {
	for text, want := range map[string][2]string{"YSxi,Yw==": {"a,b", "c"}, "Yw==,": {"c", ""}, "Yw==": {}, "?,?": {}} {
		if module, value := Asked(text); [2]string{module, value} != want {
			t.Errorf("%s: got %q and %q, want %q", text, module, value, want)
		}
	}
}
