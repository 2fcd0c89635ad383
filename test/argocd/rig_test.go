package argocd

import (
	"net"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/argocd"
)

func TestOnlyLoopbackIsUp(t *testing.T) {
	t.Parallel()
	argocd.ForTest(t)
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range interfaces {
		if found.Flags&net.FlagUp != 0 && found.Flags&net.FlagLoopback == 0 {
			t.Errorf("%s is up", found.Name)
		}
	}
}

func TestDocsNameTheVersionThatRuns(t *testing.T) {
	t.Parallel()
	repo := argocd.ForTest(t).NewRepo(t, "version")
	printed := strings.TrimSpace(repo.Shell(t, "argocd version --client --short"))
	version, _, _ := strings.Cut(strings.TrimPrefix(printed, "argocd: "), "+")
	sentence := "controllers of Argo CD " + version + "."
	if !strings.Contains(readText(t, filepath.Join(testenv.Root(), "docs", "argocd.md")), sentence) {
		t.Errorf("docs/argocd.md does not say %q", sentence)
	}
}
