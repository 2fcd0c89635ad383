package helm

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// Release is what one chart of an Application deploys.
type Release struct {
	Name  string
	Chart string // for messages: "chart charts/web at v1.2.0"
	// Namespace is the destination's. Objects of built-in kinds have it filled in; for other kinds, only the cluster knows whether it applies.
	Namespace string
	Objects   []manifest.Object // CRDs and hooks too, in Helm's order; the caller's to change

	inputs *inputs
	output *output
}

// Render returns an Application's charts as Argo CD would render them, in the order of its sources.
// Sources that are no charts are left out. If the Application or a chart is at fault, the error is a
// [problem.Finding].
func (r *Renderer) Render(ctx context.Context, app Application) ([]Release, error) {
	result := r.attempt(ctx, app)
	if len(result.errs) > 0 {
		return nil, result.errs[0]
	}
	return result.releases, nil
}

// attempt is the outcome for each chart of an Application.
type attempt struct {
	Application
	spec     spec
	releases []Release // the charts that rendered
	warnings problem.List
	errs     []error
}

func (r *Renderer) attempt(ctx context.Context, app Application) attempt {
	spec, err := app.spec()
	if err != nil {
		return attempt{Application: app, errs: []error{err}}
	}
	result := attempt{Application: app, spec: spec}
	for _, from := range spec.Sources {
		if !from.mayBeChart(app.Leaf) || r.lacksChart(ctx, from) {
			continue
		}
		release := Release{Chart: from.address().String(), Namespace: spec.Destination.Namespace}
		err := r.fill(ctx, &release, app.ID.Name, spec, from)
		if release.inputs != nil { // a misspelt key is often why the chart fails
			result.warnings = append(result.warnings, release.unknownKeys()...)
			if release.inputs.chart.uncommitted {
				result.warnings = append(result.warnings, problem.In("", "%s has uncommitted changes, which are not rendered", release.Chart).
					WithHint("Charts are read from git, as Argo CD reads them. Commit the changes."))
			}
		}
		if refused, is := errors.AsType[*refusal](err); is && release.inputs != nil {
			result.errs = append(result.errs, explain(release.Chart, refused.text)...)
		} else if err != nil {
			result.errs = append(result.errs, err)
		} else {
			result.releases = append(result.releases, release)
		}
	}
	return result
}

// lacksChart is for a git source that does not say what it is.
func (r *Renderer) lacksChart(ctx context.Context, from source) bool {
	address := from.address()
	if from.Helm != nil || !address.inGit() {
		return false
	}
	tree, err := r.repos.Open(ctx, address.url, address.version)
	if err != nil {
		return false // loading reports it
	}
	_, err = tree.ReadFile(address.path + "/Chart.yaml")
	return errors.Is(err, fs.ErrNotExist)
}

func (r *Renderer) fill(ctx context.Context, release *Release, name string, app spec, from source) error {
	if _, err := r.identify(ctx); err != nil {
		return err
	}
	loaded, err := r.load(ctx, from.address())
	if err != nil {
		return err
	}
	if release.inputs, err = r.inputsOf(ctx, name, app, from, loaded); err != nil {
		return err
	}
	release.Name = release.inputs.release
	if release.output, err = r.template(ctx, release.inputs); err != nil {
		return err
	}
	release.Objects, err = objectsIn(release.output.first, release.Namespace)
	return err
}

// explain makes a finding of each violation of a schema, or one of any other refusal.
func explain(chart, said string) (findings []error) {
	if violations, isSchema := strings.CutPrefix(said, "values don't meet the specifications of the schema(s) in the following chart(s):"); isSchema {
		owner := ""
		for line := range strings.Lines(violations) {
			violation, isViolation := strings.CutPrefix(strings.TrimRight(line, "\n"), "- ")
			switch last := len(findings) - 1; {
			case isViolation:
				findings = append(findings, found(BadValues, "%s rejects its values: %s", chart, violation).WithHint("The rule is in values.schema.json of %s.", owner))
			case strings.HasPrefix(line, " ") && last >= 0:
				finding, _ := errors.AsType[problem.Finding](findings[last])
				findings[last] = finding.WithHint("%s\n%s", finding.Hint, violation)
			default:
				owner = strings.TrimSuffix(violation, ":")
			}
		}
	}
	if len(findings) == 0 {
		headline, detail, _ := strings.Cut(said, "\n")
		findings = append(findings, found(BadRender, "%s does not render: %s", chart, headline).WithHint("%s", detail))
	}
	return findings
}
