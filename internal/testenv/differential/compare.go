package differential

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
	"fleetgen/internal/testenv/apiserver"
)

// Judge says, without a server, why one would refuse an object. It must not change the object.
type Judge func(manifest.Object) []violation.Violation

// Compare has the server and the judge decide on each mutant. A namespace that a seed names must exist.
// The test fails if the server refuses a seed, or if the judge objects to anything that the server accepts.
func Compare(t testing.TB, server *apiserver.Server, mutants []Mutant, judge Judge) Tally {
	t.Helper()
	answers := Ask(t, server, mutants)
	tally := Tally{Kinds: map[string]Counts{}, Misses: map[string][]string{}}
	for i, mutant := range mutants {
		refusal, found := answers[i].Refusal, judge(mutant.Object)
		if refusal == nil && len(found) > 0 {
			t.Errorf("false alarm on %s (%s): %s %s", mutant.Object.ID, mutant.Change, found[0].Field, found[0].Message)
		}
		if mutant.Change != "" {
			tally.add(mutant, refusal, len(found) > 0)
		} else if refusal != nil {
			t.Errorf("the server refuses the seed %s: %v", mutant.Object.ID, refusal)
		}
	}
	return tally
}

// Answer is what the server says to a create.
type Answer struct {
	Refusal  error
	Warnings []string
	Stored   []byte // JSON; nil if nothing was stored
}

// Ask takes the mutants of a kind in turn, so that none finds its name or its ports taken by another.
func Ask(t testing.TB, server *apiserver.Server, mutants []Mutant) []Answer {
	t.Helper()
	byKind := map[string][]int{}
	for i, mutant := range mutants {
		byKind[mutant.Object.ID.Kind] = append(byKind[mutant.Object.ID.Kind], i)
	}
	kinds := slices.Sorted(maps.Keys(byKind))
	answers := make([]Answer, len(mutants))
	err := parallel.Each(t.Context(), len(kinds), 0, func(k int) (err error) {
		creators := map[string]creator{}
		for _, i := range byKind[kinds[k]] {
			object := mutants[i].Object
			version := manifest.TextAt(object.Fields, "apiVersion")
			if _, made := creators[version]; !made {
				if creators[version], err = newCreator(t.Context(), server, object); err != nil {
					return err
				}
			}
			if answers[i], err = creators[version].create(t.Context(), object); err != nil {
				return fmt.Errorf("%s (%s): %w", object.ID, mutants[i].Change, err)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

func (t Tally) add(mutant Mutant, refusal error, caught bool) {
	kind := mutant.Object.ID.Kind
	counts := t.Kinds[kind]
	share := &counts.ByRule
	if apierrors.IsBadRequest(refusal) {
		share = &counts.ByDecoding
	}
	switch {
	case refusal == nil && caught:
		counts.Accepted++
		counts.FalseAlarms++
	case refusal == nil:
		counts.Accepted++
	case caught:
		share.Refused++
		share.Caught++
	default:
		share.Refused++
		field := kind + " " + nameOf(mutant.Field)
		t.Misses[field] = append(t.Misses[field], fmt.Sprintf("%s\n      %.400v", mutant.Change, refusal))
	}
	t.Kinds[kind] = counts
}
