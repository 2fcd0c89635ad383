package policy

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/cel-go/common/types"
	"k8s.io/client-go/rest"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/stored"
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/violation"
	"fleetgen/internal/testenv/apiserver"
	"fleetgen/internal/testenv/differential"
)

var (
	mutantCount = flag.Int("mutants", 1000, "how many mutants each test makes")
	randomSeed  = flag.Uint64("random", 1, "which mutants to make")
)

func TestAgainstServer(t *testing.T) {
	server := apiserver.ForTest(t)
	var seeds []manifest.Object
	for _, name := range []string{"access", "data", "network", "scaling"} {
		seeds = append(seeds, differential.ReadSeeds(t, "../validate/testdata/seeds/"+name+".yaml")...)
	}
	server.Config.WarningHandler = rest.NoWarnings{}
	// The policies come last, since they stay in force.
	t.Run("defaults", func(t *testing.T) { compareDefaults(t, server, seeds) })
	t.Run("pod security", func(t *testing.T) { comparePodSecurity(t, server) })
	t.Run("bad policies", func(t *testing.T) { compareFaults(t, server) })
	t.Run("policies", func(t *testing.T) { comparePolicies(t, server, seeds) })
}

// validMutants puts each mutant in one of the namespaces, in turn. It leaves out those that never reach admission.
func validMutants(seeds []manifest.Object, namespaces ...string) (mutants []differential.Mutant) {
	for i, mutant := range differential.Mutants(seeds, *mutantCount, *randomSeed) {
		if found, _ := validate.Object(mutant.Object, validate.Options{}); len(found) > 0 {
			continue
		}
		if strings.HasSuffix(mutant.Field.String(), ".image") && !setsPlainImage.MatchString(mutant.Change) {
			continue
		}
		if clusterScoped, _ := kinds.ClusterScoped(mutant.Object.ID.Group, mutant.Object.ID.Kind); !clusterScoped {
			copied := maps.Clone(mutant.Object.Fields)
			metadata := maps.Clone(manifest.MapAt(copied, "metadata"))
			metadata["namespace"] = namespaces[i%len(namespaces)]
			copied["metadata"] = metadata
			mutant.Object, _ = manifest.ObjectOf(copied)
		}
		mutants = append(mutants, mutant)
	}
	return mutants
}

func create(t *testing.T, server *apiserver.Server, objects ...manifest.Object) {
	t.Helper()
	for _, object := range objects {
		data, _ := json.Marshal(object.Fields)
		if err := server.Create(t.Context(), data); err != nil {
			t.Fatalf("%s: %v", object.ID, err)
		}
	}
}

// notApplied is what docs/policy.md says is left out, by kind and field.
var notApplied = regexp.MustCompile(strings.Join([]string{
	`^\w+ (status|metadata\.resourceVersion)\b`,
	`^Pod spec\.(priority|preemptionPolicy|tolerations|resources|affinity|topologySpreadConstraints)\b`,
	`^(Namespace spec|PersistentVolume(Claim)? metadata)\.finalizers`,
	`^PersistentVolumeClaim spec\.dataSource|^\w+ metadata\.ownerReferences`,
	`^DaemonSet metadata\.annotations`,
	`^Job (spec\.template\.)?metadata(\.labels|$)`,
	`^HorizontalPodAutoscaler spec\.behavior`,
	`^ReplicationController (spec\.selector|metadata\.labels)`,
	`\.volumes\[\d+\]\.(iscsi|rbd|azureDisk|scaleIO|image)\.`,
}, "|"))

// setsPlainImage keeps out the images that the server cannot parse, whose pull policy is known to differ.
var setsPlainImage = regexp.MustCompile(`set to "[a-z0-9]{1,20}([./][a-z0-9]+)*(:\w+)?"$`)

func compareDefaults(t *testing.T, server *apiserver.Server, seeds []manifest.Object) {
	create(t, server, parse(t, "{apiVersion: v1, kind: Namespace, metadata: {name: plain}}")...)
	seeds = slices.Concat(harmless(seeds), differential.ReadSeeds(t, "testdata/workloads.yaml"))
	mutants := validMutants(seeds, "plain")
	compared := 0
	reported := map[string]bool{}
	for i, answer := range differential.Ask(t, server, mutants) {
		object := mutants[i].Object
		if answer.Stored == nil {
			continue
		}
		compared++
		stored := stored.WithNumbers(parse(t, string(answer.Stored))[0].Fields)
		for _, field := range differences(nil, admitted(object, object.ID.Namespace != ""), stored) {
			if field = object.ID.Kind + " " + field; !notApplied.MatchString(field) && !reported[field] {
				reported[field] = true
				t.Errorf("%s (%s)", field, mutants[i].Change)
			}
		}
	}
	t.Logf("compared %d stored objects", compared)
	if compared < *mutantCount/5 {
		t.Error("that is too few")
	}
}

// harmless leaves out the kinds that would change what happens to other objects in their namespace.
func harmless(seeds []manifest.Object) []manifest.Object {
	return slices.DeleteFunc(slices.Clone(seeds), func(seed manifest.Object) bool {
		return slices.Contains([]string{"LimitRange", "ResourceQuota"}, seed.ID.Kind) || seed.ID.Group == Group
	})
}

func differences(path fieldpath.Path, ours, stored manifest.Value) (found []string) {
	ourFields, storedFields := manifest.MapAt(ours), manifest.MapAt(stored)
	ourList, storedList := manifest.ListAt(ours), manifest.ListAt(stored)
	_, unknown := ours.(*types.Unknown)
	switch {
	case unknown:
	case ourFields != nil && storedFields != nil:
		both := maps.Clone(ourFields)
		maps.Copy(both, storedFields)
		for _, key := range manifest.Keys(both) {
			found = append(found, differences(path.Child(fieldpath.Step{Key: key}), ourFields[key], storedFields[key])...)
		}
	case ourList != nil && len(ourList) == len(storedList):
		for i := range ourList {
			step := fieldpath.Step{Kind: fieldpath.Index, Index: i}
			found = append(found, differences(path.Child(step), ourList[i], storedList[i])...)
		}
	default:
		got, _ := json.Marshal(ours)
		if want, _ := json.Marshal(stored); string(got) != string(want) {
			found = append(found, fmt.Sprintf("%s is %.80s, but stored as %.80s", path, got, want))
		}
	}
	return found
}

func comparePodSecurity(t *testing.T, server *apiserver.Server) {
	var namespaces []manifest.Object
	var names []string
	for i, labels := range []string{
		"_enforce: baseline", "_enforce: restricted", "_enforce: restricted, _enforce-version: v1.21",
		"_enforce: baseline, _enforce-version: v1.26, _warn: restricted", "_warn: baseline, _audit: restricted",
	} {
		names = append(names, fmt.Sprint("level-", i))
		labels = strings.ReplaceAll(labels, "_", "pod-security.kubernetes.io/")
		namespaces = append(namespaces,
			parse(t, fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s}}}", names[i], labels))...)
	}
	create(t, server, namespaces...)
	labelled := differential.Compare(t, server, differential.Mutants(namespaces, 100, *randomSeed),
		func(object manifest.Object) []violation.Violation {
			found, _ := validate.Object(object, validate.Options{})
			return append(found, PodSecurityLabels(object)...)
		})
	labelled.Require(t, 30, 100)

	mutants := validMutants(differential.ReadSeeds(t, "testdata/workloads.yaml"), names...)
	counts := map[string]int{}
	for i, answer := range differential.Ask(t, server, mutants) {
		object := mutants[i].Object
		said := slices.DeleteFunc(answer.Warnings, func(w string) bool { return !strings.Contains(w, "PodSecurity") })
		verdict := "passed"
		switch {
		case answer.Refusal != nil && !strings.Contains(answer.Refusal.Error(), "PodSecurity"):
			continue
		case answer.Refusal != nil:
			verdict, said = "refused", []string{answer.Refusal.Error()}
		case len(said) > 0:
			verdict = "warned of"
		}
		counts[verdict]++
		namespace, _ := clusterOf(namespaces...).Namespace(object.ID.Namespace)
		found := PodSecurity(podIn(object), nil, namespace, 0)
		denied := slices.ContainsFunc(found, func(o Objection) bool { return o.Denies })
		if (len(found) > 0) != (len(said) > 0) || object.ID.Kind == "Pod" && denied != (verdict == "refused") {
			t.Errorf("%s in %s: got %+v, but the server says %q", mutants[i].Change, object.ID.Namespace, found, said)
		}
	}
	t.Log(counts)
	if min(counts["passed"], counts["refused"], counts["warned of"]) < *mutantCount/100 {
		t.Error("too few of one verdict")
	}
}

func podIn(object manifest.Object) manifest.Value {
	switch object.ID.Kind {
	case "Pod":
		return object.Fields
	case "CronJob":
		return manifest.At(object.Fields, "spec", "jobTemplate", "spec", "template")
	}
	return manifest.At(object.Fields, "spec", "template")
}

// readPolicies returns the policies and, in the same order, their bindings.
func readPolicies(t *testing.T) (policies, bindings []manifest.Object) {
	data, err := os.ReadFile("testdata/policies.yaml")
	documents, readErr := manifest.ReadDocuments(data)
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	entries := manifest.MapAt(documents[0].Value)
	for _, name := range manifest.Keys(entries) {
		policy, binding := policyOf(t, name, matchAll), bindingOf(t, name, "validationActions: [Warn]")
		maps.Copy(manifest.MapAt(policy.Fields, "spec"), manifest.MapAt(entries, name, "policy"))
		maps.Copy(manifest.MapAt(binding.Fields, "spec"), manifest.MapAt(entries, name, "binding"))
		policies, bindings = append(policies, policy), append(bindings, binding)
	}
	return policies, bindings
}

func compareFaults(t *testing.T, server *apiserver.Server) {
	policies, bindings := readPolicies(t)
	var compiler Compiler
	mutants := differential.Mutants(slices.Concat(policies, bindings), *mutantCount/5, *randomSeed)
	mutants = append(mutants, differential.Mutant{Change: "a variable in a condition", Object: policyOf(t, "p", matchAll+
		`variables: [{name: a, expression: "true"}], matchConditions: [{name: a, expression: variables.a}], `+
		checks("true"))})
	mutants[len(mutants)-1].Field = fieldpath.Path{{Key: "spec"}}
	differential.Compare(t, server, mutants, func(object manifest.Object) (faults []violation.Violation) {
		if object.ID.Kind == Kind {
			_, faults = compiler.Compile(object, InCluster)
		} else {
			_, faults = ReadBinding(object, InCluster)
		}
		return faults
	}).Require(t, *mutantCount/15, 90)
}

var (
	serverObjection = regexp.MustCompile(`Policy '([^']+)' with binding '[^']+'(?: denied request)?: (.*)`)
	serverFailure   = regexp.MustCompile(`^\[?expression '.*`)
	ownFailure      = regexp.MustCompile(`^an expression fails on it.*`)
)

const surroundings = `
{apiVersion: v1, kind: Namespace, metadata: {name: gold, labels: {tier: gold}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: lead, labels: {tier: lead}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: forbidden, namespace: gold, labels: {params: "yes"}},
  data: {kind: Job}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: second, namespace: gold, labels: {params: "yes"}},
  data: {kind: Role}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: forbidden, namespace: lead, labels: {params: "yes"}},
  data: {kind: Pod}}
`

func comparePolicies(t *testing.T, server *apiserver.Server, seeds []manifest.Object) {
	around := parse(t, surroundings)
	policyObjects, bindingObjects := readPolicies(t)
	create(t, server, slices.Concat(around, policyObjects, bindingObjects)...)
	awaitPolicies(t, server)

	seeds = slices.Concat(harmless(seeds), differential.ReadSeeds(t, "testdata/workloads.yaml"))
	costly := parse(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: costly, namespace: gold}, data: {text: "+
		strings.Repeat("a", 2000)+"}}")[0]
	mutants := append(validMutants(seeds, "gold", "lead"), differential.Mutant{Object: costly})
	var compiler Compiler
	var objects, denials, objections int
	for i, answer := range differential.Ask(t, server, mutants) {
		said := answer.Warnings
		denied := answer.Refusal != nil
		if denied && !serverObjection.MatchString(answer.Refusal.Error()) {
			continue
		} else if denied {
			denials++
			said = append(said, answer.Refusal.Error())
		}
		var got, want []string
		for _, text := range said {
			if match := serverObjection.FindStringSubmatch(text); match != nil {
				want = append(want, match[1]+": "+serverFailure.ReplaceAllString(match[2], "fails"))
			}
		}
		request := NewRequest(mutants[i].Object, clusterOf(around...), Leaf{})
		denies := false
		for j := range policyObjects {
			policy, _ := compiler.Compile(policyObjects[j], InCluster)
			binding, _ := ReadBinding(bindingObjects[j], InCluster)
			for _, objection := range policy.Judge(t.Context(), binding, request) {
				got = append(got, policy.Name+": "+ownFailure.ReplaceAllString(objection.Message, "fails"))
				denies = denies || objection.Denies
			}
		}
		if mutants[i].Object.ID.Kind == "Secret" { // whose messages are not computed
			got, want = policyNames(got), policyNames(want)
		}
		slices.Sort(got)
		slices.Sort(want)
		if got, want = slices.Compact(got), slices.Compact(want); !slices.Equal(got, want) || denies != denied {
			t.Errorf("%s (%s):\n got %q\nwant %q", mutants[i].Object.ID, mutants[i].Change, got, want)
		}
		objects++
		objections += len(want)
	}
	t.Logf("%d policies on %d objects: %d objections, %d denials", len(policyObjects), objects, objections, denials)
	if objects < *mutantCount/5 || denials == 0 {
		t.Error("that is too few")
	}
}

func policyNames(objections []string) (names []string) {
	for _, objection := range objections {
		name, _, _ := strings.Cut(objection, ":")
		names = append(names, name)
	}
	return names
}

// awaitPolicies waits for one more policy to be in force. The server takes them up in the order of their creation.
func awaitPolicies(t *testing.T, server *apiserver.Server) {
	const spec = `matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE],
  resources: [configmaps], resourceNames: [probe]}]}, paramKind: {apiVersion: v1, kind: ConfigMap},
  validations: [{expression: "false", message: in force}]`
	const binding = "validationActions: [Deny], paramRef: {name: forbidden, parameterNotFoundAction: Deny}"
	create(t, server, policyOf(t, "last", spec), bindingOf(t, "last", binding))
	probe := []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: probe, namespace: gold}}")
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		err := server.Validate(t.Context(), probe)
		if err != nil && strings.Contains(err.Error(), "in force") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("the policies are not in force: %v", err)
		}
	}
}
