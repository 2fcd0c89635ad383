package client

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ErrNoKind marks a kind or version that the cluster does not serve.
var ErrNoKind = errors.New("the cluster does not serve this kind")

// Error is a request that failed. It holds no credential, and no value of a Secret.
type Error struct {
	Code    int    // the HTTP status; 0 if the server gave none
	Message string // the server's objection, or the network's

	context, server, action string
	attempts                int
	transient               bool
	malformed, unknownField bool
	retryAfter              time.Duration
}

func (e *Error) Error() string {
	text := fmt.Sprintf("context %s: cannot %s: %s", e.context, e.action, e.Message)
	switch e.Code {
	case 0:
		text = fmt.Sprintf("context %s: cannot reach %s: %s", e.context, e.server, e.Message)
	case http.StatusUnauthorized:
		text = fmt.Sprintf("context %s: %s does not accept its credentials; log in again, or renew the token",
			e.context, e.server)
	}
	if e.attempts > 1 {
		text += fmt.Sprintf(" (tried %d times)", e.attempts)
	}
	return text
}

// Code returns the HTTP status behind an error, or 0.
func Code(err error) int {
	if failure, is := errors.AsType[*Error](err); is {
		return failure.Code
	}
	return 0
}

// IsNotFound reports whether the object, or for an apply its namespace, does not exist.
func IsNotFound(err error) bool { return Code(err) == http.StatusNotFound }

// IsRejected reports whether the server found fault with the object, rather than with the user or itself.
func IsRejected(err error) bool {
	failure, is := errors.AsType[*Error](err)
	return is && (failure.malformed || failure.Code == http.StatusBadRequest ||
		failure.Code == http.StatusUnprocessableEntity || failure.Code == http.StatusRequestEntityTooLarge)
}

// IsUnknownField reports whether a server-side apply failed on a field that the kind does not have.
func IsUnknownField(err error) bool {
	failure, is := errors.AsType[*Error](err)
	return is && failure.unknownField
}

// IsDenied reports whether the user may not do this, as opposed to an admission plugin forbidding the object.
func IsDenied(err error) bool {
	failure, is := errors.AsType[*Error](err)
	return is && deniedByRole(failure.Code, failure.Message)
}

func deniedByRole(code int, message string) bool {
	return code == http.StatusForbidden && strings.Contains(message, " is forbidden: User ")
}

func refusal(code int, body []byte, secret bool) *Error {
	var status metav1.Status
	if json.Unmarshal(body, &status) != nil || status.Kind != "Status" {
		status = metav1.Status{} // a proxy's page may echo the request's headers
	}
	failure := &Error{Code: code, Message: cmp.Or(status.Message, fmt.Sprintf("HTTP %d %s", code, http.StatusText(code)))}
	// Server-side apply answers an unknown field or a wrong type with status 500.
	failure.malformed = strings.Contains(status.Message, "failed to create typed patch object")
	failure.unknownField = failure.malformed && strings.Contains(status.Message, "field not declared in schema")
	failure.transient = code == http.StatusTooManyRequests ||
		code >= 500 && code != http.StatusNotImplemented && !failure.malformed
	if secret && status.Message != "" && mayQuoteValues(code, status.Message) {
		failure.Message = withoutValues(code, status)
	}
	return failure
}

func mayQuoteValues(code int, message string) bool {
	return !deniedByRole(code, message) && code != http.StatusNotFound && code != http.StatusTooManyRequests
}

func withoutValues(code int, status metav1.Status) string {
	text := fmt.Sprintf("HTTP %d %s", code, http.StatusText(code))
	if status.Details != nil {
		for _, cause := range status.Details.Causes {
			if cause.Field != "" {
				text += fmt.Sprintf(", %s at %s", cause.Type, cause.Field)
			}
		}
	}
	return text + " (the server's message is withheld, since it may quote the Secret)"
}
