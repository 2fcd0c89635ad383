package seal

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestState(t *testing.T) {
	dir := fstest.MapFS{
		"file": {Data: []byte("a\r\n")},
		"link": {Data: []byte("file"), Mode: fs.ModeSymlink},
	}
	same, other := Checksum([]byte("a\n")), Checksum([]byte("b\n"))
	for _, test := range []struct {
		name, wanted, recorded string
		want                   State
	}{
		{"none", same, same, Absent},
		{"file", same, "", Current},
		{"file", other, same, Outdated},
		{"file", other, other, Edited},
		{"file", other, "", Foreign},
		{"link", same, same, Edited},
		{"link", "", "", Foreign},
	} {
		file, err := Read(dir, test.name)
		if got := file.State(test.wanted, test.recorded); err != nil || got != test.want {
			t.Errorf("%+v: got %v, %v", test, got, err)
		}
	}
}
