package lint

import (
	"context"
	"reflect"

	"github.com/vmihailenco/msgpack/v5"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/fieldpath"
)

// verdict is an object's flaws as the cache holds them. Only the same build reads it, so it needs no version.
// A run without the cache goes through verdicts too, so that the two cannot differ.
type verdict struct {
	At    position
	Flaws []storedFlaw
}

// position finds an object in a [clusterInput].
type position struct {
	InChart bool
	Source  int // the leaf or the chart
	File    int // of a leaf
	Object  int // in the file or the chart
}

type storedFlaw struct {
	Field, Other    fieldpath.Path
	Message, Remedy string
	Rule            problem.Rule
	Severity        problem.Severity
	UnlessFromChart bool
	Unchecked       string
}

func (f flaw) stored() storedFlaw {
	return storedFlaw{f.field, f.other, f.message, f.remedy, f.rule, f.severity, f.unlessFromChart, f.unchecked}
}

func (s storedFlaw) flaw() flaw {
	return flaw{
		field: s.Field, other: s.Other, message: s.Message, remedy: s.Remedy, rule: s.Rule, severity: s.Severity,
		unlessFromChart: s.UnlessFromChart, unchecked: s.Unchecked,
	}
}

// verdictsOn returns those of the objects that have flaws, from the store if it has them.
func (j *judge) verdictsOn(ctx context.Context, in *clusterInput, store *cache.Store) (verdicts []verdict, err error) {
	build, known := cache.Build()
	if store == nil || !known {
		return j.applyRules(ctx, in)
	}
	digest := j.digester.of(reflect.ValueOf(*in))
	key := cache.KeyOf("verdicts", build, string(digest[:]))
	if content, hit := store.Get(key); hit && msgpack.Unmarshal(content, &verdicts) == nil {
		return verdicts, nil
	}
	verdicts, err = j.applyRules(ctx, in)
	if err != nil {
		return nil, err
	}
	if content, err := msgpack.Marshal(verdicts); err == nil {
		store.Put(key, content)
	}
	return verdicts, nil
}

// applyRules takes one cluster at a time: that keeps all cores busy, and its parsed objects take much memory.
func (j *judge) applyRules(ctx context.Context, in *clusterInput) ([]verdict, error) {
	j.judging.Lock()
	defer j.judging.Unlock()
	return applyObjectRules(ctx, in, &j.compiled)
}
