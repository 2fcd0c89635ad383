package lint

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// podPort is a port that a container declares.
type podPort struct{ name, number, protocol string }

// portTarget is where a Service's port leads.
type portTarget struct {
	field    string // the one that says so
	text     string // a name or a number
	named    bool
	protocol string
}

// danglingPorts leaves a Service that selects no pod to dangling-selector.
func danglingPorts(o *object, c *cluster) (flaws []flaw) {
	if !o.is("", "Service") {
		return nil
	}
	workloads := slices.DeleteFunc(c.workloads.beside(o), func(workload *object) bool { return !selects(o, workload) })
	if len(workloads) == 0 {
		return nil
	}
	declared := declaredPorts(workloads...)
	for i, port := range manifest.ListAt(o.Fields, "spec", "ports") {
		target := targetOf(port)
		if slices.ContainsFunc(declared, target.reaches) || target.mayBeUndeclared(o, c, workloads) {
			continue
		}
		found := flaw{
			field: below(entryOf(below(nil, "spec", "ports"), i), target.field),
			message: fmt.Sprintf("%s sends to the %s port %s, which %s does not declare",
				o, target.protocol, target.text, workloads[0]),
			remedy: "Correct `targetPort`, or add the port to the container.",
		}
		if len(declared) > 0 {
			found.remedy = "The pods have " + listPorts(declared) + ". " + found.remedy
		}
		flaws = append(flaws, found)
	}
	if len(flaws) > 0 && podsMayComeFromElsewhere(o, c) {
		return nil
	}
	return flaws
}

func selects(service, workload *object) bool {
	if !service.mayShareNamespace(workload.namespace) || service.text("spec", "type") == "ExternalName" {
		return false
	}
	selector := manifest.MapAt(service.Fields, "spec", "selector")
	return len(selector) > 0 && len(unmetBy(workload, selector)) == 0
}

func targetOf(port manifest.Value) portTarget {
	target := portTarget{field: "targetPort", protocol: protocolOf(port)}
	value := manifest.At(port, "targetPort")
	if text := fmt.Sprint(value); value == nil || text == "" || text == "0" {
		target.field = "port"
		value = manifest.At(port, "port")
	}
	_, target.named = value.(string)
	target.text = fmt.Sprint(value)
	return target
}

func protocolOf(port manifest.Value) string { return cmp.Or(manifest.TextAt(port, "protocol"), "TCP") }

// reaches heeds the protocol only for a name: a number gets through whatever the container declares.
func (t portTarget) reaches(port podPort) bool {
	if t.named {
		return t.text == port.name && t.protocol == port.protocol
	}
	return t.text == port.number
}

func declaredPorts(workloads ...*object) (ports []podPort) {
	for _, workload := range workloads {
		pod, _ := workload.pod()
		for _, list := range []string{"containers", "initContainers"} {
			for _, container := range manifest.ListAt(pod, "spec", list) {
				for _, port := range manifest.ListAt(container, "ports") {
					number := fmt.Sprint(manifest.At(port, "containerPort"))
					ports = append(ports, podPort{manifest.TextAt(port, "name"), number, protocolOf(port)})
				}
			}
		}
	}
	return ports
}

func listPorts(ports []podPort) string {
	var texts []string
	for _, port := range ports {
		if text := strings.TrimSpace(port.name + " " + port.number + "/" + port.protocol); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", ")
}

// meshPort matches the names of ports on the sidecars that a mesh adds to a whole namespace.
var meshPort = regexp.MustCompile(`^(linkerd-|http-envoy-)`)

// mayBeUndeclared gives a name the benefit of the doubt only for an injected sidecar. A container may listen on any
// number, so one is doubted only if the pods say what they listen on, and no Service leads there.
func (t portTarget) mayBeUndeclared(service *object, c *cluster, workloads []*object) bool {
	if slices.ContainsFunc(workloads, asksForSidecar) {
		return true
	}
	if t.named {
		return meshPort.MatchString(t.text)
	}
	// A headless Service forwards nothing, and often has a port only because it once had to.
	return service.text("spec", "clusterIP") == "None" || slices.ContainsFunc(workloads, func(workload *object) bool {
		pod, _ := workload.pod()
		declaresNone := func(container manifest.Value) bool { return len(manifest.ListAt(container, "ports")) == 0 }
		isNoDigit := func(r rune) bool { return r < '0' || r > '9' }
		return slices.ContainsFunc(manifest.ListAt(pod, "spec", "containers"), declaresNone) ||
			slices.Contains(strings.FieldsFunc(fmt.Sprint(pod), isNoDigit), t.text) || // in args, env or a probe
			c.servesDeclaredPort(workload)
	})
}

func asksForSidecar(workload *object) bool {
	pod, _ := workload.pod()
	for _, field := range []string{"annotations", "labels"} {
		for key, value := range manifest.MapAt(pod, "metadata", field) {
			if (strings.Contains(key, "inject") || key == "dapr.io/enabled") && value != "false" && value != "disabled" {
				return true
			}
		}
	}
	return false
}

func (c *cluster) servesDeclaredPort(workload *object) bool {
	declared := declaredPorts(workload)
	leadsThere := func(port manifest.Value) bool { return slices.ContainsFunc(declared, targetOf(port).reaches) }
	return slices.ContainsFunc(c.beside(workload, "", "Service"), func(service *object) bool {
		return selects(service, workload) && slices.ContainsFunc(manifest.ListAt(service.Fields, "spec", "ports"), leadsThere)
	})
}
