package helm

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// locked returns the dependencies as the lock file pins them, if there is one. Helm refuses one that is stale.
func (f files) locked(address chartAddress) ([]dependency, error) {
	chart := f.declared()
	name := "requirements.lock"
	if f[name] == nil {
		name = "Chart.lock"
	}
	if f[name] == nil {
		return chart.Dependencies, nil
	}
	lock := f.metadata(name)

	// The digest is of the URLs that aliases stood for.
	resolved := slices.Clone(chart.Dependencies)
	for i, each := range resolved {
		isAlias := strings.HasPrefix(each.Repository, "@") || strings.HasPrefix(each.Repository, "alias:")
		if isAlias && i < len(lock.Dependencies) {
			resolved[i].Repository = lock.Dependencies[i].Repository
		}
	}
	inputs := []any{[][]dependency{resolved, lock.Dependencies}}
	if chart.APIVersion == "v1" || chart.APIVersion == "" { // Helm 2 may have written it
		inputs = append(inputs, map[string][]dependency{"dependencies": chart.Dependencies})
	}
	for _, input := range inputs {
		data, err := json.Marshal(input)
		if err != nil {
			return nil, err
		}
		if lock.Digest == fmt.Sprintf("sha256:%x", sha256.Sum256(data)) {
			return lock.Dependencies, nil
		}
	}
	return nil, newFinding(BadSource, "%s has a %s that is out of step with its dependencies", address, name).
		WithHint("Run `helm dependency update` in the chart, and commit the lock file.")
}
