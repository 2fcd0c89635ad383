package files_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"fleetgen/internal/base/files"
)

func TestReadGivesWhatIsThereNow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	long := strings.Repeat("0123456789", 1000)
	for _, c := range []struct{ opened, read string }{{"", ""}, {"abc", "abc"}, {"", long}, {"abc", long}, {long, "abc"}} {
		if err := os.WriteFile(path, []byte(c.opened), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := files.Open(path, 0)
		if err := errors.Join(err, os.WriteFile(path, []byte(c.read), 0o600)); err != nil {
			t.Fatal(err)
		}
		for _, buffer := range [][]byte{nil, make([]byte, 3), make([]byte, 4096)} {
			if data, err := file.ReadAll(buffer); err != nil || data == nil || string(data) != c.read {
				t.Errorf("opened with %d bytes, read %d of %d: %v", len(c.opened), len(data), len(c.read), err)
			}
			if data, err := file.Read(buffer, 2); err != nil || string(data) != c.read[:min(2, len(c.read))] {
				t.Errorf("the first two bytes are %q: %v", data, err)
			}
		}
		file.Close()
	}
}

func TestOnlyWhatWasAskedForIsOpened(t *testing.T) {
	dir := files.RealPath(t.TempDir())
	folder, err := os.Open(dir)
	if err := errors.Join(err, os.WriteFile(dir+"/file", nil, 0o600), syscall.Mkfifo(dir+"/pipe", 0o600),
		os.Symlink("file", dir+"/link"), os.Symlink(".", dir+"/here")); err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	for _, path := range []string{dir, dir + "/pipe"} {
		if _, err := files.Open(path, 0); !errors.Is(err, files.ErrNotRegular) {
			t.Errorf("%s: %v", path, err)
		}
	}
	if _, err := files.OpenIn(folder, "link"); err == nil {
		t.Error("OpenIn followed a link")
	}
	for _, path := range []string{dir + "/link", dir + "/here/file"} {
		if _, err := files.OpenUnlinked(path); err == nil {
			t.Errorf("OpenUnlinked followed %s", path)
		}
	}
}
