package helm

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// Release is what one chart of an Application deploys.
type Release struct {
	Name  string
	Chart string // for messages: "chart charts/web at v1.2.0"
	// Namespace is the destination's. Objects of built-in kinds have it filled in;
	// for other kinds, only the cluster knows whether it applies.
	Namespace string
	Objects   []manifest.Object // CRDs and hooks too, in Helm's order; the caller's to change

	inputs *inputs
	output *output
}

// HasSecretValues reports whether its values, inline or from files, hold what looks like a password.
func (r *Release) HasSecretValues() bool {
	return slices.ContainsFunc(r.inputs.values, func(text []byte) bool { return secret.InValues(mapIn(text)) })
}

// Render returns an Application's charts as Argo CD would render them, in the order of its sources.
// Sources that are no charts are left out. If the Application or a chart is at fault, the error is a
// [problem.Finding].
func (r *Renderer) Render(ctx context.Context, app Application) ([]Release, error) {
	result := r.renderSources(ctx, app)
	if len(result.errs) > 0 {
		return nil, result.errs[0]
	}
	return result.releases, nil
}

// outcome is what came of each chart of an Application.
type outcome struct {
	Application
	spec     spec
	releases []Release // the charts that rendered
	warnings problem.List
	errs     []error

	readsAPIs bool
}

func (r *Renderer) renderSources(ctx context.Context, app Application) outcome {
	spec, err := app.spec()
	if err != nil {
		return outcome{Application: app, errs: []error{err}}
	}
	result := outcome{Application: app, spec: spec}
	for _, from := range spec.Sources {
		if !from.mayBeChart(app.Leaf) || r.lacksChart(ctx, from) {
			continue
		}
		release := Release{Chart: from.address().String(), Namespace: spec.Destination.Namespace}
		err := r.renderRelease(ctx, &release, app, spec, from)
		if release.inputs != nil { // a misspelt key is often why the chart fails
			result.readsAPIs = result.readsAPIs || release.inputs.readsAPIs
			result.warnings = append(result.warnings, release.unknownKeys()...)
			result.warnings = append(result.warnings, release.inputs.chart.warnings(release.Chart)...)
		}
		if refused, is := errors.AsType[*helmError](err); is && release.inputs != nil {
			result.errs = append(result.errs, r.faultsIn(release, refused.text)...)
		} else if err != nil {
			result.errs = append(result.errs, about(release.Chart, err))
		} else {
			result.releases = append(result.releases, release)
		}
	}
	return result
}

func (c *chart) warnings(name string) problem.List {
	if !c.uncommitted {
		return nil
	}
	return problem.List{problem.In("", "%s has uncommitted changes, which are not rendered", name).
		WithHint("Charts are read from git, as Argo CD reads them. Commit the changes.")}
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

func (r *Renderer) renderRelease(
	ctx context.Context, release *Release, owner Application, app spec, from source,
) error {
	if r.copies == nil { // a copy's lock can say which Helm is needed
		if _, err := r.identify(ctx); err != nil {
			return err
		}
	}
	loaded, err := r.load(ctx, from.address())
	if err != nil {
		return err
	}
	release.inputs, err = r.templateInputs(ctx, owner, app, from, loaded)
	if err != nil {
		return err
	}
	release.Name = release.inputs.release
	release.output, err = r.template(ctx, release.inputs)
	if err != nil {
		return err
	}
	release.Objects, err = objectsIn(release.output.first, release.Namespace)
	return err
}

// schemaFailure starts what Helm says when values break a chart's schema.
const schemaFailure = "values don't meet the specifications of the schema(s) in the following chart(s):"

// explain makes a finding of each violation of a schema, or one of anything else that Helm said.
func explain(chart, said string) []problem.Finding {
	if findings := schemaViolations(chart, said); len(findings) > 0 {
		return findings
	}
	headline, detail, _ := strings.Cut(said, "\n")
	return []problem.Finding{newFinding(BadRender, "%s does not render: %s", chart, headline).WithHint("%s", detail)}
}

func schemaViolations(chart, said string) (findings []problem.Finding) {
	violations, isSchema := strings.CutPrefix(said, schemaFailure)
	if !isSchema {
		return nil
	}
	owner := ""
	for line := range strings.Lines(violations) {
		text, isViolation := strings.CutPrefix(strings.TrimRight(line, "\n"), "- ")
		switch {
		case isViolation:
			findings = append(findings, newFinding(BadValues, "%s rejects its values: %s", chart, text).
				WithHint("The rule is in values.schema.json of %s.", owner))
		case strings.HasPrefix(line, " ") && len(findings) > 0:
			findings[len(findings)-1].Hint += "\n" + text
		default:
			owner = strings.TrimSuffix(text, ":")
		}
	}
	return findings
}
