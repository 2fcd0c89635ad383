package main

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

// renovateConfig is the part of the configuration in docs/releasing.md that decides what is found.
type renovateConfig struct {
	IgnorePaths    []string
	CustomManagers []struct {
		FileMatch, MatchStrings []string
		DatasourceTemplate      string
	}
}

// find lists "datasource name version". Renovate uses RE2, as Go does. Each pattern searches the matches of the last.
func (c renovateConfig) find(name, text string) (found []string) {
	isIgnored := func(glob string) bool { return strings.HasPrefix(name, strings.TrimSuffix(glob, "**")) }
	for _, manager := range c.CustomManagers {
		if slices.ContainsFunc(c.IgnorePaths, isIgnored) || !regexp.MustCompile(manager.FileMatch[0]).MatchString(name) {
			continue
		}
		matches := []string{text}
		var pattern *regexp.Regexp
		for _, expression := range manager.MatchStrings {
			pattern = regexp.MustCompile(expression)
			matches = pattern.FindAllString(strings.Join(matches, "\n"), -1)
		}
		for _, match := range matches {
			datasource := cmp.Or(manager.DatasourceTemplate, "$datasource")
			found = append(found, pattern.ReplaceAllString(match, datasource+" $depName $currentValue"))
		}
	}
	return found
}

func TestRenovateFindsTheVersions(t *testing.T) {
	blocks := codeBlock.FindAllStringSubmatch(readFile(t, filepath.Join(testenv.Root(), "docs", "releasing.md")), -1)
	var config renovateConfig
	var examples string
	for _, block := range blocks {
		switch block[1] {
		case "pkl":
			examples += block[2]
		case "json":
			if err := json.Unmarshal([]byte(block[2]), &config); err != nil {
				t.Fatal(err)
			}
		}
	}
	expect := func(where string, got []string, want ...string) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("in %s: got %q, want %q", where, got, want)
		}
	}
	expect("the page", config.find("fleet/fleet.pkl", examples),
		"docker registry.example.com/proxy 1.27.0", "docker registry.example.com/proxy 1.26.3",
		"docker registry.example.com/cache 7.2.5", "helm cache 2.1.0")
	for _, name := range []string{"out/a.pkl", "templates/a.pkl", "fleet/vendored-charts/a.pkl", "fleet/a.yaml"} {
		expect(name, config.find(name, examples))
	}
	pinned := `image = "registry.example.com:5000/a:1.2@sha256:` + strings.Repeat("0", 64) + `"`
	expect("a pinned image", config.find("fleet/fleet.pkl", pinned), "docker registry.example.com:5000/a 1.2")

	var inFleet []string
	err := fs.WalkDir(os.DirFS(testenv.Root()), "fleet", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			inFleet = append(inFleet, config.find(name, readFile(t, filepath.Join(testenv.Root(), name)))...)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	expect("the example fleet", inFleet,
		"docker registry.example.com/backup-operator 1.8.1", "docker registry.example.com/trace-agent 0.9.2")
}
