package tree

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
)

// Shard is one of several parts of a fleet. The zero Shard is all of it.
//
// A shard is a range of cluster directory names. So a name that the fleet no longer has still belongs
// to exactly one, and a change to the fleet moves few clusters away from the cache that holds them.
type Shard struct {
	Index, Count int // from 1

	clusters []string // of all shards, sorted; in lower case, since some file systems ignore it
	owners   []int    // the shard of each
}

// Shard divides the selected clusters into count ranges of about as many leaves, and returns one.
func (f *Fleet) Shard(selection Selection, index, count int) Shard {
	leaves := f.matching(selection.Unsharded())
	sizes := map[string]int{}
	for _, leaf := range leaves {
		sizes[strings.ToLower(leaf.Cluster)]++
	}
	shard := Shard{Index: index, Count: count, clusters: slices.Sorted(maps.Keys(sizes))}
	busy, before, owner := min(count, len(sizes)), 0, 0
	for i, cluster := range shard.clusters {
		byMiddle := (2*before+sizes[cluster])*busy/(2*len(leaves)) + 1
		// No shard is skipped, and none is left without a cluster at the end.
		owner = min(max(byMiddle, busy-(len(sizes)-1-i)), owner+1)
		shard.owners = append(shard.owners, owner)
		before += sizes[cluster]
	}
	return shard
}

// Clusters returns how many cluster directories the shard has, and how many all shards have.
func (s Shard) Clusters() (own, all int) {
	for _, owner := range s.owners {
		if owner == s.Index {
			own++
		}
	}
	return own, len(s.owners)
}

// Idle reports whether other shards have all of the clusters.
func (s Shard) Idle() bool {
	own, all := s.Clusters()
	return own == 0 && all > 0
}

// HasCluster reports whether a cluster directory, which need not exist, is the shard's.
func (s Shard) HasCluster(directory string) bool {
	if len(s.clusters) == 0 {
		return s.isFirst()
	}
	position, _ := slices.BinarySearch(s.clusters, strings.ToLower(directory))
	return s.owners[min(position, len(s.owners)-1)] == s.Index
}

// HasClusterName reports whether the shard is the one home of a clusterName: it has the longest
// directory name that is part of it. All shards agree on that without evaluating anything.
func (s Shard) HasClusterName(name string) bool {
	name, longest := strings.ToLower(name), ""
	for _, cluster := range s.clusters {
		if len(cluster) > len(longest) && strings.Contains(name, cluster) {
			longest = cluster
		}
	}
	return s.HasCluster(longest)
}

// HasPath reports whether a file of the output directory is the shard's, going by its path alone.
// What belongs to no cluster is the first shard's.
func (s Shard) HasPath(file string) bool {
	switch parts := strings.Split(file, "/"); {
	case parts[0] == argocd.ApplicationsDir && len(parts) > 2:
		return s.HasClusterName(parts[1])
	case len(parts) > leafDepth:
		return s.HasCluster(parts[leafDepth-1])
	case parts[0] == ".fleetgen" && len(parts) == 2:
		cluster, _ := url.PathUnescape(strings.TrimSuffix(parts[1], ".index"))
		return s.HasCluster(cluster)
	}
	return s.isFirst()
}

func (s Shard) isFirst() bool { return s.Index <= 1 }
