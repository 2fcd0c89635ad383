package parallel

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
)

func TestTheLowestFailureWins(t *testing.T) {
	laterFailed := make(chan struct{})
	var calls atomic.Int64
	err := Each(t.Context(), 100, 2, func(index int) error {
		calls.Add(1)
		if index == 0 {
			<-laterFailed
		} else {
			close(laterFailed)
		}
		return fmt.Errorf("index %d", index)
	})
	if err == nil || err.Error() != "index 0" || calls.Load() != 2 {
		t.Errorf("got %v after %d calls", err, calls.Load())
	}
}

func TestWorkThatWasCutShortIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	err := Each(ctx, 10, 1, func(int) error {
		calls++
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}
