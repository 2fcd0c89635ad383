package typegen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"fleetgen/internal/base/child"
)

var formatLimits = child.Limits{Time: 10 * time.Minute, Memory: 4 << 30, Output: 16 << 20}

// Format lays out modules, given by file name, with the `format` command of the Pkl at that path,
// which may need leading arguments.
func Format(
	ctx context.Context, pkl string, files map[string][]byte, leading ...string,
) (formatted map[string][]byte, err error) {
	dir, err := os.MkdirTemp("", "fleetgen-format-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	for name, text := range files {
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%q is not a file name", name)
		}
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o600); err != nil {
			return nil, err
		}
	}
	command := child.Command{
		Args:   slices.Concat([]string{pkl}, leading, []string{"format", "--write", dir}),
		Limits: formatLimits,
	}
	stdout, stderr, err := command.Run(ctx)
	// Pkl exits with this status when it had something to change.
	const reformatted = 11
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != reformatted) {
		return nil, fmt.Errorf("pkl format: %w\n%s%s", err, stdout, stderr)
	}
	formatted = map[string][]byte{}
	for name := range files {
		formatted[name], err = os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
	}
	return formatted, nil
}
