package policy

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/kube/manifest"
)

func parse(t testing.TB, text string) []manifest.Object {
	t.Helper()
	objects, err := manifest.Parse([]byte(text))
	if err != nil || len(objects) == 0 {
		t.Fatalf("%v in %s", err, text)
	}
	return objects
}

func clusterOf(objects ...manifest.Object) Cluster {
	return func(group, kind string) iter.Seq[manifest.Object] {
		return slices.Values(slices.DeleteFunc(slices.Clone(objects), func(o manifest.Object) bool {
			return o.ID.Group != group || o.ID.Kind != kind
		}))
	}
}

const (
	everything = `resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"]}]`
	matchAll   = "matchConstraints: {" + everything + "}, "
	aPod       = `{apiVersion: v1, kind: Pod, metadata: {name: p, namespace: far}, spec: {
  containers: [{name: a, image: "a:1"}, {name: b, image: b, securityContext: {privileged: true}},
    {name: c, image: "c:1"}],
  volumes: [{name: v}, {name: w, hostPath: {path: /}}]}}`
)

func policyOf(t testing.TB, name, spec string) manifest.Object {
	const form = "{apiVersion: %s/v1, kind: %s, metadata: {name: %s}, spec: {%s}}"
	return parse(t, fmt.Sprintf(form, Group, Kind, name, spec))[0]
}

func bindingOf(t testing.TB, name, spec string) manifest.Object {
	const form = "{apiVersion: %s/v1, kind: %s, metadata: {name: %s}, spec: {policyName: %[3]s, %s}}"
	return parse(t, fmt.Sprintf(form, Group, BindingKind, name, spec))[0]
}

func checks(expression string) string {
	return fmt.Sprintf("validations: [{expression: %q}]", expression)
}

func judge(t *testing.T, spec, bindingSpec, object string) []Objection {
	t.Helper()
	policy, faults := new(Compiler).Compile(policyOf(t, "p", spec), InFile)
	binding, bindingFaults := ReadBinding(bindingOf(t, "p", "validationActions: [Deny], "+bindingSpec), InFile)
	if policy == nil || binding == nil {
		t.Fatal(faults, bindingFaults)
	}
	return policy.Judge(t.Context(), binding, NewRequest(parse(t, object)[0], clusterOf(), Leaf{Env: "dev"}))
}

func TestWhatIsLackingIsNeverPassed(t *testing.T) {
	const byUser = `matchConditions: [{name: a, expression: "request.userInfo.username != 'x'"}], `
	const ignore = "failurePolicy: Ignore, "
	for _, c := range []struct {
		spec, binding string
		want          Need
	}{
		{spec: checks("request.userInfo.username != 'x'"), want: NeedsUser},
		{spec: checks("!has(request.userInfo.groups)"), want: NeedsUser},
		{spec: checks("request.userInfo.?groups.orValue([]).all(g, g != 'x')"), want: NeedsUser},
		{spec: checks("request.?userInfo.?username.orValue('') != 'x'"), want: NeedsUser},
		{spec: ignore + checks("authorizer.group('').resource('pods').check('get').allowed()"), want: NeedsAuthorizer},
		{spec: checks("!authorizer.requestResource.check('get').allowed()"), want: NeedsAuthorizer},
		{spec: `variables: [{name: u, expression: request.userInfo.username}], ` + checks("variables.u != ''"),
			want: NeedsUser},
		{spec: checks("object.spec.containers.all(c, c.name != request.userInfo.username)"), want: NeedsUser},
		{spec: checks("fleet.env == 'dev' || request.userInfo.username == 'x'")},
		{spec: byUser + checks("false"), want: NeedsUser},
		{spec: byUser + checks("true")},
		{spec: checks("!has(namespaceObject.metadata.labels)"), want: NeedsNamespace},
		{spec: checks("!('a' in fleet.labels)"), want: NeedsLabels},
		{spec: checks("object.metadata.uid != ''"), want: NeedsAssigned},
		{checks("false"), "matchResources: {namespaceSelector: {matchLabels: {a: b}}}", NeedsNamespace},
		{checks("false"), "matchResources: {namespaceSelector: {matchLabels: {a: b, kubernetes.io/metadata.name: c}}}", 0},
		{"paramKind: {apiVersion: v1, kind: ConfigMap}, " + checks("true"),
			"paramRef: {name: a, parameterNotFoundAction: Allow}", NeedsParams},
	} {
		got := judge(t, matchAll+c.spec, c.binding, aPod)
		if c.want == 0 && len(got) > 0 || c.want != 0 && (len(got) != 1 || got[0].Need != c.want) {
			t.Errorf("%s %s: got %+v, want the need for %s", c.spec, c.binding, got, c.want)
		}
	}
}

func TestAnotherVersionIsNotEvaluated(t *testing.T) {
	const rule = `matchConstraints: {resourceRules: [{apiGroups: [a.b], apiVersions: [v1], operations: [CREATE],
  resources: [gateways]}]}, `
	got := judge(t, rule+checks("true"), "", "{apiVersion: a.b/v2, kind: Gateway, metadata: {name: a}}")
	if len(got) != 1 || got[0].Need != NeedsConversion {
		t.Errorf("got %+v", got)
	}
}

func TestObjectionsPointAtTheField(t *testing.T) {
	for expression, want := range map[string]string{
		"object.spec.containers.all(c, c.image.contains(':'))":           "spec.containers[1].image",
		"([] + object.spec.containers).all(c, c.image.contains(':'))":    "spec.containers[1].image",
		"!object.spec.containers.exists(c, has(c.securityContext))":      "spec.containers[1].securityContext",
		"object.spec.containers.all(c, has(c.resources.limits))":         "spec.containers[0]",
		"object.spec.containers.map(c, c.image).all(i, i.contains(':'))": "spec.containers",
		"object.metadata.labels.team != ''":                              "metadata",
		"fleet.env == 'prod'":                                            "",
	} {
		got := judge(t, matchAll+checks(expression), "", aPod)
		if len(got) != 1 || !got[0].Denies || got[0].Field.String() != want {
			t.Errorf("%s: got %+v, want %s", expression, got, want)
		}
	}
}

func TestNoMessageShowsASecret(t *testing.T) {
	got := judge(t, matchAll+`validations: [
  {expression: "false", messageExpression: "string(object.data.a)", message: plain},
  {expression: "object.data[object.data.a] == ''"}]`,
		"", "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {a: c2VjcmV0}}")
	if len(got) != 2 || got[0].Message != "plain" || strings.Contains(fmt.Sprint(got), "c2VjcmV0") {
		t.Errorf("got %+v", got)
	}
}

func TestFileMistakes(t *testing.T) {
	rule := func(group, operation, resource string) string {
		const form = `matchConstraints: {resourceRules: [{apiGroups: [%s], apiVersions: [v1],
  operations: [%s], resources: [%s]}]}, `
		return fmt.Sprintf(form, group, operation, resource) + checks("true")
	}
	for spec, want := range map[string]string{
		rule("apps", "CREATE", "deployment"):     "spec.matchConstraints.resourceRules[0].resources[0]",
		rule("a.b", "CREATE", "Things"):          "spec.matchConstraints.resourceRules[0].resources[0]",
		rule("apps/v1", "CREATE", "deployments"): "spec.matchConstraints.resourceRules[0].apiGroups[0]",
		rule("apps", "UPDATE", "deployments"):    "spec.matchConstraints.resourceRules[0].operations",
		matchAll + "validation: []":              "spec.validation",
		matchAll + checks("fleet.region == ''"):  "spec.validations[0].expression",
	} {
		policy, faults := new(Compiler).Compile(policyOf(t, "p", spec), InFile)
		if policy != nil || len(faults) != 1 || faults[0].Field.String() != want {
			t.Errorf("%s: got %+v", spec, faults)
		}
	}
}

func TestEqualPoliciesAreCompiledOnce(t *testing.T) {
	var compiler Compiler
	compile := func(expression string) *Policy {
		policy, _ := compiler.Compile(policyOf(t, "p", matchAll+checks(expression)), InCluster)
		return policy
	}
	if first := compile("true"); first != compile("true") || first == compile("false") {
		t.Error("policies are not told apart by their text")
	}
}

func TestPodSecurityPointsAtTheField(t *testing.T) {
	namespace := parse(t, `{apiVersion: v1, kind: Namespace, metadata: {name: far, labels: {
  pod-security.kubernetes.io/enforce: baseline}}}`)[0]
	var got []string
	for _, objection := range PodSecurity(parse(t, aPod)[0].Fields, nil, namespace, 0) {
		got = append(got, objection.Field.String())
	}
	if want := []string{"spec.volumes[1]", "spec.containers[1].securityContext.privileged"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
