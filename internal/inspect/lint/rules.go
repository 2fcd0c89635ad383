package lint

import (
	"context"
	"runtime"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
)

// check judges one object, given all that the fleet puts into its cluster. It is called for many objects at once,
// and must not change them. Its verdict is cached, so it may look at nothing else: no file, no clock, no variable.
type check func(o *object, c *cluster) []flaw

// objectRule is a rule about rendered objects.
type objectRule struct {
	name  problem.Rule
	start func(*cluster) check // makes the check for one cluster, which may close over state
	reach reach
}

// reach says which objects a rule judges.
type reach int

const (
	ownObjects reach = iota // those that the leaves render
	chartsToo
)

var objectRules = []objectRule{
	{rulenames.InvalidObject, stateless(invalidObject), chartsToo},
	{rulenames.UnservedAPI, stateless(unservedAPI), chartsToo},
	{rulenames.DoubledEntry, stateless(doubledEntries), chartsToo},
	{rulenames.InvalidCustomResource, stateless(invalidCustomResource), chartsToo},
	{rulenames.PlainSecret, stateless(plainValues), ownObjects},
	{rulenames.StaleSeal, stateless(staleSeal), ownObjects},
	{rulenames.NearMiss, stateless(nearMiss), ownObjects},
	{rulenames.AutoscaledReplicas, stateless(autoscaledReplicas), chartsToo},
	{rulenames.PodSecurity, stateless(podSecurity), chartsToo},
	{rulenames.Policy, startPolicies, chartsToo},
	{rulenames.BadPolicy, stateless(badPolicy), chartsToo},
	{rulenames.DanglingSelector, stateless(danglingSelector), ownObjects},
	{rulenames.DanglingReference, stateless(danglingReferences), ownObjects},
	{rulenames.MissingNamespace, stateless(missingNamespace), chartsToo},
	{rulenames.OversizedLeaf, stateless(oversizedLeaf), ownObjects},
	{rulenames.LongApplicationName, stateless(longApplicationName), chartsToo},
	{rulenames.SkippedFile, stateless(skippedFile), ownObjects},
	{rulenames.MistakenForChart, stateless(mistakenForChart), ownObjects},
	{rulenames.TooBigToApply, stateless(tooBigToApply), chartsToo},
	{rulenames.NeverInSync, stateless(neverInSync), chartsToo},
	{rulenames.DanglingTarget, stateless(danglingTarget), ownObjects},
	{rulenames.DanglingPort, stateless(danglingPorts), ownObjects},
	{rulenames.EnvOrder, stateless(envOrder), chartsToo},
	{rulenames.Millibytes, stateless(millibytes), chartsToo},
}

func stateless(judge check) func(*cluster) check {
	return func(*cluster) check { return judge }
}

// applyObjectRules returns the verdicts on the objects that have flaws.
func applyObjectRules(ctx context.Context, in *clusterInput, compiled *compiled) ([]verdict, error) {
	c, err := newCluster(ctx, in, compiled)
	if err != nil {
		return nil, err
	}
	rules := slices.DeleteFunc(slices.Clone(objectRules), func(rule objectRule) bool { return in.off[rule.name] })
	checks := make([]check, len(rules))
	for i, rule := range rules {
		checks[i] = rule.start(c)
	}
	verdicts := make([]verdict, len(c.objects))
	err = parallel.Each(ctx, len(c.objects), runtime.GOMAXPROCS(0), func(i int) error {
		o := c.objects[i]
		if !in.judged[o.leaf.ID] || in.chartsOnly && o.release == nil {
			return nil
		}
		verdicts[i].At = o.at
		for j, rule := range rules {
			if o.release != nil && rule.reach == ownObjects {
				continue
			}
			for _, found := range checks[j](o, c) {
				verdicts[i].Flaws = append(verdicts[i].Flaws, found.of(rule.name).stored())
			}
		}
		return nil
	})
	return slices.DeleteFunc(verdicts, func(v verdict) bool { return len(v.Flaws) == 0 }), err
}
