package evaluator

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/pkl/syntax"
)

// saltOf digests the programs and the settings. Nothing can vouch for what the network will answer.
func saltOf(setup setup, pklVersion string) (salt string, known bool) {
	build, err := buildOfSelf()
	references := syntax.References(setup.Facts, syntax.Tokens(setup.Facts))
	readsMore := slices.ContainsFunc(references, func(reference syntax.Reference) bool {
		return !strings.HasPrefix(reference.Target, "pkl:")
	})
	if err != nil || setup.AllowHTTPS || readsMore {
		return "", false
	}
	project, _ := filepath.Rel(setup.Root, setup.Project) // empty without one
	parts := []string{build, pklVersion, setup.Facts, project, fmt.Sprint(setup.Limits), setup.chartState}
	for _, name := range slices.Sorted(maps.Keys(setup.Properties)) {
		parts = append(parts, "property", name, setup.Properties[name])
	}
	for _, name := range slices.Sorted(slices.Values(setup.AllowEnv)) {
		value, set := os.LookupEnv(name)
		parts = append(parts, "variable", name, fmt.Sprint(set), value)
	}
	if path := settingsFile(); path != "" { // it says where packages come from
		text, _ := os.ReadFile(path)
		parts = append(parts, "settings", string(text))
	}
	key := cache.KeyOf(parts...)
	return string(key[:]), true
}

// buildOfSelf tells apart even builds that have the same version: Go puts a hash of a program near its start.
func buildOfSelf() (string, error) {
	const buildIDWithin = 32 << 10
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(self)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, buildIDWithin))
	if info, recorded := debug.ReadBuildInfo(); recorded {
		return string(start) + info.String(), err
	}
	return string(start), err
}
