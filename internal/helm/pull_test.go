package helm

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"fleetgen/internal/base/problem"
)

// serveChart is both a Helm repository and an OCI registry.
func serveChart(t *testing.T, archive string) (server *httptest.Server, imageDigest string) {
	const config = `{"apiVersion":"v2","name":"web","version":"1.0.0"}`
	digest := func(text string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text))) }
	image := fmt.Sprintf(
		`{"schemaVersion":2,"config":{"mediaType":"application/vnd.cncf.helm.config.v1+json","digest":%q,"size":%d},
		"layers":[{"mediaType":"application/vnd.cncf.helm.chart.content.v1.tar+gzip","digest":%q,"size":%d}]}`,
		digest(config),
		len(config),
		digest(archive),
		len(archive),
	)
	index := "apiVersion: v1\nentries: {web: [{apiVersion: v2, name: web, version: 1.0.0, urls: [web-1.0.0.tgz]}]}"
	pages := map[string]string{
		"/index.yaml":                             index,
		"/web-1.0.0.tgz":                          archive,
		"/v2/acme/web/manifests/stable":           image,
		"/v2/acme/web/manifests/1.0.0":            image,
		"/v2/acme/web/manifests/" + digest(image): image,
		"/v2/acme/web/blobs/" + digest(config):    config,
		"/v2/acme/web/blobs/" + digest(archive):   archive,
	}
	server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, has := pages[r.URL.Path]
		if !has {
			http.NotFound(w, r)
			return
		}
		if page == image {
			w.Header().Set("Content-Type", "application/vnd.oci.image.manifest.v1+json")
		}
		w.Header().Set("Docker-Content-Digest", digest(page))
		w.Header().Set("Content-Length", strconv.Itoa(len(page)))
		_, _ = w.Write([]byte(page))
	}))
	t.Cleanup(server.Close)
	return server, digest(image)
}

func TestRemoteCharts(t *testing.T) {
	dir := repository(t, map[string]string{"web/Chart.yaml": chartYAML, "web/templates/a.yaml": configMap})
	_, err := New(Options{}).run(t.Context(), dir, nil, "package", "web")
	must(t, err)
	archive, err := os.ReadFile(filepath.Join(dir, "web-1.0.0.tgz"))
	must(t, err)
	server, digest := serveChart(t, string(archive))
	host := strings.TrimPrefix(server.URL, "http://")
	must(
		t,
		files{
			"all/Chart.yaml": []byte(
				"{apiVersion: v2, name: all, version: 1.0.0, dependencies: [{name: web, version: 1.x, repository: '" +
					server.URL + "'}]}",
			),
		}.write(
			dir,
		),
	)

	named := []string{
		"repoURL: '" + server.URL + "', chart: web",
		"repoURL: '" + host + "/acme', chart: web",
		"repoURL: 'oci://" + host + "/acme/web', path: .",
	}
	r := rendererOf(t, dir, false)
	for _, source := range append(named, "repoURL: '"+gitURL+"', path: all") {
		releases, err := renderSources(t, r, "{targetRevision: 1.0.0, "+source+"}")
		if err != nil || len(releases) != 1 || releases[0].Objects[0].ID.Name != "app-web" {
			t.Errorf("%s: %v, %v", source, releases, err)
		}
	}
	for _, source := range named {
		_, err := renderSources(t, r, "{targetRevision: 2.0.0, "+source+"}")
		if finding, _ := errors.AsType[problem.Finding](err); finding.Rule != NoRevision {
			t.Errorf("%s, absent: %v", source, err)
		}
	}
	for revision, want := range map[string]problem.Rule{
		digest: "", "stable": "", "absent": NoRevision, "sha256:" + strings.Repeat("1", 64): NoRevision,
	} {
		releases, err := renderSources(t, r, "{targetRevision: '"+revision+"', "+named[2]+"}")
		if finding, _ := errors.AsType[problem.Finding](err); finding.Rule != want || want == "" && len(releases) != 1 {
			t.Errorf("an artifact at %s: %v", revision, err)
		}
	}
	server.Close()
	_, err = renderSources(t, rendererOf(t, dir, false), "{targetRevision: stable, "+named[2]+"}")
	if _, isFinding := errors.AsType[problem.Finding](err); err == nil || isFinding {
		t.Errorf("a tag, unreachable: %v", err)
	}
	for _, source := range named {
		_, err := renderSources(t, rendererOf(t, dir, false), "{targetRevision: 1.0.0, "+source+"}")
		if _, isFinding := errors.AsType[problem.Finding](err); err == nil || isFinding {
			t.Errorf("%s, unreachable: %v", source, err)
		}
	}
}
