package helm

import (
	"strings"
	"testing"
)

func TestARepeatedKeyDoesNotLiftTheAliasLimit(t *testing.T) {
	const object = "apiVersion: v1\nkind: Secret\nkind: ConfigMap\n"
	if objects, err := objectsIn(
		[]byte(object+"a: &a x\nb: *a\n"),
		"",
	); err != nil || len(objects) != 1 ||
		objects[0].ID.Kind != "ConfigMap" {
		t.Errorf("got %v and %v, want one ConfigMap", objects, err)
	}
	bomb := []byte(object + "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 17) + "]\n")
	if _, err := objectsIn(bomb, ""); err == nil {
		t.Error("output with 17 MiB of aliases was read")
	}
	if mapIn(bomb) != nil {
		t.Error("values with 17 MiB of aliases were read")
	}
}
