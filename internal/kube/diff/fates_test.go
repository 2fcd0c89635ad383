package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// leaf is one side of an owner, laid out as the template does.
type leaf struct {
	name        string // "shop" if empty
	application string // its name if that is not the leaf's; "-" for none
	cluster     string // "c1" if empty
	server      string
	namespace   string // "ns" if empty
	policy      string
	uninstall   bool
	objects     []string
	chart       []string // what its chart renders
	hasChart    bool
}

func (l leaf) files() map[string]string {
	name, cluster := cmp.Or(l.name, "shop"), cmp.Or(l.cluster, "c1")
	application := cmp.Or(l.application, name)
	files := map[string]string{}
	for _, text := range l.objects {
		head, _, _ := strings.Cut(text, ",")
		files[name+"/"+strings.Join(strings.Fields(head), "-")+".yaml"] = text
	}
	if len(l.chart) > 0 {
		files["_helm/"+name+"/"+application+"/r.yaml"] = strings.Join(l.chart, "---\n")
	}
	if application == "-" {
		return files
	}
	destination, finalizers, source := "name: "+cluster, "", "source: {path: "+name+"}"
	if l.server != "" {
		destination = "server: " + l.server
	}
	if l.uninstall {
		finalizers = "resources-finalizer.argocd.argoproj.io"
	}
	if l.hasChart || len(l.chart) > 0 {
		source = "sources: [{chart: c}]"
	}
	files["_argocd/"+cluster+"/"+application+".yaml"] = fmt.Sprintf(
		"apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: %s, finalizers: [%s]}\n"+
			"spec:\n  %s\n  destination:\n    %s\n    namespace: %s\n  syncPolicy: {%s}\n",
		application, finalizers, source, destination, cmp.Or(l.namespace, "ns"), l.policy)
	return files
}

func filesOf(before, after []leaf) (files []File) {
	at := func(l leaf, path string) *File {
		owner := cmp.Or(l.name, "shop")
		i := slices.IndexFunc(files, func(file File) bool { return file.Owner == owner && file.Path == path })
		if i < 0 {
			i = len(files)
			files = append(files, File{Owner: owner, Path: path})
		}
		return &files[i]
	}
	for _, l := range before {
		for path, text := range l.files() {
			at(l, path).Old = []byte(text)
		}
	}
	for _, l := range after {
		for path, text := range l.files() {
			at(l, path).New = []byte(text)
		}
	}
	return files
}

// thing takes "apiVersion Kind name", more of its metadata, and the rest.
func thing(identity, metadata, body string) string {
	words := strings.Fields(identity)
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: %s, %s}\n%s\n",
		words[0], words[1], words[2], metadata, body)
}

func options(list string) string {
	return "annotations: {argocd.argoproj.io/sync-options: '" + list + "'}"
}

// fatesIn leaves out Applications that are only updated. It checks that each danger is also among the objects'.
func fatesIn(t *testing.T, result *Result) string {
	t.Helper()
	var listed []Danger
	for _, object := range result.Objects {
		listed = append(listed, object.Dangers...)
		for _, field := range object.Fields {
			listed = append(listed, field.Dangers...)
		}
	}
	var lines []string
	var ofFates []Danger
	for _, fate := range result.Fates {
		line := fmt.Sprintf("%s %s@%s", fate.Fate, fate.ID, fate.Cluster)
		if fate.ID.Kind == "Application" {
			line = fmt.Sprintf("%s %s", fate.Fate, fate.ID)
		}
		for _, danger := range fate.Dangers {
			line += " !" + danger.Rule
			ofFates = append(ofFates, danger)
			if !slices.Contains(listed, danger) {
				t.Errorf("no object has %v", danger)
			}
		}
		if !strings.HasPrefix(line, "updated Application") || len(fate.Dangers) > 0 {
			lines = append(lines, line)
		}
	}
	for _, danger := range listed {
		if !slices.Contains(ofFates, danger) {
			t.Errorf("no fate has %v", danger)
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), "@c1", "")
}

func TestFates(t *testing.T) {
	const (
		prune     = "automated: {prune: true}"
		noPrune   = "automated: {}"
		replace   = prune + ", syncOptions: [Replace=true]"
		onServer  = prune + ", syncOptions: [ServerSideApply=true]"
		inCluster = "https://kubernetes.default.svc"
	)
	type all = []string
	config := func(data string) string { return thing("v1 ConfigMap a", "", "data: {"+data+"}") }
	a, changed, b := config("k: v"), config("k: w"), thing("v1 ConfigMap b", "", "")
	claim, namespace := thing("v1 PersistentVolumeClaim d", "", ""), thing("v1 Namespace ns", "", "")
	spared := thing("v1 Namespace ns", options("Prune=false,Delete=false"), "")
	crd := thing("apiextensions.k8s.io/v1 CustomResourceDefinition x", "",
		"spec:\n  group: e.com\n  scope: Cluster\n  names:\n    kind: Wide")
	wide := thing("e.com/v1 Wide w", "", "")
	job := func(metadata, image string) string {
		return thing("batch/v1 Job j", metadata, "spec: {template: {spec: {containers: [{name: m, image: "+image+"}]}}}")
	}
	hook := func(phase string) string { return "annotations: {helm.sh/hook: " + phase + "}" }
	binding := func(role string) string {
		return thing("rbac.authorization.k8s.io/v1 RoleBinding r", "", "roleRef: {name: "+role+"}")
	}
	secret := func(body string) string { return thing("v1 Secret s", "", body) }
	late := func(value string) string {
		return thing("v1 ConfigMap z", "annotations: {argocd.argoproj.io/sync-wave: '1'}", "data: {k: "+value+"}")
	}
	forced := thing("v1 ConfigMap f", options("Replace=true,Force=true"), "")
	service := func(policy, selector string) []leaf {
		text := thing("v1 Service v", options("Replace=true,Force=true"), "spec: {selector: {"+selector+"}}")
		return []leaf{{policy: policy, objects: all{text}}}
	}
	placed := thing("v1 ConfigMap p", "namespace: ns", "")
	handWritten := func(cluster string) string {
		return thing("argoproj.io/v1alpha1 Application h", "", "spec: {destination: {name: "+cluster+"}}")
	}
	other := leaf{name: "other", namespace: "other", objects: all{b}}
	pruning := func(objects ...string) []leaf { return []leaf{{policy: prune, objects: objects}} }
	one := func(l leaf) []leaf { return []leaf{l} }

	for name, test := range map[string]struct {
		before, after []leaf
		want          string
	}{
		"routine": {pruning(a, b), pruning(changed, claim),
			"updated ConfigMap/ns/a; deleted ConfigMap/ns/b; created PersistentVolumeClaim/ns/d"},
		"pruned claim": {pruning(a, claim), pruning(a), "deleted PersistentVolumeClaim/ns/d !removed-volume-claim"},
		"no prune": {one(leaf{policy: noPrune, objects: all{a, namespace}}), one(leaf{policy: noPrune, objects: all{a}}),
			"unmanaged Namespace/ns"},
		"prune turned off too late": {pruning(a, b), one(leaf{policy: noPrune, objects: all{a}}), "deleted ConfigMap/ns/b"},
		"spared and CRD": {pruning(a, spared, crd), pruning(a),
			"unmanaged CustomResourceDefinition/x; unmanaged Namespace/ns"},
		"emptied": {one(leaf{policy: prune, chart: all{a}}), one(leaf{policy: prune, hasChart: true}),
			"refused ConfigMap/ns/a !refused-sync"},
		"namespace takes all with it": {
			[]leaf{{policy: prune, objects: all{a, namespace}}, {name: "guest", objects: all{b}}, other},
			[]leaf{{policy: prune, objects: all{a}}, {name: "guest", objects: all{b}}, other},
			"deleted ConfigMap/ns/b; deleted ConfigMap/ns/a; deleted Namespace/ns !removed-namespace"},

		"kept": {[]leaf{{objects: all{claim}}, other}, one(other),
			"deleted Application/shop; unmanaged PersistentVolumeClaim/ns/d"},
		"uninstalled": {[]leaf{{uninstall: true, objects: all{a, spared, crd}}, other}, one(other),
			"deleted Application/shop !removed-application; deleted ConfigMap/ns/a; " +
				"unmanaged CustomResourceDefinition/x; unmanaged Namespace/ns"},
		"root's last leaf": {one(leaf{uninstall: true, objects: all{namespace}}), nil,
			"unmanaged Application/shop; unmanaged Namespace/ns"},
		"last leaf of a cluster's own root": {
			[]leaf{{server: inCluster, uninstall: true, hasChart: true}, {name: "x", cluster: "c2", server: inCluster}},
			one(leaf{name: "x", cluster: "c2", server: inCluster}), "unmanaged Application/shop !removed-application"},
		"chart's delete hook": {[]leaf{{chart: all{a, job(hook("pre-delete"), "i")}}, other}, one(other),
			"deleted Application/shop; unmanaged ConfigMap/ns/a; created Job/ns/j !delete-hook"},
		"folder's delete hook": {[]leaf{{objects: all{job(hook("post-delete"), "i")}}, other}, one(other),
			"deleted Application/shop; refused Job/ns/j !delete-hook"},
		"uninstall with a delete hook": {one(leaf{chart: all{job(hook("post-delete"), "i")}}),
			one(leaf{uninstall: true, chart: all{job(hook("post-delete"), "i")}}),
			"updated Application/shop !finalizer-conflict"},

		"moved with prune": {[]leaf{{policy: prune, objects: all{a, b}}, {name: "x", objects: all{claim}}},
			[]leaf{{policy: prune, objects: all{a}}, {name: "x", objects: all{claim, b}}},
			"recreated ConfigMap/ns/b !recreated"},
		"moved without": {[]leaf{{objects: all{a, claim}}, {name: "x", objects: all{b}}},
			[]leaf{{objects: all{a}}, {name: "x", objects: all{b, claim}}}, "updated PersistentVolumeClaim/ns/d"},
		"moved and immutable": {[]leaf{{objects: all{a, job("", "i")}}, {name: "x", objects: all{b}}},
			[]leaf{{objects: all{a}}, {name: "x", objects: all{b, job("", "k")}}}, "refused Job/ns/j !immutable-field"},
		"moved into a chart": {one(leaf{objects: all{a, claim}, chart: all{b}}),
			one(leaf{objects: all{a}, chart: all{b, claim}}), ""},
		"leaf renamed, Application not": {one(leaf{uninstall: true, policy: prune, objects: all{claim}}),
			one(leaf{name: "x", application: "shop", uninstall: true, policy: prune, objects: all{claim}}), ""},
		"Application renamed and kept": {pruning(a), one(leaf{application: "x", policy: prune, objects: all{a}}),
			"deleted Application/shop; created Application/x; updated ConfigMap/ns/a"},
		"Application renamed and uninstalled": {one(leaf{uninstall: true, objects: all{a}}),
			one(leaf{application: "x", uninstall: true, objects: all{a}}),
			"deleted Application/shop !removed-application; created Application/x; " +
				"recreated ConfigMap/ns/a !recreated"},

		"another cluster": {one(leaf{uninstall: true, policy: prune, objects: all{job("", "i")}}),
			one(leaf{cluster: "c2", uninstall: true, policy: prune, objects: all{job("", "k")}}),
			"updated Application/shop !stranded; unmanaged Job/ns/j !stranded; refused Job/ns/j@c2 !refused-sync"},
		"another cluster, the same files": {pruning(a), one(leaf{cluster: "c2", policy: prune, objects: all{a}}),
			"updated Application/shop !stranded; unmanaged ConfigMap/ns/a !stranded; created ConfigMap/ns/a@c2"},
		"another cluster, charts unseen": {one(leaf{hasChart: true}), one(leaf{cluster: "c2", hasChart: true}),
			"updated Application/shop !stranded"},
		"server spelt out": {pruning(a), one(leaf{server: "https://c1", policy: prune, objects: all{a}}), ""},
		"another namespace": {pruning(claim, crd, wide),
			one(leaf{namespace: "to", policy: prune, objects: all{claim, crd, wide}}),
			"deleted PersistentVolumeClaim/ns/d !removed-volume-claim; created PersistentVolumeClaim/to/d"},
		"another namespace, no prune": {one(leaf{objects: all{a}}), one(leaf{namespace: "to", objects: all{a}}),
			"unmanaged ConfigMap/ns/a !stranded; created ConfigMap/to/a"},
		"another namespace, synced early": {pruning(a, namespace),
			one(leaf{namespace: "to", policy: prune, objects: all{a, thing("v1 Namespace to", "", "")}}),
			"deleted ConfigMap/ns/a; refused ConfigMap/to/a !refused-sync; " +
				"deleted Namespace/ns !removed-namespace; created Namespace/to"},
		"another namespace, healed": {pruning(a),
			one(leaf{namespace: "to", policy: "automated: {prune: true, selfHeal: true}", objects: all{changed}}),
			"deleted ConfigMap/ns/a; created ConfigMap/to/a"},
		"another namespace, recreated early": {one(leaf{policy: noPrune, objects: all{forced}}),
			one(leaf{namespace: "to", policy: noPrune, objects: all{forced, placed}}),
			"recreated ConfigMap/ns/f !stranded; created ConfigMap/ns/p; refused ConfigMap/to/f !refused-sync"},
		"namespace spelt out": {pruning(claim), pruning(thing("v1 PersistentVolumeClaim d", "namespace: ns", "")), ""},

		"immutable": {pruning(job("", "i"), late("v"), a), pruning(job("", "k"), late("w"), changed),
			"updated ConfigMap/ns/a; refused ConfigMap/ns/z; refused Job/ns/j !immutable-field"},
		"forced": {pruning(job(options("Force=true"), "i")), pruning(job(options("Force=true"), "k")), "recreated Job/ns/j"},
		"forced in each sync": {pruning(a, job(options("Force=true,Replace=true"), "i")),
			pruning(changed, job(options("Force=true,Replace=true"), "i")), "updated ConfigMap/ns/a; recreated Job/ns/j"},
		"forced on the server": {pruning(a), pruning(a, job(options("Force=true,ServerSideApply=true"), "i")),
			"refused Job/ns/j !refused-sync"},
		"hook alone": {pruning(a, job(hook("pre-upgrade"), "i")), pruning(a, job(hook("pre-upgrade"), "k")), ""},
		"hook in a sync": {pruning(a, job(hook("pre-upgrade"), "i")), pruning(changed, job(hook("pre-upgrade"), "k")),
			"updated ConfigMap/ns/a; recreated Job/ns/j"},
		"another role": {pruning(binding("p")), pruning(binding("q")), "recreated RoleBinding/ns/r"},

		"stringData": {pruning(secret("stringData: {p: v, q: v}")), pruning(secret("stringData: {p: v}")),
			"refused Secret/ns/s !kept-key"},
		"stringData also changes": {pruning(secret("stringData: {p: v, q: v}")), pruning(secret("stringData: {p: w}")),
			"updated Secret/ns/s !kept-key"},
		"stringData starts no sync on the server": {
			one(leaf{policy: onServer, objects: all{forced, secret("stringData: {p: v, q: v}")}}),
			one(leaf{policy: onServer, objects: all{forced, secret("stringData: {p: v}")}}), "refused Secret/ns/s !kept-key"},
		"a selector's loss is hidden": {service(prune, "k: v, l: v"), service(prune, "k: v"),
			"refused Service/ns/v !kept-key"},
		"a selector's loss is seen on the server": {service(onServer, "k: v, l: v"), service(onServer, "k: v"),
			"recreated Service/ns/v"},
		"a selector's loss is seen early": {service(onServer, "k: v, l: v"), service(prune, "k: v"),
			"recreated Service/ns/v"},
		"a loss on the way to the server": {pruning(config("k: v, l: v")), one(leaf{policy: onServer, objects: all{a}}),
			"refused ConfigMap/ns/a !kept-key"},
		"a loss on the way from the server": {one(leaf{policy: onServer, objects: all{config("k: v, l: v")}}), pruning(a),
			"refused ConfigMap/ns/a !kept-key"},
		"what is spared starts a sync": {pruning(forced, spared), pruning(forced),
			"recreated ConfigMap/ns/f; unmanaged Namespace/ns"},
		"what is pruned early starts a sync": {pruning(forced, b), one(leaf{policy: noPrune, objects: all{forced}}),
			"deleted ConfigMap/ns/b; recreated ConfigMap/ns/f"},
		"stringData to data": {pruning(secret("stringData: {p: v}")), pruning(secret("data: {p: dg==}")),
			"updated Secret/ns/s"},
		"replace only removes": {one(leaf{policy: replace, objects: all{config("k: v, l: v")}}),
			one(leaf{policy: replace, objects: all{a}}), "refused ConfigMap/ns/a !kept-key"},
		"replace also changes": {one(leaf{policy: replace, objects: all{config("k: v, l: v")}}),
			one(leaf{policy: replace, objects: all{changed}}), "updated ConfigMap/ns/a"},

		"no Application, and a namesake": {
			[]leaf{{application: "-", objects: all{a, namespace}}, {name: "x", application: "-", objects: all{placed}}},
			[]leaf{{application: "-", objects: all{a}}, {name: "x", application: "-", objects: all{placed}}},
			"deleted Namespace/ns !removed-namespace"},
		"hand-written Application": {one(leaf{application: "-", objects: all{handWritten("c1")}}),
			one(leaf{application: "-", objects: all{handWritten("c2")}}), "updated Application/h !stranded"},
		"no Application": {one(leaf{application: "-", objects: all{crd, job("", "i")}}),
			one(leaf{application: "-", objects: all{job("", "k")}}),
			"deleted CustomResourceDefinition/x !removed-crd; refused Job/j !immutable-field"},
	} {
		t.Run(name, func(t *testing.T) {
			fleet := Fleet{ClusterNames: map[string]string{"shop": "c1", "x": "c1"}}
			result, err := fleet.Compare(filesOf(test.before, test.after))
			if err != nil {
				t.Fatal(err)
			}
			if got := fatesIn(t, result); got != test.want {
				t.Errorf("\n got %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestNeighboursAreAskedOnlyIfAnObjectMayHaveMoved(t *testing.T) {
	side := func(data string) []leaf {
		return []leaf{{objects: []string{thing("v1 ConfigMap a", "", "data: {k: "+data+"}")}}}
	}
	asked := 0
	fleet := Fleet{Partial: true, Neighbours: func([]string) ([]File, error) {
		asked++
		return nil, nil
	}}
	for want, after := range [][]leaf{side("w"), nil} {
		if _, err := fleet.Compare(filesOf(side("v"), after)); err != nil || asked != want {
			t.Errorf("asked %d times, want %d; %v", asked, want, err)
		}
	}
}
