package helm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"fleetgen/internal/base/repourl"
)

const runTimeout = 5 * time.Minute

// helmError is what Helm said when it ran to its end and failed.
type helmError struct{ text string }

func (r *helmError) Error() string { return r.text }

func run(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(limited, "helm", args...)
	command.Dir = dir
	command.Stderr = &stderr
	command.WaitDelay = time.Second
	// With HELM_DEBUG, errors would quote rendered Secrets.
	command.Env = append(os.Environ(), "HELM_DEBUG=false", "HELM_NAMESPACE=default", "KUBECONFIG="+os.DevNull)
	command.Env = append(command.Env, env...)
	stdout, err := command.Output()
	_, said, explained := strings.Cut("\n"+stderr.String(), "\nError: ")
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case err == nil:
		return stdout, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("`helm %s` did not finish within %s", args[0], runTimeout)
	case exited && exit.ExitCode() == 1 && explained:
		said, _, _ = strings.Cut(said, "\nUse --debug flag")
		if dir != "" {
			said = strings.ReplaceAll(said, dir+string(filepath.Separator), "")
		}
		return nil, &helmError{repourl.Redact(strings.TrimSpace(said))}
	}
	return nil, fmt.Errorf("cannot run helm: %w", errors.Join(err, stderrOf(&stderr)))
}

func stderrOf(stderr *bytes.Buffer) error {
	if line, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); line != "" {
		return errors.New(line)
	}
	return nil
}
