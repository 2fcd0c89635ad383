package ignore_test

import (
	"testing"

	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/manifest"
)

func TestOnlyZeroValuesThatMeanNothingAreOmitted(t *testing.T) {
	parse := func(spec string) manifest.Value {
		objects, err := manifest.Parse([]byte("apiVersion: v1\nkind: K\nmetadata: {name: a}\nspec: " + spec))
		if err != nil {
			t.Fatal(err)
		}
		return objects[0].Fields["spec"]
	}
	for _, c := range []struct {
		rendered, live string
		same           bool
	}{
		{`{syncPolicy: {retry: {limit: 0, refresh: false}}}`, `{syncPolicy: {retry: {}}}`, true},
		{`{ignoreDifferences: [{group: "", kind: K}], info: []}`, `{ignoreDifferences: [{kind: K}]}`, true},
		{`{syncPolicy: {retry: {limit: 0}}}`, `{syncPolicy: {retry: {limit: 3}}}`, false},
		{`{syncPolicy: {automated: {}}}`, `{}`, false},
		{`{syncPolicy: {automated: {enabled: false}}}`, `{syncPolicy: {automated: {}}}`, false},
		{`{revisionHistoryLimit: 0}`, `{}`, false},
		{`{source: {helm: {valuesObject: {replicas: 0}}}}`, `{source: {helm: {valuesObject: {}}}}`, false},
	} {
		live := parse(c.live)
		if got := ignore.WithoutOmitted(parse(c.rendered), live); manifest.Equal(got, live) != c.same {
			t.Errorf("%s against %s: got %v", c.rendered, c.live, got)
		}
	}
}
