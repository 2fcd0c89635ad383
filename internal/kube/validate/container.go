package validate

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// containerRestartsSince is the release from which any container may have a restart policy of its own.
const containerRestartsSince = 35

// container is one container, with the pod that its rules refer to.
type container struct {
	*corev1.Container
	at    *place
	pod   *corev1.PodSpec
	podAt *place
}

// containersOf yields a pod's init containers, then its others.
func containersOf(pod *place, spec *corev1.PodSpec) iter.Seq2[*place, *corev1.Container] {
	return func(yield func(*place, *corev1.Container) bool) {
		for i := range spec.InitContainers {
			if !yield(pod.child("initContainers").index(i), &spec.InitContainers[i]) {
				return
			}
		}
		for i := range spec.Containers {
			if !yield(pod.child("containers").index(i), &spec.Containers[i]) {
				return
			}
		}
	}
}

func hasContainer(spec *corev1.PodSpec, name string) bool {
	named := func(c corev1.Container) bool { return c.Name == name }
	return slices.ContainsFunc(spec.Containers, named) || slices.ContainsFunc(spec.InitContainers, named)
}

func checkContainers(pod *place, spec *corev1.PodSpec) {
	pod.child("containers").require(len(spec.Containers) > 0)
	names := unique{}
	for at, each := range containersOf(pod, spec) {
		names.add(at.child("name"), each.Name)
		container{each, at, spec, pod}.check()
	}
	for i := range spec.InitContainers {
		checkInitContainer(pod.child("initContainers").index(i), &spec.InitContainers[i])
	}
	hostPorts := unique{}
	for i, each := range spec.Containers {
		at := pod.child("containers").index(i)
		if each.RestartPolicy != nil && !at.since(containerRestartsSince) {
			at.child("restartPolicy").refuse("can be set only on an init container, or on the pod")
		}
		checkHostPorts(at.child("ports"), each.Ports, hostPorts)
		for j, port := range each.Ports {
			if spec.HostNetwork && port.HostPort != 0 && port.HostPort != port.ContainerPort {
				at := at.child("ports").index(j)
				at.child("hostPort").conflict(at.child("containerPort"), "must equal containerPort when hostNetwork is true")
				at.remedy("If it is inherited, set `hostPort = null`.")
			}
		}
	}
}

func checkInitContainer(at *place, container *corev1.Container) {
	// Init containers run one at a time, so two may use the same port.
	checkHostPorts(at.child("ports"), container.Ports, unique{})
	if !at.since(containerRestartsSince) {
		optionalOneOf(at.child("restartPolicy"), container.RestartPolicy, "Always")
	}
	if container.RestartPolicy == nil {
		forbidAll(at, map[string]bool{
			"lifecycle":      container.Lifecycle != nil,
			"livenessProbe":  container.LivenessProbe != nil,
			"readinessProbe": container.ReadinessProbe != nil,
			"startupProbe":   container.StartupProbe != nil,
		}, at.child("restartPolicy"), "an init container's restartPolicy is not Always")
	}
}

func (c container) check() {
	dnsLabel(c.at.child("name"), c.Name)
	c.at.child("image").require(c.Image != "")
	oneOf(c.at.child("imagePullPolicy"), c.ImagePullPolicy, "", "Always", "IfNotPresent", "Never")
	oneOf(c.at.child("terminationMessagePolicy"), c.TerminationMessagePolicy, "", "File", "FallbackToLogsOnError")
	c.checkPorts()
	c.checkEnv()
	c.checkProbes()
	c.checkLifecycle()
	c.checkResources()
	c.checkMounts()
	c.checkDevices()
	c.checkSecurity()
}

func (c container) checkPorts() {
	names := unique{}
	for i, port := range c.Ports {
		at := c.at.child("ports").index(i)
		if port.Name != "" {
			portName(at.child("name"), port.Name)
			names.add(at.child("name"), port.Name)
		}
		if at.child("containerPort").require(port.ContainerPort != 0) {
			portNumber(at.child("containerPort"), port.ContainerPort)
		}
		between(at.child("hostPort"), port.HostPort, 0, 65535)
		protocol(at.child("protocol"), port.Protocol)
	}
}

func checkHostPorts(at *place, ports []corev1.ContainerPort, taken unique) {
	for i, port := range ports {
		if port.HostPort != 0 {
			address := fmt.Sprintf("%s:%d/%s", port.HostIP, port.HostPort, cmp.Or(port.Protocol, corev1.ProtocolTCP))
			taken.add(at.index(i).child("hostPort"), address)
		}
	}
}
