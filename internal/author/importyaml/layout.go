package importyaml

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

const (
	defaultLayout = "{app}/{env}/{cluster}"
	wildcard      = "*"
)

var (
	layoutToken = regexp.MustCompile(`\{(?:app|env|cluster)\}|\*|[^{}*]+|[{}]`)
	placeholder = regexp.MustCompile(`\{(?:app|env|cluster)\}`)
)

// layout tells which leaf a file belongs to, from its path below the source.
type layout struct {
	text      string
	tokens    []string // placeholders, wildcards and fixed text
	depth     int
	namesFile bool   // its last segment is a file's name, not a directory's
	leaf      string // app/env/cluster, in which placeholders stand for what they matched
}

// parseLayout takes either, both or neither of --layout and --leaf.
func parseLayout(text, leaf string) (layout, error) {
	if text == "" && leaf == "" {
		text = defaultLayout
	}
	parsed := layout{leaf: strings.TrimSuffix(leaf, "/")}
	if text != "" {
		parsed.text = path.Clean(text)
		parsed.tokens = layoutToken.FindAllString(parsed.text, -1)
		parsed.depth = strings.Count(parsed.text, "/") + 1
		parsed.namesFile = manifest.IsManifestFile(parsed.text)
	}
	if slices.Contains(parsed.tokens, "{") || slices.Contains(parsed.tokens, "}") {
		return layout{}, problem.In("", "--layout %q has an unknown placeholder", text).
			WithHint("There are {app}, {env} and {cluster}.")
	}
	if leaf == "" {
		parsed.leaf = defaultLayout
	}
	if parts := strings.Split(parsed.leaf, "/"); len(parts) != 3 || slices.Contains(parts, "") {
		return layout{}, problem.In("", "--leaf %q is not APP/ENV/CLUSTER", leaf).
			WithHint("Give three names, as in chat/prod/eu-1.")
	}
	for _, needed := range placeholder.FindAllString(parsed.leaf, -1) {
		if !slices.Contains(parsed.tokens, needed) {
			return layout{}, problem.In("", "--layout %q has no %s", text, needed).
				WithHint("Add it, or name it in --leaf: --layout '{app}/{env}' --leaf '{app}/{env}/main'.")
		}
	}
	return parsed, nil
}

// leavesOf returns every leaf that a slash-separated path can be read as: one, if all is well.
func (l layout) leavesOf(file string) (ids []tree.ID) {
	segments := strings.Split(file, "/")
	if l.namesFile && len(segments) != l.depth || !l.namesFile && len(segments) <= l.depth {
		return nil
	}
	for _, names := range readings(l.tokens, strings.Join(segments[:l.depth], "/"), map[string]string{}) {
		leaf := placeholder.ReplaceAllStringFunc(l.leaf, func(token string) string { return names[token] })
		parts := strings.Split(leaf, "/")
		if id := (tree.ID{App: parts[0], Env: parts[1], Cluster: parts[2]}); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// readings returns each way of matching text, since "a-b-c" fits "{env}-{cluster}" in two.
func readings(tokens []string, text string, names map[string]string) (all []map[string]string) {
	if len(tokens) == 0 {
		if text != "" {
			return nil
		}
		return []map[string]string{maps.Clone(names)}
	}
	token := tokens[0]
	fixed, isFixed := names[token]
	if token != wildcard && token[0] != '{' {
		fixed, isFixed = token, true
	}
	if isFixed {
		if rest, matches := strings.CutPrefix(text, fixed); matches {
			return readings(tokens[1:], rest, names)
		}
		return nil
	}
	defer delete(names, token)
	for end := 1; end <= len(text) && text[end-1] != '/'; end++ {
		if token != wildcard {
			names[token] = text[:end]
		}
		all = append(all, readings(tokens[1:], text[end:], names)...)
	}
	return all
}
