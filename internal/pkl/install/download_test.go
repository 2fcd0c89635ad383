package install

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"
)

func TestConcurrentRunsDownloadOnce(t *testing.T) {
	var requests atomic.Int32
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		time.Sleep(100 * time.Millisecond)
		sending(pklScript(Version))(w, r)
	})
	f := newFixture(t, sourceAt("apple", server.URL, Version))
	var runs sync.WaitGroup
	for range 6 {
		runs.Go(func() {
			if _, err := f.find(t.Context(), ""); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	f.notices = nil
	f.wantVersion(t, "", Version)
	if requests.Load() != 1 || len(f.notices) != 0 {
		t.Errorf("%d requests, then notices %q; want 1 and none", requests.Load(), f.notices)
	}
}

func TestFailingSourceGivesWay(t *testing.T) {
	half := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "1000")
		_, _ = w.Write([]byte("#!/bin/sh"))
		_ = http.NewResponseController(w).Flush()
	}
	for name, test := range map[string]struct {
		handler  http.HandlerFunc
		patience time.Duration
		want     string
	}{
		"absent":  {http.NotFound, time.Minute, "404"},
		"cut off": {half, time.Minute, "unexpected EOF"},
		"endless": {endless, time.Minute, "larger than 1 MiB"},
		"silent":  {silent, 100 * time.Millisecond, "nothing arrived"},
		"stalled": {func(w http.ResponseWriter, r *http.Request) { half(w, r); silent(w, r) },
			100 * time.Millisecond, "nothing arrived"},
		"down": {nil, time.Minute, "refused"},
	} {
		t.Run(name, func(t *testing.T) {
			working, server := workingSource(t, "npm", Version), serve(t, test.handler)
			if test.handler == nil {
				server.Close()
			}
			failing := sourceAt("apple", server.URL, Version)
			failing.patience = test.patience
			f := newFixture(t, failing)
			f.maxBytes = 1 << 20
			f.wantError(t, "", "apple: ", test.want, "--pkl")
			f.wantNothingKept(t)
			f.sources = append(f.sources, working)
			f.wantVersion(t, "", Version)
		})
	}
}

func TestWrongChecksumEndsTheSearch(t *testing.T) {
	other := pklScript("9.9.9")
	f := newFixture(t, sourceAt("apple", serve(t, sending(other)).URL, Version), workingSource(t, "npm", Version))
	f.wantError(t, "", "wrong checksum", hashOf(other), hashOf(pklScript(Version)))
	f.wantNothingKept(t)
}

func TestDamagedCacheIsRenewed(t *testing.T) {
	f := newFixture(t, workingSource(t, "apple", Version))
	path := f.wantVersion(t, "", Version).Command[0]
	writeProgram(t, path, "")
	writeProgram(t, filepath.Join(path, "..", "..", "partial", "pkl"), "left by a killed run")
	f.wantVersion(t, "", Version)
}

func TestInterruptedDownloadTriesNoOtherSource(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server := serve(t, func(w http.ResponseWriter, r *http.Request) { cancel(); silent(w, r) })
	f := newFixture(t, sourceAt("apple", server.URL, Version), workingSource(t, "npm", Version))
	if _, err := f.find(ctx, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	f.wantNothingKept(t)
}

func TestDownloadIsRetried(t *testing.T) {
	for status, wantRequests := range map[int]int32{503: 3, 429: 3, 404: 1} {
		var requests atomic.Int32
		server := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if requests.Add(1) < maxTries {
				w.WriteHeader(status)
				return
			}
			sending(pklScript(Version))(w, r)
		})
		_, err := newFixture(t, sourceAt("apple", server.URL, Version)).find(t.Context(), "")
		if got := requests.Load(); got != wantRequests || (err == nil) != (wantRequests == maxTries) {
			t.Errorf("status %d: %d requests, then %v", status, got, err)
		}
	}
}

func TestMuslIsRefusedBeforeAnyDownload(t *testing.T) {
	f := newFixture(t, workingSource(t, "apple", Version))
	root := fstest.MapFS{"lib/ld-musl-x86_64.so.1": {}}
	f.onlyMusl = func() bool { return hasOnlyMusl(root) }
	f.wantError(t, "", "needs glibc", "pkl-alpine-linux-amd64")
	f.wantNothingKept(t)
	root["lib64/ld-linux-x86-64.so.2"] = &fstest.MapFile{}
	f.wantVersion(t, "", Version)
}
