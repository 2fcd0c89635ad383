package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/pod-security-admission/api"
	standards "k8s.io/pod-security-admission/policy"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/violation"
)

var podSecurityEvaluator = sync.OnceValue(func() standards.Evaluator {
	evaluator, err := standards.NewEvaluator(standards.DefaultChecks(), nil)
	if err != nil {
		panic(err) // the library refuses its own checks
	}
	return evaluator
})

// PodSecurityLabels finds the levels and versions for which the server refuses a Namespace.
func PodSecurityLabels(namespace manifest.Object) (found []violation.Violation) {
	_, errs := api.PolicyToEvaluate(labelsOf(namespace.Fields), unrestricted())
	for _, err := range errs {
		found = append(found, violation.Violation{Field: violation.PathOf(err.Field, namespace.Fields), Message: err.Detail})
	}
	return found
}

func unrestricted() api.Policy {
	privileged := api.LevelVersion{Level: api.LevelPrivileged, Version: api.LatestVersion()}
	return api.Policy{Enforce: privileged, Audit: privileged, Warn: privileged}
}

// PodSecurity judges a pod or a template, which is at path in its object, by the labels of its Namespace.
func PodSecurity(
	pod manifest.Value, path fieldpath.Path, namespace manifest.Object, version validate.Version,
) (found []Objection) {
	levels, errs := api.PolicyToEvaluate(labelsOf(namespace.Fields), unrestricted())
	if len(errs) > 0 || levels.Enforce.Level == api.LevelPrivileged && levels.Warn.Level == api.LevelPrivileged {
		return nil
	}
	template, _ := validate.Decode[corev1.PodTemplateSpec](fields{
		"metadata": manifest.At(pod, "metadata"), "spec": manifest.At(pod, "spec"),
	})
	if template == nil {
		return nil // the server refuses it before admission, which another rule reports
	}
	for i, volume := range template.Spec.Volumes {
		if volume.VolumeSource == (corev1.VolumeSource{}) {
			template.Spec.Volumes[i].EmptyDir = &corev1.EmptyDirVolumeSource{}
		}
	}
	var reported []standards.CheckResult
	judge := func(level api.LevelVersion, denies bool) {
		if newest := api.MajorMinorVersion(1, int(cmp.Or(version, validate.DefaultVersion))); newest.Older(level.Version) {
			level.Version = newest
		}
		for _, result := range podSecurityEvaluator().EvaluatePod(level, &template.ObjectMeta, &template.Spec) {
			if result.Allowed || slices.Contains(reported, result) {
				continue
			}
			reported = append(reported, result)
			message := fmt.Sprintf("the Pod Security level %s forbids %s", level.Level, result.ForbiddenReason)
			if result.ForbiddenDetail != "" {
				message += ": " + result.ForbiddenDetail
			}
			field := slices.Concat(path, forbiddenField(pod, result))
			found = append(found, Objection{Field: field, Message: message, Denies: denies})
		}
	}
	judge(levels.Enforce, true)
	if levels.Warn != levels.Enforce {
		judge(levels.Warn, false)
	}
	return found
}

// forbiddenField goes by the containers, volumes and fields that a result names, since it has no path.
func forbiddenField(pod manifest.Value, result standards.CheckResult) fieldpath.Path {
	text := result.ForbiddenReason + " " + result.ForbiddenDetail
	words := strings.FieldsFunc(text, func(char rune) bool { return !unicode.IsLetter(char) })
	lists := []string{"initContainers", "containers", "ephemeralContainers"}
	if strings.HasPrefix(result.ForbiddenDetail, "volume") {
		lists = []string{"volumes"}
	}
	spec := manifest.MapAt(pod, "spec")
	var places []string
	for _, list := range lists {
		for i, entry := range manifest.ListAt(spec, list) {
			if strings.Contains(text, strconv.Quote(manifest.TextAt(entry, "name"))) {
				places = append(places, fmt.Sprintf("spec.%s[%d]", list, i))
			}
		}
	}
	if slices.Equal(lists, []string{"volumes"}) && len(places) > 0 {
		return violation.PathOf(places[0], pod)
	}
	places = append(places, "spec")
	for _, place := range places {
		for _, holder := range []string{place + ".securityContext", place + ".ports[*]", place} {
			path, _ := fieldpath.Parse(holder)
			holders, _ := path.Lookup(pod)
			for _, at := range holders {
				for _, key := range manifest.Keys(manifest.MapAt(at.Value)) {
					if key != "securityContext" && !slices.Contains(lists, key) && slices.Contains(words, key) {
						return at.Path.Child(fieldpath.Step{Key: key})
					}
				}
			}
		}
	}
	return violation.PathOf(places[0], pod)
}
