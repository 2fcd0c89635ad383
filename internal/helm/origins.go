package helm

import (
	"encoding/json"
	"strings"
)

// Charts lists the sources that say they are charts, without reading a repository.
// A bare path in git is left out: only its files can tell.
func (a Application) Charts() (charts []Origin, err error) {
	spec, err := a.spec()
	if err != nil {
		return nil, err
	}
	for _, from := range spec.Sources {
		saysSo := from.Chart != "" || from.Helm != nil || strings.HasPrefix(from.RepoURL, ociScheme)
		if saysSo && from.mayBeChart(a.Leaf) {
			charts = append(charts, from.address().origin())
		}
	}
	return charts, nil
}

// OriginOf reads one source of an Application, given as JSON.
func OriginOf(data json.RawMessage) (Origin, error) {
	var from source
	if err := json.Unmarshal(data, &from); err != nil {
		return Origin{}, err
	}
	return from.address().origin(), nil
}
