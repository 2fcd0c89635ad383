package diff

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
)

// chartsDir holds the files that stand for charts' objects, as _helm/LEAF/APPLICATION/RELEASE.yaml.
const chartsDir = "_helm"

// root is taken to be the root Application of the manual, since the fleet does not say.
var root = argocd.Application{Automated: true, Prune: true, SelfHeal: true}

// deployer is one side's version of an Application that deploys some of an owner's objects.
type deployer struct {
	argocd.Application
	at      *located
	objects []*located // as far as they have been read
	syncs   bool       // something puts it out of sync
	// syncsEarly is for the old side: the new files put it out of sync, even before the root has changed it.
	syncsEarly bool
}

func inRoot(file string) bool  { return strings.HasPrefix(file, argocd.ApplicationsDir+"/") }
func inChart(file string) bool { return strings.HasPrefix(file, chartsDir+"/") }

// folderName is the cluster of a file in the root's folder, and the Application of a chart's.
func folderName(file string) string { return path.Base(path.Dir(file)) }

// assignDeployers gives one side's objects of an owner to their Applications.
func assignDeployers(objects []*located) {
	var own *deployer
	byName := map[string]*deployer{}
	for _, object := range objects {
		if object.deploys == nil || inChart(object.file.Path) {
			continue
		}
		object.deploys.objects = nil
		byName[object.ID.Name] = object.deploys
		if own == nil && inRoot(object.file.Path) {
			own = object.deploys
		}
	}
	for _, object := range objects {
		switch file := object.file.Path; {
		case inChart(file):
			object.by = byName[folderName(file)]
		case !inRoot(file):
			object.by = own
		}
		if object.by != nil {
			object.by.objects = append(object.by.objects, object)
		}
	}
}

// application is the one that deploys the object, if there is one.
func (l *located) application() (application argocd.Application, exists bool) {
	switch {
	case l.by != nil:
		return l.by.Application, true
	case inRoot(l.file.Path):
		return root, true
	}
	return argocd.Application{}, false
}

// isOwn tells a leaf's own Application from those among its objects.
func (d *deployer) isOwn() bool { return inRoot(d.at.file.Path) }

// counterpart is the same Application on the other side, or nil.
func (d *deployer) counterpart() *deployer {
	if d.at.other == nil {
		return nil
	}
	return d.at.other.deploys
}

// hasUnseenCharts reports whether a leaf's Application deploys objects that are not among the files.
func (d *deployer) hasUnseenCharts() bool {
	return d.isOwn() && argocd.HasSources(d.Object) && !d.at.file.owner.hasChartFiles()
}

// isEmpty reports whether an Application of the new side is known to deploy nothing.
func (d *deployer) isEmpty() bool {
	return !d.hasUnseenCharts() && !slices.ContainsFunc(d.at.file.owner.files, func(file File) bool {
		if inChart(file.Path) {
			return file.New != nil && folderName(file.Path) == d.ID.Name
		}
		return file.New != nil && d.isOwn() && !inRoot(file.Path)
	})
}

func (o *owner) hasChartFiles() bool {
	return slices.ContainsFunc(o.files, func(file File) bool { return inChart(file.Path) })
}

// keepsFolder reports whether the owner's folder is still in the repository after the change.
func (o *owner) keepsFolder() bool {
	return slices.ContainsFunc(o.files, func(file File) bool {
		return file.New != nil && !inRoot(file.Path) && !inChart(file.Path)
	})
}

// roots is what the root's folder holds after the change.
type roots struct {
	folders map[string]bool // by clusterName
	hub     bool            // some Application deploys to another cluster than that of its Argo CD
}

func rootsOf(owners []*owner) roots {
	remaining := roots{folders: map[string]bool{}}
	for _, o := range owners {
		for _, file := range o.files {
			if file.New == nil || !inRoot(file.Path) {
				continue
			}
			remaining.folders[folderName(file.Path)] = true
			remaining.hub = remaining.hub || !bytes.Contains(file.New, []byte(argocd.InClusterServer))
		}
	}
	return remaining
}
