package install

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fleetgen/internal/base/child"
)

// run returns what command prints on both streams.
func run(ctx context.Context, command child.Command) (string, error) {
	command.Limits.Output = 1 << 20
	stdout, stderr, err := command.Run(ctx)
	output := string(stdout) + stderr
	switch {
	case err == nil:
		return output, nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case output == "":
		return "", err
	default:
		return "", fmt.Errorf("%w: %s", err, firstLine(output))
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return fmt.Sprintf("%.120s", line)
}

// rootCause drops the wrappers that repeat a path which the message already has.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
