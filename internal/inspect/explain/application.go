package explain

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

func applicationSettings(clusterName string) [][]string {
	return [][]string{{"argocd"}, {"helm"}, {"clusterName"}, {"clusters", clusterName, "server"}}
}

// application arranges a layer's settings as the template renders them. rendered decides the form of the sources.
// A field that it leaves out, or gets wrong, is put down to the template.
func application(module, rendered *node, leaf tree.ID) *node {
	settings := module.at("argocd")
	charts := module.at("helm", "charts")
	if settings == nil || settings.shape == failed || charts == nil {
		return settings
	}
	leafPath := settings.at("path").as("path").converted(func(v manifest.Value) manifest.Value {
		return path.Join(".", textOf(v), leaf.String())
	})
	folder := group("source", settings, settings.at("repoURL"), settings.at("targetRevision"), leafPath)
	folder.identity = "/"
	if all := rendered.at("spec", "sources"); all != nil {
		var sources []*node
		for _, chart := range charts.children {
			sources = append(sources, chartSource(chart))
		}
		if len(all.children) > 0 && all.children[len(all.children)-1].at("helm") == nil {
			sources = append(sources, folder)
		}
		folder = listOf("sources", charts, sources...)
	}
	annotations := withoutNulls(settings.at("annotations"))
	if wave := settings.at("wave").as(argocd.SyncWaveAnnotation); annotations != nil && wave != nil {
		asText := wave.converted(func(v manifest.Value) manifest.Value { return textOf(v) })
		annotations.children = append(annotations.children, asText)
	}
	finalizer := settings.at("onDelete").only("uninstall").converted(func(manifest.Value) manifest.Value {
		return argocd.Finalizer
	})
	metadata := group("metadata", settings,
		settings.at("name"), settings.at("namespace"), withoutNulls(settings.at("labels")), annotations,
		listOf("finalizers", settings, finalizer))
	spec := group("spec", settings,
		settings.at("project"), folder, destination(module, leaf), syncPolicy(settings.at("syncPolicy")),
		settings.at("ignoreDifferences"), settings.at("revisionHistoryLimit"))
	return group("", settings, metadata, spec).pruned()
}

func destination(module *node, leaf tree.ID) *node {
	settings := module.at("argocd")
	name := module.at("clusterName")
	listed := module.at("clusters", name.text(), "server").as("server")
	if listed != nil {
		listed.chosenBy = name
	}
	cluster := firstPresent(settings.at("server"), listed, name.as("name"))
	namespace := settings.at("destinationNamespace")
	if len(module.at("helm", "charts").children) > 0 {
		prefixed := module.at("helm", "namespacePrefix").converted(func(v manifest.Value) manifest.Value {
			return textOf(v) + leaf.Env
		})
		namespace = firstPresent(namespace, module.at("helm", "namespace"), prefixed)
	}
	return group("destination", settings, cluster, namespace.as("namespace"))
}

func syncPolicy(policy *node) *node {
	if policy == nil || policy.shape == failed {
		return policy
	}
	automated := policy.at("automated").only(true)
	if automated.present() && automated.shape != failed {
		automated = group("automated", automated,
			policy.at("prune").only(true), policy.at("selfHeal").only(true), policy.at("allowEmpty").only(true))
	}
	var options []*node
	if given := policy.at("syncOptions"); given != nil {
		for _, option := range given.children {
			option = option.as("")
			option.identity, _, _ = strings.Cut(option.text(), "=")
			same := slices.IndexFunc(options, func(other *node) bool { return other.identity == option.identity })
			if same >= 0 {
				options[same] = option.over(options[same])
			} else {
				options = append(options, option)
			}
		}
	}
	managed := policy.at("managedNamespaceMetadata")
	if managed.present() {
		managed = group(managed.key, managed, withoutNulls(managed.at("labels")), withoutNulls(managed.at("annotations")))
	}
	syncOptions := listOf("syncOptions", policy.at("syncOptions"), options...)
	return group(policy.key, policy, automated, syncOptions, policy.at("retry"), managed)
}

func chartSource(chart *node) *node {
	release := chart.at("releaseName")
	if !release.present() {
		release = group("releaseName", chart)
		release.shape, release.scalar = scalar, path.Base(chart.key)
		if own := chart.own(); len(own) > 0 {
			release.place = &own[0].Place
			release.parent = chart
		}
	}
	source := group("", chart,
		chart.at("repoURL"), chart.at("path"), chart.at("chart"), chart.at("version").as("targetRevision"),
		group("helm", chart, release, chart.at("skipCrds").only(true), mergeValues(chart.at("values"))))
	source.identity = chart.key
	return source
}

// as is the same field under another key in the Application.
func (n *node) as(key string) *node {
	if n == nil {
		return nil
	}
	renamed := *n
	renamed.key = key
	renamed.member = n.memberName()
	return &renamed
}

// only unsets a field unless it has this value.
func (n *node) only(value manifest.Value) *node {
	if n == nil || n.shape != scalar || n.scalar == value {
		return n
	}
	off := n.as(n.key)
	off.shape, off.scalar = unset, nil
	return off
}

func (n *node) converted(convert func(manifest.Value) manifest.Value) *node {
	if n == nil || n.shape != scalar {
		return n
	}
	result := n.as(n.key)
	result.scalar = convert(n.scalar)
	return result
}

// over records that the field replaces another of the same layer.
func (n *node) over(loser *node) *node {
	winner := n.as(n.key)
	winner.overridden = append(slices.Clone(loser.overridden), loser)
	return winner
}

// group is a map of the Application that stems from a block of the settings.
func group(key string, block *node, fields ...*node) *node {
	grouped := block.as(key)
	if grouped != nil && grouped.shape != failed {
		grouped.shape = mapping
		grouped.children = slices.DeleteFunc(fields, func(n *node) bool { return n == nil })
	}
	return grouped
}

func listOf(key string, block *node, entries ...*node) *node {
	listed := group(key, block, entries...)
	if listed != nil && listed.shape != failed {
		listed.shape = list
		for i, entry := range listed.children {
			listed.children[i] = entry.as(strconv.Itoa(i))
		}
	}
	return listed
}

func withoutNulls(entries *node) *node {
	if entries == nil {
		return nil
	}
	var kept []*node
	for _, entry := range entries.children {
		if entry.shape == scalar && entry.scalar == nil {
			entry = entry.only("")
		}
		kept = append(kept, entry)
	}
	return group(entries.key, entries, kept...)
}

// omittedIfEmpty are the maps and lists that the template leaves out when they are empty, inner ones first.
var omittedIfEmpty = [][]string{
	{"metadata", "labels"},
	{"metadata", "annotations"},
	{"metadata", "finalizers"},
	{"spec", "ignoreDifferences"},
	{"spec", "syncPolicy", "managedNamespaceMetadata", "labels"},
	{"spec", "syncPolicy", "managedNamespaceMetadata", "annotations"},
	{"spec", "syncPolicy", "managedNamespaceMetadata"},
	{"spec", "syncPolicy", "syncOptions"},
	{"spec", "syncPolicy"},
}

// pruned unsets what the template omits.
func (n *node) pruned() *node {
	for _, field := range omittedIfEmpty {
		found := n.at(field...)
		if found != nil && found.shape != failed && !slices.ContainsFunc(found.children, (*node).present) {
			found.shape = unset
		}
	}
	return n
}

// firstPresent falls back on the first field, which may tell who unset it.
func firstPresent(fields ...*node) *node {
	return fields[max(0, slices.IndexFunc(fields, (*node).present))]
}
