package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// shardFlag is the value of --shard. Its count is zero unless it is given.
type shardFlag struct {
	index, count int
}

func addShardFlag(command *cobra.Command, scope *scopeFlags) {
	command.Flags().Var(&scope.shard, "shard", "split the selected clusters into N parts, and take part I, counted from 1")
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
