package install

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"fleetgen/internal/base/child"

	"golang.org/x/mod/semver"
)

const probeTimeout = 10 * time.Second // Pkl's Java build needs seconds on a busy machine

// Program is a way to run Pkl.
type Program struct {
	Command []string // the program's absolute path, then any leading arguments
	Version string   // such as "0.30.2"
	// Remembered means that Version is from an earlier run, and the program has not been started.
	Remembered bool
}

// verified returns command as a Program if it answers as a recent enough Pkl.
func (f finder) verified(ctx context.Context, command []string) (Program, error) {
	key := versionKey(command)
	remembered, known := f.versions.Get(key)
	if known && !f.refresh && compareToPinned(string(remembered)) >= 0 {
		return Program{Command: command, Version: string(remembered), Remembered: true}, nil
	}
	version, err := probe(ctx, command, f.probeTimeout)
	if err != nil {
		return Program{}, err
	}
	if compareToPinned(version) < 0 {
		return Program{}, fmt.Errorf("it is Pkl %s, and fleetgen needs %s or later", version, Version)
	}
	if version != string(remembered) {
		f.versions.Put(key, []byte(version))
	}
	return Program{Command: command, Version: version}, nil
}

func compareToPinned(version string) int { return semver.Compare("v"+version, "v"+Version) }

func probe(ctx context.Context, command []string, timeout time.Duration) (string, error) {
	if len(command) == 0 {
		return "", errors.New("no program is given")
	}
	output, err := run(ctx, child.Command{
		Args:   slices.Concat(command, []string{"--version"}),
		Limits: child.Limits{Time: timeout, Memory: 1 << 30},
	})
	if errors.Is(err, child.ErrTime) {
		return "", fmt.Errorf("it did not answer --version within %s", timeout)
	}
	if err != nil {
		return "", err
	}
	match := regexp.MustCompile(`(?m)^Pkl (\d+\.\d+\.\d+\S*)`).FindStringSubmatch(output)
	if match == nil {
		return "", fmt.Errorf("it is not Pkl: --version prints %q", firstLine(output))
	}
	return match[1], nil
}
