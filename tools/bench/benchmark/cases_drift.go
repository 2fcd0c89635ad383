package benchmark

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/apiserver"
)

const (
	liveCluster    = "cluster00"
	kubeconfigFile = "kubeconfig"
	liveContext    = "test"
)

func driftTopic(size Size) topic {
	leaves := size.Apps * size.Envs
	return topic{
		cases: []benchCase{{
			name: "drift", scales: true,
			title: fmt.Sprintf("`fleetgen drift --no-cache` of %d objects on a local API server", leaves*objectsPerLeaf),
			serve: serveCluster,
			timed: []command{cold("drift", "--cluster", liveCluster, "--kubeconfig", kubeconfigFile, "--context", liveContext)},
			exit:  1, check: prints("Drift: " + humanize.Comma(int64(leaves)) + " object"),
		}},
		targets: []target{timeUnder("drift", 10*time.Second)},
	}
}

func serveCluster(ctx context.Context, w workspace) (stop func() error, err error) {
	server, err := apiserver.StartWithServiceRange("10.0.0.0/16") // each leaf of the cluster has a Service
	if err != nil {
		return nil, err
	}
	if err = os.WriteFile(w.path(kubeconfigFile), server.Kubeconfig, 0o600); err == nil {
		err = w.deploy(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, server.Stop())
	}
	return server.Stop, nil
}

// deploy applies one cluster's objects with Argo CD's mark, so that drift searches the cluster too.
// Every Deployment gets a label that git lacks, which costs a second dry run.
func (w workspace) deploy(ctx context.Context) error {
	var stream bytes.Buffer
	if err := w.run(ctx, "", cold("eval", "--stdout", "--cluster", liveCluster), &stream); err != nil {
		return err
	}
	objects, err := manifest.Parse(stream.Bytes())
	if err != nil {
		return err
	}
	config, err := client.LoadKubeconfig(w.path(kubeconfigFile))
	if err != nil {
		return err
	}
	server, err := config.Connect(liveContext, 0)
	if err != nil {
		return err
	}
	apply := func(fields client.Fields) error {
		object, _ := manifest.ObjectOf(fields)
		ref, err := server.Locate(ctx, object, "")
		if err == nil {
			_, err = server.Apply(ctx, ref, fields, client.ApplyOptions{Manager: argocd.FieldManager})
		}
		return err
	}
	var namespaces []client.Fields
	for _, object := range objects {
		id, metadata := object.ID, object.Fields["metadata"].(client.Fields)
		tracking := fmt.Sprintf("%s-%s:%s/%s:%s/%s", id.Namespace, liveCluster, id.Group, id.Kind, id.Namespace, id.Name)
		metadata["annotations"] = client.Fields{argocd.TrackingAnnotation: tracking}
		if id.Kind == "Deployment" { // each namespace has one
			metadata["labels"].(client.Fields)["dropped"] = "yes"
			name := client.Fields{"name": id.Namespace}
			namespaces = append(namespaces, client.Fields{"apiVersion": "v1", "kind": "Namespace", "metadata": name})
		}
	}
	if err := parallel.Each(ctx, len(namespaces), 0, func(i int) error { return apply(namespaces[i]) }); err != nil {
		return err
	}
	return parallel.Each(ctx, len(objects), 0, func(i int) error { return apply(objects[i].Fields) })
}
