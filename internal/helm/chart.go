package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

const (
	maxChartBytes = 100 << 20 // unpacked; Helm's own limit
	maxChartDepth = 20
)

// files holds content by slash-separated, relative path.
type files map[string][]byte

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) read(name string) ([]byte, error) {
	if data, has := f[name]; has {
		return data, nil
	}
	return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

// chart is a chart with all of its dependencies.
type chart struct {
	files
	digest       string
	uncommitted  bool // its work tree has edits that it lacks
	mentionsAPIs bool
	skipsSchemas bool // it is a copy, and checking its values would read more than the copy
	usage        func() *valuesUsage
}

// metadata is what matters here of Chart.yaml or Chart.lock.
type metadata struct {
	APIVersion, Name, Version, Type string
	Digest                          string // of a lock file
	Dependencies                    []dependency
}

// dependency has Helm's fields in Helm's order, since a lock file's digest is of their JSON.
type dependency struct {
	Name         string            `json:"name"`
	Version      string            `json:"version,omitempty"`
	Repository   string            `json:"repository"`
	Condition    string            `json:"condition,omitempty"`
	Tags         []string          `json:"tags,omitempty"`
	Enabled      bool              `json:"enabled,omitempty"`
	ImportValues []json.RawMessage `json:"import-values,omitempty"`
	Alias        string            `json:"alias,omitempty"`
}

// metadata merges the named files; Helm reports what is malformed.
func (f files) metadata(names ...string) (all metadata) {
	for _, name := range names {
		_ = yaml.Unmarshal(f[name], &all)
	}
	return all
}

func (f files) declared() metadata { return f.metadata("Chart.yaml", "requirements.yaml") }

// subcharts returns the charts in charts/, packed or not, by name.
func (f files) subcharts() map[string]files {
	byFolder := map[string]files{}
	for name, data := range f {
		rest, below := strings.CutPrefix(name, "charts/")
		folder, within, unpacked := strings.Cut(rest, "/")
		switch {
		case below && unpacked:
			if byFolder[folder] == nil {
				byFolder[folder] = files{}
			}
			byFolder[folder][within] = data
		case below && strings.HasSuffix(rest, ".tgz"):
			byFolder[folder], _ = unpack(data) // Helm reports a damaged one
		}
	}
	byName := map[string]files{}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		byName[byFolder[folder].declared().Name] = byFolder[folder]
	}
	return byName
}

func (f files) digest() string {
	hash := sha256.New()
	for _, name := range f.names() {
		_, _ = fmt.Fprintf(hash, "%q %d\n", name, len(f[name]))
		hash.Write(f[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func (f files) write(dir string) error {
	for name, data := range f {
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// pack gives equal files equal bytes, which Helm's archives, with their times, lack.
func (f files) pack() ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	for _, name := range f.names() {
		header := &tar.Header{Name: "chart/" + name, Mode: 0o600, Size: int64(len(f[name]))}
		if err := entries.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := entries.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(entries.Close(), zipped.Close())
	return archive.Bytes(), err
}

// unpack reads a packaged chart, whose files all lie in one folder.
func unpack(archive []byte) (files, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	entries := tar.NewReader(unzipped)
	unpacked := files{}
	var size int64
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return unpacked, nil
		} else if err != nil {
			return nil, err
		}
		_, name, _ := strings.Cut(header.Name, "/")
		size += header.Size
		switch {
		case header.Size > maxChartBytes || size > maxChartBytes:
			return nil, errors.New("it unpacks to more than 100 MiB")
		case header.Typeflag != tar.TypeReg:
			continue
		case !fs.ValidPath(name) || !filepath.IsLocal(name):
			return nil, fmt.Errorf("it holds the path %q", header.Name)
		}
		if unpacked[name], err = io.ReadAll(entries); err != nil {
			return nil, err
		}
	}
}
