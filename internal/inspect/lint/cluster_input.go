package lint

import (
	"errors"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/sealed"
	"fleetgen/internal/kube/validate/custom"
)

// clusterInput is all that the rules on objects learn about one cluster, and the whole of it is the key of their
// verdicts. So it is plain data: no rule gets the fleet, or a path to open. To tell a rule more, add a field.
type clusterInput struct {
	leaves []render.Leaf // their files name no module
	charts []chart

	judged     map[tree.ID]bool
	chartsOnly bool
	off        map[problem.Rule]bool

	policies     *[]policyDocument // of the policy files; a pointer, so that it is digested once for all clusters
	imported     map[kindInFile]*importedCRD
	external     map[tree.ID][]external // what the layers of the judged leaves declare
	certificates map[tree.ID]string     // the fingerprints for the judged leaves that have sealed secrets
}

// chart is what an Application installs.
type chart struct {
	application manifest.Object
	owner       render.Leaf // without files
	file        render.File // that holds the Application
	cluster     render.Facts
	releases    []release
}

type release struct {
	name, chart, namespace string
	objects                []manifest.Object
	hasSecretValues        bool
}

// kindInFile has the file because each root module may have its own templates.
type kindInFile struct{ path, group, kind string }

// importedCRD is what `import crd` has stored for a kind, or else what is wrong with that.
type importedCRD struct {
	spec          manifest.Value
	typesOnly     bool
	fault, remedy string
}

// members is a cluster's part of a [State], as indexes into its leaves and its charts.
type members struct{ leaves, charts []int }

// clusters returns those in which something is to be judged.
func (s State) clusters(judged map[tree.ID]bool) (clusters []*members) {
	byName := map[string]*members{}
	wanted := map[*members]bool{}
	cluster := func(name string, leaf tree.ID) *members {
		if byName[name] == nil {
			byName[name] = &members{}
			clusters = append(clusters, byName[name])
		}
		wanted[byName[name]] = wanted[byName[name]] || judged[leaf]
		return byName[name]
	}
	for i := range s.Leaves {
		m := cluster(s.Leaves[i].ClusterName, s.Leaves[i].ID)
		m.leaves = append(m.leaves, i)
	}
	for i := range s.Charts {
		m := cluster(s.Charts[i].Cluster.ClusterName, s.Charts[i].Owner.ID)
		m.charts = append(m.charts, i)
	}
	return slices.DeleteFunc(clusters, func(m *members) bool { return !wanted[m] })
}

func (j *judge) inputOf(m *members, asked request) *clusterInput {
	in := &clusterInput{
		judged:       map[tree.ID]bool{},
		chartsOnly:   asked.chartsOnly,
		off:          asked.off,
		policies:     &j.policyFiles.documents,
		imported:     map[kindInFile]*importedCRD{},
		external:     map[tree.ID][]external{},
		certificates: map[tree.ID]string{},
	}
	for _, i := range m.leaves {
		j.addLeaf(in, j.state.Leaves[i], asked.leaves[j.state.Leaves[i].ID])
	}
	for _, i := range m.charts {
		c := chartOf(&j.state.Charts[i])
		for _, each := range c.releases {
			for _, o := range each.objects {
				j.addImported(in, &c.file, o.ID)
			}
		}
		c.file.Module = ""
		in.charts = append(in.charts, c)
		in.judged[c.owner.ID] = asked.leaves[c.owner.ID]
	}
	return in
}

func (j *judge) addLeaf(in *clusterInput, leaf render.Leaf, judged bool) {
	leaf.Files = slices.Clone(leaf.Files)
	hasSeals := false
	for i := range leaf.Files {
		for _, id := range leaf.Files[i].Objects {
			j.addImported(in, &leaf.Files[i], id)
			hasSeals = hasSeals || sealed.Is(id)
		}
		leaf.Files[i].Module = ""
	}
	in.leaves = append(in.leaves, leaf)
	if !judged {
		return
	}
	in.judged[leaf.ID] = true
	if declared := j.directives.externalFor(leaf.ID); len(declared) > 0 {
		in.external[leaf.ID] = declared
	}
	if hasSeals {
		certificate, _ := j.certificates.Of(&leaf) // without one, the cluster's name decides
		in.certificates[leaf.ID] = certificate.Fingerprint
	}
}

type importedKind struct{ templates, group, kind string }

func (j *judge) addImported(in *clusterInput, file *render.File, id manifest.ID) {
	if _, builtIn := kinds.ClusterScoped(id.Group, id.Kind); builtIn {
		return
	}
	templates, _ := j.templates.Get(file.Module, func() (string, error) {
		return j.state.Fleet.Tree.Templates(file.Module), nil
	})
	if templates == "" {
		return
	}
	imported, _ := j.imports.Get(importedKind{templates, id.Group, id.Kind}, func() (*importedCRD, error) {
		return importedOf(j.compiled.definitions.Imported(templates, id.Group, id.Kind)), nil
	})
	if imported != nil {
		in.imported[kindInFile{file.Path, id.Group, id.Kind}] = imported
	}
}

func importedOf(definition *custom.Definition, err error) *importedCRD {
	switch {
	case errors.Is(err, custom.ErrTypesOnly):
		return &importedCRD{typesOnly: true}
	case err != nil:
		cause := problem.From(err)[0]
		return &importedCRD{fault: cause.Headline(), remedy: cause.Hint}
	case definition == nil:
		return nil
	}
	return &importedCRD{spec: definition.Spec()}
}

func chartOf(installation *fleet.Installation) chart {
	c := chart{
		application: installation.Object,
		owner:       render.Leaf{ID: installation.Owner.ID, Facts: installation.Owner.Facts},
		file:        *installation.File,
		cluster:     installation.Cluster,
	}
	for _, each := range installation.Releases {
		c.releases = append(c.releases, release{each.Name, each.Chart, each.Namespace, each.Objects, each.HasSecretValues()})
	}
	return c
}
