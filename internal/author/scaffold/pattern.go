package scaffold

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
)

const (
	leafDepth     = 3
	maxCandidates = 5
)

// pattern is one argument of New.
type pattern struct {
	text     string
	segments []string // app, env and cluster
	root     string   // the root module, if it was named
}

func parsePattern(fleet *tree.Fleet, text string) (pattern, error) {
	parsed := pattern{text: text}
	segments := strings.Split(filepath.ToSlash(filepath.Clean(text)), "/")
	if last := segments[len(segments)-1]; slices.Contains(fleet.Roots, last) {
		parsed.root = last
		segments = segments[:len(segments)-1]
	}
	parsed.segments = withoutFleetDir(fleet, segments)
	if len(parsed.segments) != leafDepth {
		return pattern{}, problem.In("", "%q is not APP/ENV/CLUSTER", text).
			WithHint("A leaf lies exactly three directories below the fleet, as chat/prod/eu-1 does.")
	}
	for _, segment := range parsed.segments {
		if isGlob(segment) && !doublestar.ValidatePattern(segment) {
			return pattern{}, problem.In("", "%q in %q is not a valid glob", segment, text).
				WithHint("Globs take *, ?, [a-z] and {one,two}.")
		}
	}
	return parsed, nil
}

// withoutFleetDir drops a leading path to the fleet, which shell completion puts there.
func withoutFleetDir(fleet *tree.Fleet, segments []string) []string {
	if len(segments) == 0 || len(segments) == leafDepth && slices.Contains(fleet.Children(), segments[0]) {
		return segments
	}
	for count := len(segments); count > 0; count-- {
		if files.RealPath(strings.Join(segments[:count], "/")+"/") == fleet.Dir {
			return segments[count:]
		}
	}
	if len(segments) > leafDepth && segments[0] == filepath.Base(fleet.Dir) {
		return segments[1:]
	}
	return segments
}

func isGlob(segment string) bool { return strings.ContainsAny(segment, "*?[{") }

// expand matches globs against what exists. A literal names a directory to create, except that
// an env after a glob narrows it: */prod/eu-1 gives no app a prod.
func (p pattern) expand(fleet *tree.Fleet, clusters clusterSource) ([]tree.ID, error) {
	paths := [][]string{nil}
	for level, segment := range p.segments {
		if level == leafDepth-1 && clusters != nil {
			return p.pickClusters(paths, clusters)
		}
		mustExist := isGlob(segment) || level == 1 && isGlob(p.segments[0])
		var next [][]string
		var candidates []string
		for _, parent := range paths {
			names := []string{segment}
			if mustExist {
				names = fleet.Children(parent...)
				candidates = append(candidates, names...)
			}
			for _, name := range names {
				if !mustExist || doublestar.MatchUnvalidated(segment, name) {
					next = append(next, append(slices.Clip(parent), name))
				}
			}
		}
		paths = next
		if len(paths) == 0 {
			return nil, p.noMatch(level, candidates)
		}
	}
	ids := make([]tree.ID, len(paths))
	for i, path := range paths {
		ids[i] = tree.ID{App: path[0], Env: path[1], Cluster: path[2]}
	}
	return ids, nil
}

func (p pattern) pickClusters(parents [][]string, clusters clusterSource) (ids []tree.ID, err error) {
	envs := make([]tree.ID, len(parents))
	for i, parent := range parents {
		envs[i] = tree.ID{App: parent[0], Env: parent[1]}
	}
	offered, err := clusters(envs)
	if err != nil {
		return nil, err
	}
	var candidates []string
	for _, env := range envs {
		candidates = append(candidates, offered[env]...)
		for _, name := range offered[env] {
			if doublestar.MatchUnvalidated(p.segments[leafDepth-1], name) {
				ids = append(ids, tree.ID{App: env.App, Env: env.Env, Cluster: name})
			}
		}
	}
	if len(ids) == 0 {
		nearest := problem.Nearest(p.segments[leafDepth-1], candidates, maxCandidates)
		return nil, problem.In("", "none of the selected clusters matches %q", p.text).
			WithHint("The nearest: %s", strings.Join(nearest, ", "))
	}
	return ids, nil
}

func (p pattern) noMatch(level int, candidates []string) problem.Problem {
	hint := "A glob picks among existing directories. To create new ones, spell out each leaf."
	if near := problem.Nearest(p.segments[level], candidates, maxCandidates); len(near) > 0 {
		hint = "The nearest: " + strings.Join(near, ", ") + "\n" + hint
	}
	return problem.In("", "no existing %s matches %q in %q", tree.LevelName(level), p.segments[level], p.text).
		WithHint("%s", hint)
}
