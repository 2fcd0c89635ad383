package application

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// Cluster is a destination that Argo CD knows.
type Cluster struct{ Name, Server string }

// Rejection is the reason why Argo CD would withhold one Application while the others proceed.
type Rejection struct {
	Index  int // among the Applications given
	Reason Reason
}

// Reason is what is wrong with an Application. Its zero value means nothing is.
type Reason struct {
	Text           string
	UnknownCluster bool // a fuller registry would put it right
}

func (r Reason) String() string { return r.Text }

// Validate checks the Applications of one set. With nil clusters, destinations are not looked up.
// The cluster that Argo CD runs in need not be listed. Whether a project exists cannot be told offline.
func Validate(apps []manifest.Object, clusters []Cluster) []Rejection {
	counts := map[string]int{}
	for _, app := range apps {
		counts[app.ID.Name]++
	}
	known := newRegistry(clusters)
	var rejections []Rejection
	for i, app := range apps {
		var reason Reason
		switch name := app.ID.Name; {
		case name == "":
			reason.Text = "it has no name; set metadata.name in the template"
		case counts[name] > 1:
			reason.Text = fmt.Sprintf("duplicate name: %d Applications are named %s; use a parameter that tells them apart",
				counts[name], name)
		default:
			reason = known.check(manifest.At(app.Fields, "spec", "destination"))
		}
		if reason.Text != "" {
			rejections = append(rejections, Rejection{i, reason})
		}
	}
	return rejections
}

// registry counts clusters by name and by server. Its zero value accepts any.
type registry struct{ names, servers map[string]int }

func newRegistry(clusters []Cluster) registry {
	if clusters == nil {
		return registry{}
	}
	r := registry{map[string]int{}, map[string]int{}}
	for _, cluster := range clusters {
		r.names[cluster.Name]++
		r.servers[strings.TrimRight(cluster.Server, "/")]++
	}
	if r.servers[argocd.InClusterServer] == 0 {
		r.names[argocd.InClusterName] = 1
		r.servers[argocd.InClusterServer] = 1
	}
	return r
}

func (r registry) check(destination manifest.Value) Reason {
	name := manifest.TextAt(destination, "name")
	server := manifest.TextAt(destination, "server")
	switch {
	case name != "" && server != "":
		return Reason{Text: "its destination has both name and server; keep one"}
	case name == "" && server == "":
		return Reason{Text: "its destination has neither name nor server; set one"}
	case r.names == nil:
		return Reason{}
	case server != "" && r.servers[strings.TrimRight(server, "/")] == 0:
		return Reason{Text: "unknown cluster: none has the server " + server, UnknownCluster: true}
	case name != "" && r.names[name] == 0:
		return Reason{Text: "unknown cluster: none is named " + name, UnknownCluster: true}
	case name != "" && r.names[name] > 1:
		return Reason{Text: fmt.Sprintf("ambiguous cluster: %d are named %s; use the server", r.names[name], name)}
	}
	return Reason{}
}

// refusals lists what passes Argo CD's validation, and then fails when the Application is created.
func refusals(app manifest.Object) (warnings []string) {
	if name := app.ID.Name; name != "" && len(content.IsDNS1123Subdomain(name)) > 0 {
		warnings = append(warnings,
			fmt.Sprintf("Kubernetes will refuse the name %q: use at most 253 of a-z, 0-9, - and .", name))
	}
	labels, _ := manifest.At(app.Fields, "metadata", "labels").(fields)
	for _, key := range manifest.Keys(labels) {
		value, _ := labels[key].(string)
		if len(content.IsLabelKey(key))+len(content.IsLabelValue(value)) > 0 {
			warnings = append(warnings, fmt.Sprintf(
				"Kubernetes will refuse the label %s: %q: use at most 63 letters, digits, -, _ and .", key, value))
		}
	}
	return warnings
}
