package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"
)

func open(t *testing.T, dir string) *Store {
	t.Helper()
	store, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func TestDamageIsAMissAndIsMended(t *testing.T) {
	store, key, other := open(t, t.TempDir()), KeyOf("a", "b"), KeyOf("ab", "")
	store.Put(other, []byte("another"))
	for name, damage := range map[string]func(path string, data []byte) error{
		"empty": func(path string, _ []byte) error { return os.WriteFile(path, nil, 0o600) },
		"cut":   func(path string, data []byte) error { return os.WriteFile(path, data[:len(data)-1], 0o600) },
		"altered": func(path string, data []byte) error {
			return os.WriteFile(path, bytes.Replace(data, []byte("tent"), []byte("text"), 1), 0o600)
		},
		"swapped":   func(path string, _ []byte) error { return os.Link(store.path(other), path) },
		"directory": func(path string, _ []byte) error { return os.Mkdir(path, 0o700) },
		"pipe":      func(path string, _ []byte) error { return syscall.Mkfifo(path, 0o600) },
	} {
		store.Put(key, []byte("content"))
		if got, hit := store.Get(key); !hit || string(got) != "content" {
			t.Fatalf("before %s: got %q", name, got)
		}
		data, _ := os.ReadFile(store.path(key))
		_ = os.Remove(store.path(key))
		if err := damage(store.path(key), data); err != nil {
			t.Fatal(err)
		}
		if got, hit := store.Get(key); hit {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestPrivate(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, resultsDir), 0o755); err != nil {
		t.Fatal(err)
	}
	store := open(t, dir)
	store.Put(KeyOf(), []byte("secret"))
	for path, want := range map[string]os.FileMode{store.dir: 0o700, store.path(KeyOf()): 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestBoundedAndKeepsWhatIsUsed(t *testing.T) {
	t.Setenv(SizeVariable, "40KiB")
	dir, favourite := t.TempDir(), KeyOf("0")
	for run := range 40 {
		store := open(t, dir)
		entries, _ := filepath.Glob(store.dir + "/*")
		for _, path := range entries { // a day passes
			info, _ := os.Stat(path)
			_ = os.Chtimes(path, time.Time{}, info.ModTime().Add(-24*time.Hour))
		}
		store.Put(KeyOf(strconv.Itoa(run)), []byte("content"))
		if _, hit := store.Get(favourite); !hit {
			t.Fatalf("run %d: the entry that every run uses is gone", run)
		}
		store.Close()
		if size := sizeOf(store.dir) - blockSize; size > 40<<10 {
			t.Fatalf("run %d: %d bytes", run, size)
		}
	}
}

func TestConcurrentRunsSeeWholeEntries(t *testing.T) {
	dir, key := t.TempDir(), KeyOf("shared")
	var runs sync.WaitGroup
	for run := range 4 {
		store := open(t, dir)
		runs.Go(func() {
			defer store.Close()
			for range 100 {
				store.Put(key, bytes.Repeat([]byte{byte(run)}, 20_000))
				if got, hit := store.Get(key); hit && bytes.Count(got, got[:1]) != 20_000 {
					t.Error("an entry mixes two writes")
				}
			}
		})
	}
	runs.Wait()
}

func TestCleanSparesOtherFiles(t *testing.T) {
	dir := t.TempDir()
	store := open(t, dir)
	store.Put(KeyOf(), []byte("content"))
	theirs := filepath.Join(store.dir, "report.txt")
	if err := os.WriteFile(theirs, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	freed, err := Clean(dir)
	if left, _ := filepath.Glob(
		store.dir + "/*",
	); err != nil || freed != blockSize || len(left) != 1 ||
		left[0] != theirs {
		t.Errorf("freed %d, left %v, %v", freed, left, err)
	}
}
