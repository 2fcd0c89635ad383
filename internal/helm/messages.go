package helm

import (
	"regexp"
	"strings"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

const redactedNotice = "Helm values may be secret; --show-secrets shows all that Helm said."

var quotedInChart = regexp.MustCompile(`"([^"\n]*)"`)

// faultsIn turns what Helm said about a release into findings.
func (p *program) faultsIn(release Release, said string) (faults []error) {
	shown := said
	if !p.showSecrets {
		shown = release.inputs.redact(said)
	}
	for _, finding := range explain(release.Chart, shown) {
		if strings.Contains(finding.Message+finding.Hint, secret.Hidden) {
			finding.Hint = strings.TrimSpace(finding.Hint + "\n" + redactedNotice)
		}
		faults = append(faults, finding)
	}
	return faults
}

// redact keeps, of what Helm said, the words of the chart and the keys of the values. Any value may be secret.
func (in *inputs) redact(said string) string {
	var known secret.Vocabulary
	addChart(&known, in.chart.files, "", 0)
	known.AddLiteral(in.release)
	for _, text := range in.values {
		addValues(&known, mapIn(text))
	}
	for _, arg := range in.args {
		flag, value, _ := strings.Cut(arg, "=")
		if strings.HasPrefix(flag, "--set") {
			key, assigned, _ := strings.Cut(value, "=")
			known.AddWords(key)
			known.Withhold(assigned)
		} else {
			known.AddWords(value)
		}
	}
	// No value may take a word out of the sentence by which a schema's verdict is known.
	if violations, isSchema := strings.CutPrefix(said, schemaFailure); isSchema {
		return schemaFailure + secret.Filter(violations, &known)
	}
	return secret.Filter(said, &known)
}

// addChart adds a chart's text, and the names by which Helm calls its templates.
func addChart(known *secret.Vocabulary, chart files, parent string, depth int) {
	prefix := parent + chart.declared().Name + "/"
	for name, data := range chart {
		known.AddLiteral(prefix + name)
		// The defaults may hold a password too.
		if name == "values.yaml" {
			addValues(known, mapIn(data))
		} else if !strings.HasPrefix(name, "charts/") && !strings.HasPrefix(name, "crds/") {
			known.AddWords(string(data))
			for _, quoted := range quotedInChart.FindAllSubmatch(data, -1) {
				known.AddLiteral(string(quoted[1]))
			}
		}
	}
	if depth < maxChartDepth {
		for _, subchart := range chart.subcharts() {
			addChart(known, subchart, prefix+"charts/", depth+1)
		}
	}
}

func addValues(known *secret.Vocabulary, value manifest.Value) {
	switch value := value.(type) {
	case map[string]manifest.Value:
		for key, field := range value {
			known.AddLiteral(key)
			addValues(known, field)
		}
	case []manifest.Value:
		for _, entry := range value {
			addValues(known, entry)
		}
	case string:
		known.Withhold(value)
	}
}
