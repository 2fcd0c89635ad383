package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/report"
)

// shardFlag is the value of --shard. Its count is zero unless it is given.
type shardFlag struct {
	console      *console
	index, count int
}

func addShardFlag(command *cobra.Command, targets *targetFlags, console *console) {
	targets.shard.console = console
	command.Flags().Var(&targets.shard, "shard", "split the selected clusters into N parts, and take part I, counted from 1")
	_ = command.RegisterFlagCompletionFunc("shard", cobra.NoFileCompletions) // fails only for an unknown flag
}

func (f *shardFlag) Type() string { return "I/N" }

func (f *shardFlag) String() string {
	if f.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", f.index, f.count)
}

func (f *shardFlag) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	switch {
	case f.count != 0:
		return errors.New("a run takes one shard")
	case indexErr != nil || countErr != nil:
		return errors.New("expected I/N, such as 1/4 for the first of four shards")
	case count < 1:
		return errors.New("there must be at least 1 shard")
	case index == 0:
		return errors.New("shards are counted from 1; add 1 to an index that starts at 0")
	case index < 0 || index > count:
		return fmt.Errorf("the shards are 1/%d to %[1]d/%[1]d", count)
	}
	f.index, f.count = index, count
	return nil
}

// of returns the shard that the flag picks, and says how large it is.
func (f *shardFlag) of(fleet *tree.Fleet, selection tree.Selection) tree.Shard {
	if f.count == 0 {
		return tree.Shard{}
	}
	shard := fleet.Shard(selection, f.index, f.count)
	if own, all := shard.Clusters(); shard.Idle() {
		f.console.note("shard %s has no clusters: the selection has only %d", f, all)
	} else {
		f.console.note("shard %s has %d of %s", f, own, report.Count(all, "cluster", "clusters"))
	}
	return shard
}

// causesIn drops the causes that are only about other shards' leaves.
func causesIn(shard tree.Shard, causes []report.Cause) []report.Cause {
	return slices.DeleteFunc(causes, func(cause report.Cause) bool {
		return len(cause.Leaves) > 0 && !slices.ContainsFunc(cause.Leaves, func(name string) bool {
			id, isLeaf := tree.ParseID(name)
			return !isLeaf || shard.HasCluster(id.Cluster)
		})
	})
}
