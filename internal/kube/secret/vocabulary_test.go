package secret_test

import (
	"testing"

	"fleetgen/internal/kube/secret"
)

func TestFilter(t *testing.T) {
	var known secret.Vocabulary
	known.AddLiteral("web shop")
	known.Withhold("value")
	for message, want := range map[string]string{
		`String: "web shop"`:            `String: "web shop"`,
		`String: "web"`:                 `String: (hidden)`,
		`String: "the first \" line...`: `String: (hidden)`,
		"Cannot find key `\"the\"`.":    "Cannot find key `(hidden)`.",
		"Cannot find `a b7c`.":          "Cannot find `(hidden)`.",
		"got 4711 at web.yaml:12:3":     "got (hidden) at web.yaml:12:3",
		"line 12: not !@#$%":            "line 12: not (hidden)",
		"not value":                     "not (hidden)",
	} {
		if got := secret.Filter(message, &known); got != want {
			t.Errorf("%s became %s", message, got)
		}
	}
}

func TestIsPasswordKey(t *testing.T) {
	for key, want := range map[string]bool{
		"password": true, "DB_PASS": true, "clientSecret": true, "api-key": true, "userToken": true,
		"existingSecret": false, "imagePullSecrets": false, "secretName": false, "key": false, "useToken": false,
	} {
		if secret.IsPasswordKey(key) != want {
			t.Errorf("%s: want %v", key, want)
		}
	}
}
