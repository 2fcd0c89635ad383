package manifest

import (
	"errors"
	"testing"
)

func TestCutFirstDocument(t *testing.T) {
	for stream, want := range map[string]string{
		"a: 1\n":                        "a: 1\n",
		"# c\n---\na: 1\n---\n# d\n":    "# c\n---\na: 1\n---\n# d\n",
		"a: 1\r\n---\r\n[\r\n":          "a: 1\r\n",
		"---\n---\na: 1\n":              "---\n",
		"%YAML 1.1\n---\na\n...\n--- b": "%YAML 1.1\n---\na\n",
	} {
		first, more := CutFirstDocument([]byte(stream))
		if string(first) != want || more != (want != stream) {
			t.Errorf("%q: got %q, %v", stream, first, more)
		}
	}
}

func TestCheckAliases(t *testing.T) {
	document := []byte("a: &a [x, y]\nb: [*a, *a, *a]\nb: repeated\n")
	if err := CheckAliases(document, 1000); err != nil {
		t.Errorf("within the limit: %v", err)
	}
	if failure, _ := errors.AsType[SyntaxError](CheckAliases(document, 100)); failure.Fault != OverLimit {
		t.Errorf("over the limit: got %+v", failure)
	}
}
