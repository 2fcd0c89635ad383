package argocd

import (
	"os"
	"testing"

	"fleetgen/internal/cli"
	"fleetgen/internal/testenv/argocd"
)

func TestMain(m *testing.M) {
	argocd.Main(m, func() { os.Exit(cli.Main("")) })
}
