package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"

	"fleetgen/internal/base/parallel"
)

const (
	maxAttempts  = 5
	firstBackoff = 100 * time.Millisecond
	maxWait      = 10 * time.Second
)

// Client reaches one cluster. It may be used concurrently.
// It has no rate limit: callers bound their own parallelism.
type Client struct {
	Context   string
	Server    string // the URL, without credentials
	Namespace string // the context's, else "default"

	base    *url.URL
	http    *http.Client
	timeout time.Duration
	plugin  *strings.Replacer // set if a program supplies the credentials; puts its name into messages

	discovered atomic.Pointer[parallel.Memo[string, []Resource]] // by API version
	schemas    parallel.Memo[string, schemas]                    // likewise
}

type request struct {
	action              string // for messages: "get Deployment/chat"
	method, path        string
	query               url.Values
	accept, contentType string
	body                []byte
	secret              bool // the server's objection may quote a value
}

// do sends a request and decodes the answer. Only requests that are safe to repeat may come here.
func (c *Client) do(ctx context.Context, r request, into any) error {
	for attempt := 1; ; attempt++ {
		body, failure := c.try(ctx, r)
		if failure == nil {
			decoder := json.NewDecoder(bytes.NewReader(body))
			decoder.UseNumber()
			if decoder.Decode(into) == nil {
				return nil
			}
			failure = &Error{Message: "the answer is not that of a Kubernetes API server"}
		}
		if ctx.Err() != nil {
			return fmt.Errorf("context %s: cannot %s: %w", c.Context, r.action, context.Cause(ctx))
		}
		if !failure.transient || attempt == maxAttempts {
			failure.context = c.Context
			failure.server = c.Server
			failure.action = r.action
			failure.attempts = attempt
			return failure
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(max(failure.retryAfter, firstBackoff<<(attempt-1)), maxWait)):
		}
	}
}

func (c *Client) try(ctx context.Context, r request) ([]byte, *Error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	address := c.base.JoinPath(r.path)
	address.RawQuery = r.query.Encode()
	outgoing, err := http.NewRequestWithContext(ctx, r.method, address.String(), bytes.NewReader(r.body))
	if err != nil {
		return nil, c.unanswered(err)
	}
	outgoing.Header.Set("Accept", r.accept+"application/json")
	if r.contentType != "" {
		outgoing.Header.Set("Content-Type", r.contentType)
	}
	response, err := c.exchange(outgoing)
	if err != nil {
		return nil, c.unanswered(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	if err != nil {
		return nil, c.unanswered(err)
	}
	if len(body) > maxAnswerBytes {
		return nil, c.unanswered(fmt.Errorf("its answer is over the limit of %d MiB", maxAnswerBytes>>20))
	}
	if response.StatusCode/100 == 2 {
		return body, nil
	}
	failure := refusal(response.StatusCode, body, r.secret)
	if seconds, err := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32); err == nil {
		failure.retryAfter = time.Duration(seconds) * time.Second
	}
	return nil, failure
}

func (c *Client) unanswered(err error) *Error {
	if errors.Is(err, errNoCredentials) {
		return &Error{Message: fmt.Sprintf("its credential plugin gave no answer within %s; "+
			"log in first, or allow longer with --request-timeout", c.timeout)}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &Error{Message: fmt.Sprintf("no answer within %s; --request-timeout allows longer", c.timeout)}
	}
	if withURL, has := errors.AsType[*url.Error](err); has {
		err = withURL.Err
	}
	cut := utilnet.IsConnectionReset(err) || utilnet.IsProbableEOF(err) ||
		utilnet.IsHTTP2ConnectionLost(err) || errors.Is(err, io.ErrUnexpectedEOF)
	message := err.Error()
	if c.plugin != nil {
		message = c.plugin.Replace(message)
	}
	return &Error{Message: message, transient: cut}
}

// maxAnswerBytes is more than a page of the largest objects that a server stores.
const maxAnswerBytes = 1 << 30
