package conformance

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"fleetgen/internal/testenv"
)

func decode(t *testing.T, manifest []byte) *unstructured.Unstructured {
	t.Helper()
	object := &unstructured.Unstructured{}
	if err := yaml.UnmarshalStrict(manifest, object); err != nil {
		t.Fatalf("%v\n%s", err, manifest)
	}
	return object
}

// render returns the manifests that plain Pkl writes for a fleet, by path.
func render(t *testing.T, fleet string) map[string][]byte {
	t.Helper()
	leaves, err := filepath.Glob(filepath.Join(fleet, "*", "*", "*", "fleet.pkl"))
	if err != nil || len(leaves) == 0 {
		t.Fatalf("no leaves in %s: %v", fleet, err)
	}
	out := t.TempDir()
	pkl(t, append([]string{"eval", "-m", out}, leaves...)...)
	manifests := map[string][]byte{}
	err = fs.WalkDir(os.DirFS(out), ".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".yaml") {
			manifests[path], err = os.ReadFile(filepath.Join(out, path))
		}
		return err
	})
	if err != nil || len(manifests) < len(leaves) {
		t.Fatalf("%d leaves rendered %d manifests: %v", len(leaves), len(manifests), err)
	}
	return manifests
}

func pkl(t *testing.T, args ...string) []byte {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, testenv.Program(t, "pkl"), args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("pkl: %v\n%s", err, &stderr)
	}
	return stdout
}
