package helm

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"strings"

	"fleetgen/internal/base/repourl"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/manifest"
)

// Application is an Argo CD Application, generated or hand-written, and the leaf that renders it.
type Application struct {
	manifest.Object
	Leaf   string       // app/env/cluster; a source whose path ends in it is the leaf's folder, not a chart
	Target Capabilities // of its destination, as far as they are known
}

type spec struct {
	Project           string
	Source            *source  // nil if the Application has `sources`
	Sources           []source // Source too
	Destination       destination
	IgnoreDifferences []ignore.Rule
}

type destination struct{ Name, Server, Namespace string }

type source struct {
	RepoURL, Path, Chart, TargetRevision, Ref string
	Helm                                      *settings
	Directory, Kustomize, Plugin              *struct{}
}

type settings struct {
	ReleaseName, Namespace, KubeVersion, Values                        string
	APIVersions, ValueFiles                                            []string
	ValuesObject                                                       *json.RawMessage
	Parameters                                                         []parameter
	FileParameters                                                     []struct{ Name, Path string }
	IgnoreMissingValueFiles, SkipCrds, SkipSchemaValidation, SkipTests bool
}

type parameter struct {
	Name, Value string
	ForceString bool
}

func (a Application) spec() (spec spec, err error) {
	data, err := json.Marshal(a.Fields["spec"])
	if err == nil {
		err = json.Unmarshal(data, &spec)
	}
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return spec, newFinding(BadSource, "%s: spec.%s cannot be a %s", a.ID, wrong.Field, wrong.Value)
	}
	if len(spec.Sources) > 0 {
		spec.Source = nil
	} else if spec.Source != nil {
		spec.Sources = []source{*spec.Source}
	}
	return spec, err
}

// mayBeChart is true if the source is a chart, or if only its files can tell.
func (s source) mayBeChart(leaf string) bool {
	switch {
	case s.Chart != "":
		return true
	case s.Directory != nil, s.Kustomize != nil, s.Plugin != nil, s.Path == "" && (s.Ref != "" || s.Helm == nil):
		return false
	}
	return s.Helm != nil || !strings.HasSuffix("/"+path.Clean(s.Path), "/"+leaf)
}

// chartAddress is a chart by name in a Helm repository or a registry, or by path in git.
type chartAddress struct {
	url, name, path, version string
	artifact                 bool // Argo CD fetches it without Helm, so the version may be any tag, or a digest
}

func (s source) address() chartAddress {
	url := strings.TrimSuffix(s.RepoURL, "/")
	switch {
	case strings.HasPrefix(url, ociScheme): // the URL names the whole artifact
		at := strings.LastIndex(url, "/")
		return chartAddress{url: url[:at], name: url[at+1:], version: s.TargetRevision, artifact: true}
	case s.Chart == "":
		return chartAddress{url: url, path: path.Clean(s.Path), version: cmp.Or(s.TargetRevision, "HEAD")}
	case !strings.Contains(url, "://"):
		url = ociScheme + url
	}
	return chartAddress{url: url, name: s.Chart, version: s.TargetRevision}
}

func (a chartAddress) inGit() bool { return a.name == "" }

func (a chartAddress) String() string {
	name := cmp.Or(a.name, a.path)
	if name == "." {
		name = repourl.Redact(a.url)
	}
	return "chart " + name + " at " + a.version
}

// ApplicationsIn returns the Applications in one of a leaf's files.
func ApplicationsIn(leaf string, data []byte) (apps []Application, err error) {
	objects, err := manifest.Parse(data)
	for _, object := range objects {
		if argocd.IsApplication(object.ID) {
			apps = append(apps, Application{Object: object, Leaf: leaf})
		}
	}
	return apps, err
}
