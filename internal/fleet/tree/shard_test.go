package tree

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/internal/testenv/property"
)

func TestShardsPartitionTheFleet(t *testing.T) {
	name := rapid.StringMatching(`[a-cA][a-c1-]{0,2}`)
	property.Check(t, func(t *rapid.T) {
		fleet := &Fleet{}
		clusters := rapid.SliceOfNDistinct(name, 0, 12, rapid.ID).Draw(t, "clusters")
		for _, cluster := range clusters {
			for app := range rapid.IntRange(1, 40).Draw(t, "apps") {
				fleet.Leaves = append(fleet.Leaves, Leaf{ID: ID{fmt.Sprint("app", app), "dev", cluster}})
			}
		}
		whole := rapid.SampledFrom([]Selection{{}, {Apps: []string{"app1*"}}, {Clusters: []string{"a*"}}}).
			Draw(t, "selection")
		selected, sizes, largest := fleet.matching(whole), map[string]int{}, 0
		for _, leaf := range selected {
			sizes[strings.ToLower(leaf.Cluster)]++
			largest = max(largest, sizes[strings.ToLower(leaf.Cluster)])
		}

		count, total := rapid.IntRange(1, 8).Draw(t, "count"), 0
		var shards []Shard
		for index := 1; index <= count; index++ {
			part := whole
			part.Shard = fleet.Shard(whole, index, count)
			size := len(fleet.matching(part))
			if size > len(selected)/count+largest || (size == 0) != (index > len(sizes)) {
				t.Fatalf("shard %d/%d has %d leaves of %v", index, count, size, sizes)
			}
			shards, total = append(shards, part.Shard), total+size
		}
		if total != len(selected) {
			t.Fatalf("the shards have %d leaves of %d", total, len(selected))
		}

		owner := func(path string) int {
			has := func(s Shard) bool { return s.HasPath(path) }
			first := slices.IndexFunc(shards, has)
			if first < 0 || slices.ContainsFunc(shards[first+1:], has) {
				t.Fatalf("%s is not in exactly one shard", path)
			}
			return first
		}
		owner("notes.yaml")
		owner("_argocd/root.yaml")
		for _, cluster := range append(clusters, name.Draw(t, "deleted")) {
			home, application := owner("app/dev/"+cluster+"/a.yaml"), owner("_argocd/"+cluster+"/a.yaml")
			if !shards[home].HasCluster(cluster) || owner(".fleetgen/"+cluster+".index") != home ||
				sizes[strings.ToLower(cluster)] > 0 && application != home {
				t.Fatalf("the files of %s are in several shards", cluster)
			}
		}
	})
}
