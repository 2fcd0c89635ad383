package stored

import (
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// defaultPod adds what a Pod gets and a template does not.
func defaultPod(spec fields) {
	defaultPodSpec(spec)
	fill(spec, "", fields{"enableServiceLinks": true})
	for _, container := range containersOf(spec) {
		if limits := manifest.MapAt(container, "resources", "limits"); limits != nil {
			fill(container, "resources", fields{"requests": maps.Clone(limits)})
			fill(container, "resources.requests", limits)
		}
		for _, port := range mapsAt(container, "ports") {
			if spec["hostNetwork"] == true {
				fill(port, "", fields{"hostPort": port["containerPort"]})
			}
		}
	}
}

func containersOf(spec fields) []fields {
	return slices.Concat(mapsAt(spec, "initContainers"), mapsAt(spec, "containers"))
}

func defaultPodSpec(spec fields) {
	fill(spec, "", fields{
		"dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "schedulerName": "default-scheduler",
		"securityContext": fields{}, "terminationGracePeriodSeconds": 30,
	})
	// The one field has an old name and a new one, which wins.
	for _, key := range []string{"serviceAccountName", "serviceAccount"} {
		if account := spec[key]; account != nil {
			spec["serviceAccountName"] = account
			spec["serviceAccount"] = account
		}
	}
	for _, container := range containersOf(spec) {
		defaultContainer(container)
	}
	for _, volume := range mapsAt(spec, "volumes") {
		defaultVolume(volume)
	}
}

func defaultContainer(container fields) {
	fill(container, "", fields{
		"imagePullPolicy":          pullPolicy(manifest.TextAt(container, "image")),
		"terminationMessagePath":   "/dev/termination-log",
		"terminationMessagePolicy": "File",
	})
	fill(container, "ports", fields{"protocol": "TCP"})
	fill(container, "env.valueFrom.fieldRef", fields{"apiVersion": "v1"})
	httpGet := fields{"path": "/", "scheme": "HTTP"}
	for _, probe := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
		fill(container, probe, fields{"timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3})
		fill(container[probe], "httpGet", httpGet)
		fill(container[probe], "grpc", fields{"service": ""})
	}
	fill(container, "lifecycle.postStart.httpGet", httpGet)
	fill(container, "lifecycle.preStop.httpGet", httpGet)
}

// pullPolicy is Always for the tag latest, which an image with neither tag nor digest has.
func pullPolicy(image string) string {
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, hasTag := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ":")
	if tag == "latest" || image != "" && !hasTag && !hasDigest {
		return "Always"
	}
	return "IfNotPresent"
}

func defaultVolume(volume fields) {
	if len(volume) == 1 { // it has only a name
		volume["emptyDir"] = fields{}
	}
	for _, source := range []string{"configMap", "secret", "downwardAPI", "projected"} {
		fill(volume, source, fields{"defaultMode": 0o644})
	}
	fill(volume, "hostPath", fields{"type": ""})
	fill(volume, "downwardAPI.items.fieldRef", fields{"apiVersion": "v1"})
	fill(volume, "projected.sources.downwardAPI.items.fieldRef", fields{"apiVersion": "v1"})
	fill(volume, "projected.sources.serviceAccountToken", fields{"expirationSeconds": 3600})
	fill(volume, "ephemeral.volumeClaimTemplate.spec", fields{"volumeMode": "Filesystem"})
}
