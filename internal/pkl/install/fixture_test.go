package install

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"fleetgen/internal/base/cache"
)

// fixture is a machine with no Pkl and an empty cache. Its finder knows only the sources that a test gives it.
type fixture struct {
	finder
	cache   string
	mutex   sync.Mutex
	notices []string
}

func newFixture(t *testing.T, sources ...source) *fixture {
	t.Helper()
	f := &fixture{cache: t.TempDir()}
	f.finder = newFinder(func(notice string) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.notices = append(f.notices, notice)
	})
	f.sources = sources
	f.retryDelay = time.Millisecond
	t.Setenv(cache.DirVariable, f.cache)
	t.Setenv(execVariable, "")
	t.Setenv(sourceVariable, "")
	t.Setenv("PATH", t.TempDir())
	return f
}

func (f *fixture) wantVersion(t *testing.T, explicit, want string) Program {
	t.Helper()
	program, err := f.find(t.Context(), explicit)
	if err != nil {
		t.Fatal(err)
	}
	if program.Version != want || !filepath.IsAbs(program.Command[0]) {
		t.Fatalf("found %v, version %q; want an absolute path to %s", program.Command, program.Version, want)
	}
	return program
}

func (f *fixture) wantError(t *testing.T, explicit string, parts ...string) {
	t.Helper()
	program, err := f.find(t.Context(), explicit)
	if err == nil {
		t.Fatalf("found %v; want an error", program.Command)
	}
	wantText(t, err.Error(), parts...)
}

func (f *fixture) wantNothingKept(t *testing.T) {
	t.Helper()
	if size := sizeOf(f.cache); size != 0 {
		t.Errorf("the cache holds %d bytes", size)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// pklScript stands in for a release of Pkl, as far as --version goes.
func pklScript(version string) string {
	return "#!/bin/sh\necho 'Pkl " + version + " (Linux, native)'\n"
}

func writeProgram(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func hashOf(content string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// sourceAt expects pklScript(version) at url.
func sourceAt(name, url, version string) source {
	return source{name: name, title: name, sha256: hashOf(pklScript(version)), patience: time.Minute, open: openURL(url)}
}

func workingSource(t *testing.T, name, version string) source {
	t.Helper()
	return sourceAt(name, serve(t, sending(pklScript(version))).URL, version)
}

func sending(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, content) }
}

func silent(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func endless(w http.ResponseWriter, _ *http.Request) {
	for chunk := make([]byte, 64<<10); ; time.Sleep(time.Millisecond) {
		if _, err := w.Write(chunk); err != nil {
			return
		}
	}
}
