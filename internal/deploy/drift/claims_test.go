package drift

import (
	"os"
	"path/filepath"
	"testing"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

func TestADeletedLeafIsKnownByItsApplicationsName(t *testing.T) {
	dir := t.TempDir()
	for _, layer := range []string{"", "chat/prod/eu", "chat-api/prod/eu"} {
		_ = os.MkdirAll(filepath.Join(dir, layer), 0o755)
		if err := os.WriteFile(filepath.Join(dir, layer, "fleet.pkl"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	fleet, err := tree.Walk(dir, filepath.Join(dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ present, tracked, want string }{
		{"chat-prod-eu", "old-shop-prod-eu", "old-shop/prod/eu"},
		{"chat-prod-eu", "argocd_chat-qa-eu", "chat/qa/eu"},
		{"chat-prod-eu", "chat-api-prod-eu", ""}, // there, but not selected
		{"chat-prod-eu", "shop-prod-us", ""},
		{"eu.chat", "eu.shop", "shop/prod/eu"},
		{"chat-prod", "chat-tools", ""},
		{"chat", "monitoring", ""},
	} {
		present := leaf{ID: tree.ID{App: "chat", Env: "prod", Cluster: "eu"}, application: &inFile{}}
		present.application.ID.Name = test.present
		claims := newClaims(fleet, tree.Selection{}, []leaf{present})
		if got := claims.ofTracked(test.tracked, manifest.ID{}, false, nil).owner; got != test.want {
			t.Errorf("%s beside %s: got %q, want %q", test.tracked, test.present, got, test.want)
		}
	}
}
