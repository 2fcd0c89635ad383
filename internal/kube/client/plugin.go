package client

import (
	"errors"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
)

var errNoCredentials = errors.New("the credential plugin has not answered")

// exchange ends with the request's context even while client-go waits for a credential plugin,
// which it does without limit. The plugin's process is out of reach, and is left to end by itself.
func (c *Client) exchange(request *http.Request) (*http.Response, error) {
	if !c.plugin {
		return c.http.Do(request)
	}
	var hasCredentials atomic.Bool
	trace := &httptrace.ClientTrace{GetConn: func(string) { hasCredentials.Store(true) }}
	ctx := httptrace.WithClientTrace(request.Context(), trace)
	type outcome struct {
		response *http.Response
		err      error
	}
	done := make(chan outcome, 1)
	go func() {
		response, err := c.http.Do(request.WithContext(ctx)) //nolint:bodyclose // by the caller, or by the end of ctx
		done <- outcome{response, err}
	}()
	select {
	case result := <-done:
		return result.response, result.err
	case <-ctx.Done():
		if !hasCredentials.Load() {
			return nil, errNoCredentials
		}
		return nil, ctx.Err()
	}
}
