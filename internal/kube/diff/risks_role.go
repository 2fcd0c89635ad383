package diff

import (
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// newWildcards finds the rules of a role in which a wildcard grants what the old rules did not.
func newWildcards(before, after manifest.Object) (found risks) {
	if after.ID.Group != "rbac.authorization.k8s.io" {
		return nil
	}
	old := manifest.ListAt(before.Fields, "rules")
	isNew := func(wanted permission) bool { return !slices.ContainsFunc(old, wanted.isGrantedBy) }
	for _, rule := range (part{value: after.Fields}).at("rules").entries() {
		if slices.ContainsFunc(wildcardPermissions(rule.value), isNew) {
			found = append(found, risk{Danger: Danger{"wildcard-role", "the role gains a wildcard"}, path: rule.path})
		}
	}
	return found
}

// permission is one verb, on a resource or else on a URL. An empty name stands for all objects.
type permission struct{ verb, group, resource, name, url string }

func wildcardPermissions(rule manifest.Value) (found []permission) {
	names := textsAt(rule, "resourceNames")
	if len(names) == 0 {
		names = []string{""}
	}
	for _, verb := range textsAt(rule, "verbs") {
		for _, url := range textsAt(rule, "nonResourceURLs") {
			if verb == "*" || strings.HasSuffix(url, "*") {
				found = append(found, permission{verb: verb, url: url})
			}
		}
		for _, group := range textsAt(rule, "apiGroups") {
			for _, resource := range textsAt(rule, "resources") {
				if verb != "*" && group != "*" && !strings.HasPrefix(resource, "*") {
					continue
				}
				for _, name := range names {
					found = append(found, permission{verb: verb, group: group, resource: resource, name: name})
				}
			}
		}
	}
	return found
}

func (p permission) isGrantedBy(rule manifest.Value) bool {
	lists := func(key, wanted string) bool {
		listed := textsAt(rule, key)
		return slices.Contains(listed, wanted) || slices.Contains(listed, "*")
	}
	if !lists("verbs", p.verb) {
		return false
	}
	if p.url != "" {
		return slices.ContainsFunc(textsAt(rule, "nonResourceURLs"), func(url string) bool {
			prefix, isOpen := strings.CutSuffix(url, "*")
			return url == p.url || isOpen && strings.HasPrefix(p.url, prefix)
		})
	}
	_, subresource, _ := strings.Cut(p.resource, "/")
	names := textsAt(rule, "resourceNames")
	return lists("apiGroups", p.group) && (lists("resources", p.resource) || lists("resources", "*/"+subresource)) &&
		(len(names) == 0 || slices.Contains(names, p.name))
}

func textsAt(value manifest.Value, key string) (texts []string) {
	for _, entry := range manifest.ListAt(value, key) {
		texts = append(texts, scalarText(entry))
	}
	return texts
}
