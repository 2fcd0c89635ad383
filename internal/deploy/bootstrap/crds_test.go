package bootstrap

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"fleetgen/internal/kube/client"
)

// A real server cannot be made to leave a CRD without a verdict.
func TestTheWaitForACRDEnds(t *testing.T) {
	server := httptest.NewServer(
		http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"status": {}}`) }),
	)
	defer server.Close()
	file := filepath.Join(t.TempDir(), "kubeconfig")
	err := clientcmd.WriteToFile(api.Config{
		Clusters: map[string]*api.Cluster{"c": {Server: server.URL}}, Contexts: map[string]*api.Context{"c": {Cluster: "c"}},
	}, file)
	if err != nil {
		t.Fatal(err)
	}
	config, err := client.LoadKubeconfig(file)
	if err != nil {
		t.Fatal(err)
	}
	step := &Step{Ref: client.Ref{Name: "widgets.example.com"}}
	if step.client, err = config.Connect("c", 0); err != nil {
		t.Fatal(err)
	}
	if err := step.establish(
		t.Context(),
		20*time.Millisecond,
	); err == nil ||
		!strings.Contains(err.Error(), "is not established after 20ms") {
		t.Errorf("got %v", err)
	}
}
