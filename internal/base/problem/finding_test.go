package problem

import (
	"reflect"
	"testing"
)

func TestMerge(t *testing.T) {
	at := func(rule Rule, line int, message string, varies bool, leaves ...string) Finding {
		return Finding{Rule: rule, Varies: varies, Problem: Problem{File: "f", Line: line, Message: message, Leaves: leaves}}
	}
	got := Merge([]Finding{
		at("a", 2, "same", false, "y"),
		at("b", 2, "same", false, "y"),
		at("a", 2, "same", false, "x", "y"),
		at("a", 1, "port 1", true, "x"),
		at("a", 1, "port 2", true, "y"),
	})
	varying := at("a", 1, "port 1", true, "x", "y")
	varying.Similar = []string{"port 2"}
	want := []Finding{at("a", 2, "same", false, "x", "y"), at("b", 2, "same", false, "y"), varying}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
}
