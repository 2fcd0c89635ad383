package install

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// downloadTimeout ends a source that trickles without ever stalling.
const downloadTimeout = 15 * time.Minute

const maxTries = 3

var errSilent = errors.New("nothing arrived")

// lastingError is a failure that another try would repeat.
type lastingError struct{ error }

type checksumError struct{ want, got string }

func (e checksumError) Error() string {
	return fmt.Sprintf("expected SHA-256 %s, got %s", e.want, e.got)
}

// downloadWithRetries does not wait for a silent source again while there is another to turn to.
func (f finder) downloadWithRetries(ctx context.Context, from source, dir string, lastSource bool) error {
	for try := 1; ; try++ {
		err := f.download(ctx, from, filepath.Join(dir, "partial"), from.pathIn(dir))
		_, lasting := errors.AsType[lastingError](err)
		_, wrong := errors.AsType[checksumError](err)
		switch {
		case err == nil, lasting, wrong, ctx.Err() != nil, errors.Is(err, errSilent) && !lastSource:
			return err
		case try == maxTries:
			return fmt.Errorf("%w (tried %d times)", err, try)
		}
		f.notify(fmt.Sprintf("trying the download again: %v", err))
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(f.retryDelay << (try - 1)):
		}
	}
}

// download puts a whole, checked program at path, or nothing. The caller holds the lock on scratch.
func (f finder) download(ctx context.Context, from source, scratch, path string) error {
	// A killed run leaves its scratch behind.
	if err := errors.Join(os.RemoveAll(scratch), os.MkdirAll(scratch, 0o700)); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	overdue := lastingError{fmt.Errorf("not done after %s", downloadTimeout)}
	ctx, cancel := context.WithTimeoutCause(ctx, downloadTimeout, overdue)
	defer cancel()
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	go func() { abort(f.watch(ctx, scratch, from.patience)) }()

	partial := filepath.Join(scratch, "pkl")
	if err := f.save(ctx, from, scratch, partial); err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

func (f finder) save(ctx context.Context, from source, scratch, path string) (err error) {
	body, err := from.open(ctx, scratch)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o755)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(file, hash), io.LimitReader(body, f.maxBytes+1))
	if err != nil {
		return err
	}
	if size > f.maxBytes {
		return f.tooLarge()
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != from.sha256 {
		return checksumError{want: from.sha256, got: got}
	}
	return file.Sync()
}

// watch returns when ctx ends, or scratch stops changing or grows too large.
// Looking at the disk serves for npm too, whose connection is out of reach.
func (f finder) watch(ctx context.Context, scratch string, patience time.Duration) error {
	ticker := time.NewTicker(min(patience/4, 100*time.Millisecond))
	defer ticker.Stop()
	lastSize, lastChange := int64(0), time.Now()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		switch size := sizeOf(scratch); {
		case size > f.maxBytes:
			return f.tooLarge()
		case size != lastSize:
			lastSize, lastChange = size, time.Now()
		case time.Since(lastChange) > patience:
			return fmt.Errorf("%w for %s", errSilent, patience)
		}
	}
}

func (f finder) tooLarge() error {
	return lastingError{fmt.Errorf("the download is larger than %d MiB", f.maxBytes>>20)}
}

func sizeOf(dir string) (total int64) {
	// Files come and go during the walk; those are left out.
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}
