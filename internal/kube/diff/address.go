package diff

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"fleetgen/internal/base/repourl"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// address is an object in a cluster, whichever owner holds it.
type address struct {
	cluster cluster
	id      manifest.ID
}

// cluster has one of its fields set, or none for that of the root.
type cluster struct {
	server string
	name   string
	hostOf string // the clusterName of the leaves whose Argo CD runs in it
}

// atlas finds the addresses of objects.
type atlas struct {
	Fleet
	owners []*owner
	// servers are those that leaves' Applications give for each clusterName.
	servers map[string][]cluster
	scopes  map[[2]string]bool
}

func newAtlas(fleet Fleet, owners []*owner, objects []*located) *atlas {
	a := &atlas{Fleet: fleet, owners: owners, servers: map[string][]cluster{}, scopes: map[[2]string]bool{}}
	for _, object := range objects {
		if d := object.deploys; d != nil && d.isOwn() && (d.Destination.Server != "" || d.Destination.InCluster()) {
			name := folderName(object.file.Path)
			if server := a.destination(d); !slices.Contains(a.servers[name], server) {
				a.servers[name] = append(a.servers[name], server)
			}
		}
	}
	return a
}

func (a *atlas) addressOf(object *located) address {
	return address{a.clusterOf(object), object.placedID(a.isClusterScoped)}
}

func (a *atlas) clusterOf(object *located) cluster {
	switch {
	case object.by != nil:
		return a.destination(object.by)
	case inRoot(object.file.Path):
		return cluster{}
	}
	return a.named(a.ClusterNames[object.file.Owner])
}

func (a *atlas) destination(d *deployer) cluster {
	switch {
	case d.Destination.InCluster() && d.isOwn():
		return cluster{hostOf: folderName(d.at.file.Path)}
	case d.Destination.InCluster():
		return a.clusterOf(d.at)
	case d.Destination.Server != "":
		return cluster{server: strings.TrimSuffix(d.Destination.Server, "/")}
	}
	return a.named(d.Destination.Name)
}

// named takes a clusterName and its one server for the same cluster.
func (a *atlas) named(name string) cluster {
	if servers := a.servers[name]; len(servers) == 1 {
		return servers[0]
	}
	return cluster{name: name}
}

// clusterName is how a report names the object's cluster.
func (a *atlas) clusterName(object *located) string {
	switch {
	case object.by != nil:
		return repourl.Redact(object.by.Destination.Cluster())
	case inRoot(object.file.Path):
		return argocd.InClusterServer
	}
	return cmp.Or(a.ClusterNames[object.file.Owner], argocd.InClusterServer)
}

// placedID has the namespace that the object gets in its cluster. isClusterScoped, if set, knows custom kinds.
func (l *located) placedID(isClusterScoped func(group, kind string) bool) manifest.ID {
	id := l.ID
	clusterScoped, known := kinds.ClusterScoped(id.Group, id.Kind)
	by := l.by
	if by == nil && l.partner != nil { // a leaf that gains or loses its Application stays where it is
		by = l.partner.by
	}
	switch {
	case clusterScoped:
		id.Namespace = ""
	case id.Namespace != "" || by == nil || by.Destination.Namespace == "":
	case known || isClusterScoped == nil || !isClusterScoped(id.Group, id.Kind):
		id.Namespace = by.Destination.Namespace
	}
	return id
}

// isClusterScoped goes by the first CRD of a kind. A kind without one is taken to be namespaced.
func (a *atlas) isClusterScoped(group, kind string) bool {
	key := [2]string{group, kind}
	if _, known := a.scopes[key]; !known {
		scope := a.declaredScope(group, kind)
		a.scopes[key] = scope == "Cluster" || scope == "" && a.ClusterScoped != nil && a.ClusterScoped(group, kind)
	}
	return a.scopes[key]
}

func (a *atlas) declaredScope(group, kind string) string {
	for _, o := range a.owners {
		for _, file := range o.files {
			text := file.New
			if text == nil {
				text = file.Old
			}
			if !bytes.Contains(text, []byte("CustomResourceDefinition")) || !bytes.Contains(text, []byte("kind: "+kind+"\n")) {
				continue
			}
			for _, object := range parseSide(file.Path, text).objects {
				spec := object.Fields["spec"]
				defines := manifest.TextAt(spec, "group") == group && manifest.TextAt(spec, "names", "kind") == kind
				if argocd.IsCRD(object.ID) && defines {
					return manifest.TextAt(spec, "scope")
				}
			}
		}
	}
	return ""
}

func isNamespace(id manifest.ID) bool { return groupKind(id) == "/Namespace" }
