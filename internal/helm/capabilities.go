package helm

import (
	"cmp"
	"slices"
	"strings"
)

// addCapabilities lets a source's own settings win. It comes last, since values can be templates too.
// A chart that never asks for the cluster's APIs is not told them, so that clusters share its render.
func (in *inputs) addCapabilities(target Capabilities, helm *settings) {
	if version := cmp.Or(helm.KubeVersion, target.KubeVersion); version != "" {
		in.args = append(in.args, "--kube-version="+version)
	}
	apis := helm.APIVersions
	if len(apis) == 0 && in.mentionsAPIs() {
		apis = target.APIVersions
		in.readsAPIs = true
	}
	for _, api := range apis {
		in.args = append(in.args, "--api-versions="+api)
	}
}

func (in *inputs) mentionsAPIs() bool {
	return in.chart.mentionsAPIs || in.files.mentionAPIs(0) || slices.ContainsFunc(in.args, textMentionsAPIs)
}

// mentionAPIs looks into archives too. Any file may be a template, through `tpl`.
func (f files) mentionAPIs(depth int) bool {
	for name, data := range f {
		switch {
		case strings.HasSuffix(name, ".tgz") && depth < maxChartDepth:
			if packed, _ := unpack(data); packed.mentionAPIs(depth + 1) { // Helm reports a damaged one
				return true
			}
		case textMentionsAPIs(string(data)):
			return true
		}
	}
	return false
}

// textMentionsAPIs is also true of a .Capabilities that is passed on whole.
func textMentionsAPIs(text string) bool {
	return strings.Contains(text, "APIVersions") ||
		strings.Contains(text, `"Capabilities"`) ||
		strings.Count(text, ".Capabilities") > strings.Count(text, ".Capabilities.")
}
