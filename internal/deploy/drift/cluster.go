package drift

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

const requestsAtOnce = 16 // for each cluster

// comparison is the work on one cluster, and what it has found.
type comparison struct {
	cluster
	client       *client.Client
	autoscalers  parallel.Memo[string, []manifest.Object] // by namespace; "" is all
	onHub        func() []manifest.Object                 // the hub's Applications, if one is named
	applications applications

	mutex    sync.Mutex
	rendered map[manifest.ID][]subject
	usesArgo bool
	compared []string // leaves
	objects  []diff.Object
	findings []problem.Finding
	failures []error
	leftOut  LeftOut
	uids     map[string]bool // of the live objects that are rendered
	strays   []stray
}

// subject is a rendered object and its place in the cluster.
type subject struct {
	inFile
	leaf *leaf
	ref  client.Ref
}

func (c *comparison) run(ctx context.Context, connect connector) {
	err := c.compareAll(ctx, connect)
	if err == nil && c.claims != nil && c.usesArgo {
		err = c.findLeftBehind(ctx)
	}
	if err != nil {
		c.failures = append(c.failures, err)
	}
}

func (c *comparison) compareAll(ctx context.Context, connect connector) (err error) {
	c.client, err = connect(c.cluster)
	if err = cmp.Or(err, c.failure); err != nil {
		return err
	}
	// Even a cluster whose leaves render nothing must be there, and accept the credentials.
	if _, err := c.client.Resource(ctx, "v1", "Namespace"); err != nil {
		return err
	}
	c.rendered = map[manifest.ID][]subject{}
	c.uids = map[string]bool{}
	c.usesArgo = len(c.leaves) == 0 ||
		slices.ContainsFunc(c.leaves, func(leaf leaf) bool { return leaf.application != nil })
	var subjects []subject
	for i := range c.leaves {
		for _, object := range c.leaves[i].objects {
			subjects = append(subjects, subject{inFile: object, leaf: &c.leaves[i]})
		}
	}
	err = parallel.Each(ctx, len(subjects), requestsAtOnce, func(i int) error {
		return c.recordFailure(c.visit(ctx, subjects[i]))
	})
	if err != nil {
		return err
	}
	c.findLeafClashes()
	for _, leaf := range c.leaves {
		c.compared = append(c.compared, leaf.String())
	}
	return nil
}

func (c *comparison) visit(ctx context.Context, it subject) (err error) {
	it.ref, err = c.client.Locate(ctx, it.Object, it.leaf.settings.Destination.Namespace)
	unserved := errors.Is(err, client.ErrNoKind)
	if unserved {
		it.ref = c.client.Place(guessResource(it.ID), it.ID, it.leaf.settings.Destination.Namespace)
	}
	c.locked(func() { c.rendered[it.ref.ID()] = append(c.rendered[it.ref.ID()], it) })
	if unserved {
		c.missing(it, fmt.Sprintf("the cluster does not serve %s of %s", it.ID.Kind, it.Fields["apiVersion"]))
		return nil
	}
	if err != nil {
		return err
	}
	return c.compareObject(ctx, it)
}

func (c *comparison) locked(work func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	work()
}

func (c *comparison) report(it subject, object diff.Object) {
	object.Owner = it.leaf.String()
	object.File = it.File
	object.ID = it.ref.ID()
	c.locked(func() { c.objects = append(c.objects, object) })
}

func (c *comparison) missing(it subject, note string) {
	object, _ := diff.CompareObjects(nil, &it.Object)
	object.Note = note
	c.report(it, object)
}

func (c *comparison) find(rule problem.Rule, it subject, format string, args ...any) {
	finding := problem.Finding{Problem: problem.In(it.File, format, args...), Rule: rule}
	finding.Leaves = []string{it.leaf.String()}
	finding.Object = problem.Object(it.ref.ID())
	c.locked(func() { c.findings = append(c.findings, finding) })
}
