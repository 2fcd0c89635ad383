package input

import (
	"context"
	"os"
	"slices"

	"fleetgen/internal/kube/manifest"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// StdinName stands in for a file name where the text came from [Stdin].
const StdinName = "standard input"

// StdinFor reads standard input if one of paths is [Stdin], and nothing otherwise.
// It gives up when ctx ends, so that Ctrl-C works while a terminal waits.
func StdinFor(ctx context.Context, paths []string) ([]byte, error) {
	if !slices.Contains(paths, Stdin) {
		return nil, nil
	}
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = manifest.Read(StdinName, os.Stdin)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
