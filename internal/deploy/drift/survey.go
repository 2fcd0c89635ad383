package drift

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

const requestsAtOnce = 16 // for each cluster

// survey is the comparison of one cluster.
type survey struct {
	Cluster
	client       *client.Client
	autoscalers  parallel.Memo[string, []manifest.Object] // by namespace; "" is all
	onHub        func() []manifest.Object                 // the hub's Applications, if one is named
	applications applications

	mutex    sync.Mutex
	rendered map[manifest.ID][]subject
	usesArgo bool
	compared []string // leaves
	objects  []diff.Object
	findings []Finding
	failures []error
}

// subject is a rendered object and its place in the cluster.
type subject struct {
	inFile
	leaf *leaf
	ref  client.Ref
}

func (s *survey) run(ctx context.Context, connect Connector) {
	err := s.compareAll(ctx, connect)
	if err == nil && s.claims != nil && s.usesArgo {
		err = s.findLeftBehind(ctx)
	}
	if err != nil {
		s.failures = append(s.failures, err)
	}
}

func (s *survey) compareAll(ctx context.Context, connect Connector) (err error) {
	if s.client, err = connect(s.Cluster); err != nil {
		return err
	}
	// Even a cluster whose leaves render nothing must be there, and accept the credentials.
	if _, err := s.client.Resource(ctx, "v1", "Namespace"); err != nil {
		return err
	}
	s.rendered = map[manifest.ID][]subject{}
	s.usesArgo = slices.ContainsFunc(s.leaves, func(leaf leaf) bool { return leaf.application != nil })
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(requestsAtOnce)
	for i := range s.leaves {
		for _, object := range s.leaves[i].objects {
			group.Go(func() error { return s.survive(s.visit(groupCtx, subject{inFile: object, leaf: &s.leaves[i]})) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	s.findRivalLeaves()
	for _, leaf := range s.leaves {
		s.compared = append(s.compared, leaf.String())
	}
	return nil
}

func (s *survey) visit(ctx context.Context, it subject) (err error) {
	it.ref, err = s.client.Locate(ctx, it.Object, it.leaf.namespace)
	unserved := errors.Is(err, client.ErrNoKind)
	if unserved {
		it.ref = s.client.Place(guessResource(it.ID), it.ID, it.leaf.namespace)
	}
	s.locked(func() { s.rendered[it.ref.ID()] = append(s.rendered[it.ref.ID()], it) })
	if unserved {
		s.missing(it, fmt.Sprintf("the cluster does not serve %s of %s", it.ID.Kind, it.Fields["apiVersion"]))
		return nil
	}
	if err != nil {
		return err
	}
	return s.compareObject(ctx, it)
}

func (s *survey) locked(work func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	work()
}

func (s *survey) report(it subject, object diff.Object) {
	object.Owner, object.File, object.ID = it.leaf.String(), it.File, it.ref.ID()
	s.locked(func() { s.objects = append(s.objects, object) })
}

func (s *survey) missing(it subject, note string) {
	object, _ := diff.CompareObjects(nil, &it.Object)
	object.Note = note
	s.report(it, object)
}

func (s *survey) find(rule string, it subject, format string, args ...any) {
	finding := Finding{rule, it.leaf.String(), it.File, it.ref.ID(), fmt.Sprintf(format, args...)}
	s.locked(func() { s.findings = append(s.findings, finding) })
}
