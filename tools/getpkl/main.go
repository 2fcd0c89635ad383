// Command getpkl links the pinned Pkl at .tools/bin/pkl, where the tests look for it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"fleetgen/internal/pkl/install"
	"fleetgen/internal/testenv"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := provide(ctx, filepath.Join(testenv.Root(), ".tools", "bin", "pkl"))
	stop()
	if err != nil {
		say(err.Error())
		os.Exit(1)
	}
}

func say(message string) {
	fmt.Fprintln(os.Stderr, "getpkl:", message)
}

func provide(ctx context.Context, target string) error {
	if linked, err := install.Find(ctx, install.Options{Explicit: target}); err == nil && isPinned(linked) {
		return nil
	}
	program, err := install.Find(ctx, install.Options{Notify: say})
	if err == nil && !isPinned(program) {
		program, err = install.Pinned(ctx, say)
	}
	if err != nil {
		return err
	}
	return link(program.Command[0], target)
}

func isPinned(program install.Program) bool {
	return program.Version == install.Version && len(program.Command) == 1
}

// link replaces target in one step. A copy would break a wrapper that finds its files beside itself.
func link(program, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	partial := fmt.Sprintf("%s.%d", target, os.Getpid())
	if err := os.Symlink(program, partial); err != nil {
		return err
	}
	return os.Rename(partial, target)
}
