package drift

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

const (
	maxServerErrors  = 16 // each has used up its retries, so the server is not worth waiting for any longer
	maxFailuresShown = 5

	neededToCompare = "Kubernetes authorises a dry run as a write, so a read-only user cannot compare.\n" +
		"drift needs get, patch and create on the rendered kinds, and list on horizontalpodautoscalers."
	neededForRoles = "To dry-run a role or a binding, the user needs what it grants, or escalate and bind."
	neededToSearch = "Finding objects that are no longer rendered needs list on every kind, in all namespaces.\n" +
		"--rendered-only does without."
)

// advised is an error with its remedy.
type advised struct {
	error
	advice string
}

func (e advised) Unwrap() error { return e.error }

// recordFailure notes the failure of one request. It returns it instead if the other requests would fail as well.
func (c *comparison) recordFailure(err error) error {
	if err == nil {
		return nil
	}
	code := client.Code(err)
	_, isLocal := errors.AsType[advised](err)
	unanswered := code == 0 && !isLocal
	if unanswered || code == http.StatusUnauthorized || code == http.StatusTooManyRequests {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	serverErrors := 0
	for _, earlier := range c.failures {
		if code >= http.StatusInternalServerError && client.Code(earlier) >= http.StatusInternalServerError {
			serverErrors++
		}
	}
	if serverErrors >= maxServerErrors {
		return err
	}
	c.failures = append(c.failures, err)
	return nil
}

// summariseFailures groups the failures by remedy, so that a refusal that most objects get is told once.
func (c *comparison) summariseFailures() (summary []error) {
	slices.SortFunc(c.failures, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	var remedies []string
	alike := map[string][]error{}
	for _, err := range slices.CompactFunc(c.failures, func(a, b error) bool { return a.Error() == b.Error() }) {
		remedy := remedyFor(err)
		if alike[remedy] == nil {
			remedies = append(remedies, remedy)
		}
		alike[remedy] = append(alike[remedy], err)
	}
	for _, remedy := range remedies {
		errs := alike[remedy]
		shown := 1
		if remedy == "" {
			shown = min(len(errs), maxFailuresShown)
		}
		last := errs[shown-1]
		if more := len(errs) - shown; more > 0 {
			last = fmt.Errorf("%w (and %d more)", last, more)
		}
		if remedy != "" {
			last = fmt.Errorf("%w\n%s", last, remedy)
		}
		summary = append(append(summary, errs[:shown-1]...), last)
	}
	return summary
}

func remedyFor(err error) string {
	if known, has := errors.AsType[advised](err); has {
		return known.advice
	}
	switch {
	case isEscalation(err):
		return neededForRoles
	case client.IsDenied(err):
		return neededToCompare
	}
	return ""
}

func isEscalation(err error) bool {
	return client.Code(err) == http.StatusForbidden &&
		strings.Contains(err.Error(), "attempting to grant RBAC permissions")
}

// rejection is the server's objection to an object, as opposed to the user or the dry run.
func rejection(err error, object manifest.Object) (message string, rejected bool) {
	failure, is := errors.AsType[*client.Error](err)
	if !is || strings.Contains(failure.Message, "does not support dry run") {
		return "", false
	}
	// Admission control answers 403 too. A proxy's 403 has neither of these wordings.
	byAdmission := failure.Code == http.StatusForbidden && !client.IsDenied(err) && !isEscalation(err) &&
		(strings.Contains(failure.Message, " is forbidden: ") || strings.Contains(failure.Message, "denied"))
	if !client.IsRejected(err) && !byAdmission {
		return "", false
	}
	// The client has already cleaned the message about a Secret proper.
	if _, embeds := secret.Mask(object, nil, object.Fields); embeds && !isSecret(object.ID) {
		return "its message is withheld, since it may quote a Secret within the object", true
	}
	return strings.Join(strings.Fields(failure.Message), " "), true
}
