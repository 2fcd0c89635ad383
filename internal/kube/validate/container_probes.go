package validate

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
)

func (c container) checkProbes() {
	checkKillingProbe(c.at.child("livenessProbe"), c.LivenessProbe)
	checkKillingProbe(c.at.child("startupProbe"), c.StartupProbe)
	if probe := c.ReadinessProbe; probe != nil {
		at := c.at.child("readinessProbe")
		checkProbe(at, probe)
		atLeast(at.child("successThreshold"), probe.SuccessThreshold, 0)
		if probe.TerminationGracePeriodSeconds != nil {
			at.child("terminationGracePeriodSeconds").refuse("cannot be set on a readiness probe")
		}
	}
}

// checkKillingProbe checks a probe whose failure ends the container.
func checkKillingProbe(at *place, probe *corev1.Probe) {
	if probe == nil {
		return
	}
	checkProbe(at, probe)
	optionalAtLeast(at.child("terminationGracePeriodSeconds"), probe.TerminationGracePeriodSeconds, 1)
	if probe.SuccessThreshold != 0 && probe.SuccessThreshold != 1 {
		at.child("successThreshold").refuse("must be 1 in a liveness or startup probe")
	}
}

func checkProbe(at *place, probe *corev1.Probe) {
	exactlyOne(at, choicesOf(&probe.ProbeHandler)...)
	checkActions(at, probe.Exec, probe.HTTPGet, probe.TCPSocket)
	if probe.GRPC != nil {
		portNumber(at.child("grpc", "port"), probe.GRPC.Port)
	}
	atLeast(at.child("initialDelaySeconds"), probe.InitialDelaySeconds, 0)
	atLeast(at.child("timeoutSeconds"), probe.TimeoutSeconds, 0)
	atLeast(at.child("periodSeconds"), probe.PeriodSeconds, 0)
	atLeast(at.child("failureThreshold"), probe.FailureThreshold, 0)
}

func (c container) checkLifecycle() {
	if c.Lifecycle != nil {
		c.checkHook(c.at.child("lifecycle", "postStart"), c.Lifecycle.PostStart)
		c.checkHook(c.at.child("lifecycle", "preStop"), c.Lifecycle.PreStop)
	}
}

func (c container) checkHook(at *place, hook *corev1.LifecycleHandler) {
	if hook == nil {
		return
	}
	exactlyOne(at, choicesOf(hook)...)
	checkActions(at, hook.Exec, hook.HTTPGet, hook.TCPSocket)
	if hook.Sleep == nil {
		return
	}
	seconds := at.child("sleep", "seconds")
	atLeast(seconds, hook.Sleep.Seconds, 0)
	grace := ptr.Deref(c.pod.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	if grace < 0 {
		grace = 1 // as the server reads it
	}
	if hook.Sleep.Seconds > grace {
		seconds.conflict(c.podAt.child("terminationGracePeriodSeconds"),
			"must be at most the pod's terminationGracePeriodSeconds, %d", grace)
	}
}

func checkActions(at *place, exec *corev1.ExecAction, get *corev1.HTTPGetAction, socket *corev1.TCPSocketAction) {
	if exec != nil {
		at.child("exec", "command").require(len(exec.Command) > 0)
	}
	if socket != nil {
		portNumberOrName(at.child("tcpSocket", "port"), socket.Port)
	}
	if get != nil {
		at := at.child("httpGet")
		portNumberOrName(at.child("port"), get.Port)
		oneOf(at.child("scheme"), get.Scheme, "", "HTTP", "HTTPS")
		for i, header := range get.HTTPHeaders {
			headerName(at.child("httpHeaders").index(i).child("name"), header.Name)
		}
	}
}

func headerName(at *place, name string) {
	form(at, name, validation.IsHTTPHeaderName(name), math.MaxInt, "be letters, digits and '-'")
}
