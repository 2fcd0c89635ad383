package helm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"fleetgen/internal/base/child"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
	"fleetgen/internal/kube/manifest"
)

// minDownloadTime keeps a limit that is meant for a render from failing a slow network.
const minDownloadTime = 5 * time.Minute

// helmError is what Helm said when it ran to its end and failed.
type helmError struct{ text string }

func (r *helmError) Error() string { return r.text }

// limitError is a Helm that was ended at a limit. That is no finding: the chart could not be judged.
type limitError struct{ subcommand, excess, remedy string }

func (e *limitError) Error() string {
	return "`helm " + e.subcommand + "` " + e.excess + ". " + e.remedy
}

// about names the chart, if err is a limitError.
func about(chart string, err error) error {
	if limit, is := errors.AsType[*limitError](err); is {
		return problem.In("", "%s: `helm %s` %s", chart, limit.subcommand, limit.excess).WithHint("%s", limit.remedy)
	}
	return err
}

func (p *program) run(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	// With HELM_DEBUG, errors would quote rendered Secrets.
	fixed := []string{"HELM_DEBUG=false", "HELM_NAMESPACE=default", "KUBECONFIG=" + os.DevNull}
	command := child.Command{
		Args:   slices.Concat([]string{"helm"}, args),
		Dir:    dir,
		Env:    slices.Concat(os.Environ(), fixed, env),
		Limits: p.limitsOf(args[0]),
	}
	stdout, stderr, err := command.Run(ctx)
	_, said, explained := strings.Cut("\n"+stderr, "\nError: ")
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case err == nil:
		return stdout, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, child.ErrTime):
		return nil, &limitError{args[0], "did not finish within " + command.Limits.Time.String(),
			"If it needs longer, raise --timeout."}
	case errors.Is(err, child.ErrMemory):
		return nil, &limitError{args[0], "needed more than " + humanize.IBytes(uint64(p.memory)) + " of memory",
			"If it needs more, raise --max-memory."}
	case errors.Is(err, child.ErrOutput):
		return nil, &limitError{args[0], "printed more than " + humanize.IBytes(manifest.MaxFileSize),
			"No flag raises this limit."}
	case exited && exit.ExitCode() == 1 && explained:
		said, _, _ = strings.Cut(said, "\nUse --debug flag")
		if dir != "" {
			said = strings.ReplaceAll(said, dir+string(filepath.Separator), "")
		}
		return nil, &helmError{repourl.Redact(strings.TrimSpace(said))}
	}
	return nil, fmt.Errorf("cannot run helm: %w", errors.Join(err, stderrOf(stderr)))
}

func (p *program) limitsOf(subcommand string) child.Limits {
	limits := child.Limits{Time: p.timeout, Memory: p.memory, Output: manifest.MaxFileSize}
	if subcommand != "template" {
		limits.Time = max(p.timeout, minDownloadTime)
		limits.KeepDaemons = true // a credential helper may start an agent
	}
	return limits
}

func stderrOf(stderr string) error {
	if line, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n"); line != "" {
		return errors.New(line)
	}
	return nil
}
