package fleet

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"fleetgen/evaluator"
	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/manifest"
)

// sharedHelm knows no repositories: it is for the copies of charts.
type sharedHelm struct {
	renderer *helm.Renderer
	store    *cache.Store
}

func (s Settings) openHelm() sharedHelm {
	store := s.OpenCache()
	return sharedHelm{s.newHelm(nil, store), store}
}

// Copies returns the fleet's vendored charts.
func (f *Fleet) Copies() *helm.Copies { return f.copiesOf(f.Tree.Dir, f.Evaluator.OnInput) }

func (s Settings) copiesOf(fleetDir string, onInput func(path string)) *helm.Copies {
	return &helm.Copies{Dir: filepath.Join(fleetDir, helm.CopiesDir), AnyHelm: s.anyHelm, OnInput: onInput}
}

// Vendoring returns the same fleet, with its rendered charts from a renderer that is [helm.Renderer.Fetching].
func (f *Fleet) Vendoring(renderer *helm.Renderer) *Fleet {
	vendoring := *f
	vendoring.vendoring = renderer
	return &vendoring
}

func (s Settings) chartsOf(fleetDir string, options evaluator.Options) evaluator.Charts {
	if s.helm == nil { // there is no fleet yet
		s.helm = s.openHelm
	}
	shared := s.helm()
	return chartService{shared.renderer.Reading(s.copiesOf(fleetDir, options.OnInput)), shared.store}
}

// chartService is the other end of templates/internal/RenderedChart.pkl.
type chartService struct {
	renderer *helm.Renderer
	store    *cache.Store
}

// chartProtocol is the version of requests and replies. Fleets keep their copy of the template, so old ones must last.
const chartProtocol = 1

// chartRequest is JSON, in Base64, after the URI's scheme.
type chartRequest struct {
	Version     int
	Source      json.RawMessage // as in an Application
	Namespace   string
	KubeVersion string
	APIVersions []string
}

// chartReply is a line of JSON. The objects follow it, as YAML.
type chartReply struct {
	Error    string            `json:"error,omitempty"`
	Varying  map[string]string `json:"varying,omitempty"` // by Kind/namespace/name
	Warnings []string          `json:"warnings,omitempty"`
}

func (c chartService) State(ctx context.Context) string {
	defer c.store.Close() // which only trims it
	return c.renderer.State(ctx)
}

func (c chartService) Render(ctx context.Context, uri string) []byte {
	defer c.store.Close()
	upstream, err := c.render(ctx, uri)
	reply := chartReply{Varying: map[string]string{}}
	for _, warning := range upstream.Warnings {
		reply.Warnings = append(reply.Warnings, textOf(warning))
	}
	if err != nil {
		var lines []string
		for _, failure := range problem.From(err) {
			lines = append(lines, textOf(failure))
		}
		// A misspelt key is often why a chart fails.
		reply.Error = strings.Join(append(lines, reply.Warnings...), "\n")
		upstream = helm.Upstream{}
	}
	for id, field := range upstream.Varying {
		reply.Varying[id.Kind+"/"+id.Namespace+"/"+id.Name] = field
	}
	text, _ := json.Marshal(reply) // it holds only text
	text = append(text, '\n')
	for _, object := range upstream.Objects {
		text = manifest.AppendYAML(append(text, "---\n"...), object.Fields)
	}
	return text
}

func (c chartService) render(ctx context.Context, uri string) (helm.Upstream, error) {
	var request chartRequest
	_, encoded, _ := strings.Cut(uri, ":")
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || json.Unmarshal(data, &request) != nil || request.Version != chartProtocol {
		return helm.Upstream{}, errors.New("this fleetgen cannot read the template's request; upgrade fleetgen")
	}
	cluster := render.Facts{KubeVersion: request.KubeVersion, APIVersions: request.APIVersions}
	return c.renderer.RenderSource(ctx, request.Source, request.Namespace, customAPIs{}.capabilitiesOf(cluster))
}

func textOf(p problem.Problem) string {
	if p.File != "" {
		p.Message = problem.Path(p.File) + " " + p.Message
	}
	return strings.TrimSpace(p.Message + "\n" + p.Hint)
}
