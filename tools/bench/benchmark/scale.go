package benchmark

import "strings"

const scaledSuffix = "-x10"

// scaled has ten times the leaves.
func (s Size) scaled() Size { return Size{Apps: 10 * s.Apps, Envs: s.Envs, Clusters: s.Clusters} }

// scaledCases are the cases that scale, made for ten times the leaves.
func scaledCases(size Size) (scaled []benchCase) {
	for _, c := range plainCases(size.scaled()) {
		if c.scales {
			c.name += scaledSuffix
			c.title += ", at ten times the size"
			c.once = true
			c.open = nil
			scaled = append(scaled, c)
		}
	}
	return scaled
}

func scaledTargets() (all []target) {
	for _, c := range scaledCases(Size{1, 1, 1}) {
		plain := strings.TrimSuffix(c.name, scaledSuffix)
		all = append(all, ratioAtMost(c.name, plain, 11), togetherUnder(c.name, 1000*megabyte))
	}
	return all
}

// extrapolate gives the files of any leaves from those of the first app, in the same env and cluster.
func extrapolate(small render, leaves []leaf) render {
	byFolder := small.files.byFolder()
	twins, want := map[[2]string]leaf{}, files{}
	for _, leaf := range leaves {
		place := [2]string{leaf.Env, leaf.Cluster}
		if leaf.App == leaves[0].App {
			twins[place] = leaf
		}
		twin := twins[place]
		own := strings.NewReplacer(twin.App, leaf.App, ":"+twin.Tag, ":"+leaf.Tag, "'"+twin.Shard+"'", "'"+leaf.Shard+"'")
		for path, content := range byFolder[twin.path()] {
			want[own.Replace(path)] = own.Replace(content)
		}
	}
	return render{files: want}
}
