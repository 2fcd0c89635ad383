package expand

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/appset/application"
	"fleetgen/internal/kube/manifest"
)

// respell rewrites the simplified spelling of tutorials, apart from single braces, which the engine fills in.
func (r *run) respell(spec object) object {
	spec = r.respellGenerators(spec)
	if quoted, found := application.QuoteBraces(spec["template"]); found {
		r.respelt["quotes around a value that starts with `{`"] = true
		spec["template"] = quoted
	}
	policy := maps.Clone(as[object](spec["syncPolicy"]))
	template := as[object](spec["template"])
	for _, key := range []string{"automated", "syncOptions", "retry"} {
		value, misplaced := policy[key]
		if !misplaced {
			continue
		}
		r.respelt[fmt.Sprintf("`spec.template.spec.syncPolicy.%s` for `spec.syncPolicy.%s`", key, key)] = true
		delete(policy, key)
		spec["syncPolicy"] = policy
		if template != nil && value != nil && manifest.At(template, "spec", "syncPolicy", key) == nil {
			template = with(template, value, "spec", "syncPolicy", key)
			spec["template"] = template
		}
	}
	return spec
}

// respellGenerators returns a copy of something that has `generators`.
func (r *run) respellGenerators(parent object) object {
	parent = maps.Clone(parent)
	entries := slices.Clone(as[[]manifest.Value](parent["generators"]))
	for i, item := range entries {
		entry := maps.Clone(as[object](item))
		if entry == nil {
			continue
		}
		if spec, simplified := entry["cluster"]; simplified && entry["clusters"] == nil {
			r.respelt["`clusters:` for `cluster:`"] = true
			delete(entry, "cluster")
			entry["clusters"] = spec
			if spec == nil {
				entry["clusters"] = object{}
			}
		}
		for _, kind := range []string{"matrix", "merge"} {
			if nested := as[object](entry[kind]); nested != nil {
				entry[kind] = r.respellGenerators(nested)
			}
		}
		entries[i] = entry
		parent["generators"] = entries
	}
	return parent
}

// with returns a copy of fields that has value at keys. What is no map on the way stays, to be reported.
func with(fields object, value manifest.Value, keys ...string) object {
	if len(keys) > 1 {
		inner, isMap := fields[keys[0]].(object)
		if !isMap && fields[keys[0]] != nil {
			return fields
		}
		value = with(inner, value, keys[1:]...)
	}
	copied := object{}
	maps.Copy(copied, fields)
	copied[keys[0]] = value
	return copied
}

func (r *run) warnOfSpelling() {
	var fixes []string
	for _, name := range r.engine.SingleBraces() {
		tag := name
		if r.goTemplate {
			tag = goSpelling(name)
		}
		fixes = append(fixes, fmt.Sprintf("`{{%s}}` for `{%s}`", tag, name))
	}
	fixes = append(fixes, slices.Sorted(maps.Keys(r.respelt))...)
	if len(fixes) > 0 {
		r.warn("Argo CD does not accept this simplified spelling; write %s", join(fixes))
	}
}

var (
	indexedName = regexp.MustCompile(`^(.*)\[(\d+)\]$`) // .path[1]
	// A key with a character that a Go template allows in no field name: .metadata.labels.a/b
	oddMapKey = regexp.MustCompile(`^(\.metadata\.(?:labels|annotations)|\.values)\.(.*\W.*)$`)
)

// goSpelling is how a Go template reads the parameter with this legacy name.
func goSpelling(name string) string {
	name = "." + strings.TrimPrefix(name, ".")
	if parts := indexedName.FindStringSubmatch(name); parts != nil {
		return fmt.Sprintf("index %s.segments %s", parts[1], parts[2])
	}
	if parts := oddMapKey.FindStringSubmatch(name); parts != nil {
		return fmt.Sprintf("index %s %q", parts[1], parts[2])
	}
	if name == ".path" {
		return ".path.path"
	}
	return name
}
