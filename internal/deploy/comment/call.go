package comment

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	maxAttempts    = 5
	firstPause     = 2 * time.Second
	maxPause       = 2 * time.Minute
	maxAnswerBytes = 64 << 20
)

// callError is a request that got no answer, or an error for one.
type callError struct {
	error
	temporary bool
	wait      time.Duration // that the server asked for
}

func (e callError) Unwrap() error { return e.error }

func isRefusal(err error) bool {
	failure, ok := errors.AsType[callError](err)
	return ok && !failure.temporary
}

// retry repeats attempt while its failure is temporary, with pauses that double or are as long as the server asks.
func (t Thread) retry(ctx context.Context, attempt func() error) error {
	for count, pause := 1, firstPause; ; count, pause = count+1, 2*pause {
		err := attempt()
		failure, _ := errors.AsType[callError](err)
		switch {
		case !failure.temporary:
			return err
		case count == maxAttempts:
			return fmt.Errorf("after %d attempts: %w", maxAttempts, err)
		case failure.wait > maxPause:
			return fmt.Errorf("the server asks to wait %s: %w", failure.wait.Round(time.Second), err)
		}
		if err := t.pause(ctx, max(pause, failure.wait)); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

func call[Answer any](ctx context.Context, token, method, address string, fields map[string]string) (Answer, error) {
	var answer Answer
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var body bytes.Buffer
	if fields != nil {
		if err := json.NewEncoder(&body).Encode(fields); err != nil {
			return answer, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address, &body)
	if err != nil {
		return answer, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer, callError{error: err, temporary: true}
	}
	defer response.Body.Close()
	action := method + " " + request.URL.Redacted()
	if response.StatusCode/100 != 2 {
		return answer, statusError(action, response)
	}
	if response.Request.Method != method { // a 301 or 302 turns a write into a GET, which succeeds
		return answer, fmt.Errorf("%s: redirected to %s, and nothing was written", action, response.Request.URL.Redacted())
	}
	text, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	if err != nil {
		return answer, callError{error: fmt.Errorf("%s: %w", action, err), temporary: true}
	}
	if err := json.Unmarshal(text, &answer); err != nil {
		return answer, fmt.Errorf("%s: cannot read the answer: %w", action, err)
	}
	return answer, nil
}

func statusError(action string, response *http.Response) callError {
	reason, _ := io.ReadAll(io.LimitReader(response.Body, 300)) // the status alone will do
	failure := callError{error: fmt.Errorf("%s: %s: %s", action, response.Status, bytes.TrimSpace(reason))}
	wait, asked := requestedWait(response.Header)
	failure.wait = wait
	switch response.StatusCode {
	case http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusBadGateway,
		http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		failure.temporary = true
	case http.StatusForbidden: // GitHub's other answer at a rate limit
		failure.temporary = asked
	}
	return failure
}

func requestedWait(header http.Header) (wait time.Duration, asked bool) {
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(date), true
	}
	reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	if err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return time.Until(time.Unix(reset, 0)), true
	}
	return 0, false
}
