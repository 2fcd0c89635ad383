package manifest

import (
	"slices"
	"testing"
)

func TestListItemsHaveTheirOwnLines(t *testing.T) {
	for source, want := range map[string][]int{
		"# list\n---\napiVersion: v1\nitems:\n- a:\n  - 1\n# next\n-\n  b: 2\nkind: List\nother:\n- 3\n":     {5, 8},
		"apiVersion: v1\r\nkind: List\r\nitems:\r\n  - a: |\r\n      - text\r\n\r\n  - b: 2\r\n":             {4, 7},
		"\n{\"apiVersion\": \"v1\", \"a\": {\"items\": [1]},\n\"items\": [\n{\n},\n{}], \"kind\": \"List\"}": {4, 6},
		"\napiVersion: v1\nkind: List\nitems: [a,\n  b]\n":                                                   {2, 2},
	} {
		documents, err := ReadDocuments([]byte(source))
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, item := range Unwrap(documents) {
			got = append(got, item.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: lines %v, want %v", source, got, want)
		}
	}
}
