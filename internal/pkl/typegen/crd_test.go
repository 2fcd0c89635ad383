package typegen

import (
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

const widgets = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.my-shop.example.com}
spec:
  group: my-shop.example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v1alpha1, served: false}
  - {name: v1beta1, served: true, schema: {openAPIV3Schema: {type: object}}}
  - {name: v1, served: true, schema: {openAPIV3Schema: {description: newest}}}
`

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestKindsOfTakesEveryServedVersion(t *testing.T) {
	kinds, err := KindsOf([]CRD{parse[CRD](t, widgets)})
	var got []string
	for _, k := range kinds {
		got = append(got, strings.Join([]string{k.Module, k.APIVersion, k.Kind, k.Schema.Description}, " "))
	}
	want := []string{
		"my_shop_example_com_v1beta1 my-shop.example.com/v1beta1 Widget ",
		"my_shop_example_com_v1 my-shop.example.com/v1 Widget newest",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestKindsOfRefuses(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{"kind: CustomResourceDefinition", "kind: ConfigMap", "not a CustomResourceDefinition"},
		{"k8s.io/v1", "k8s.io/v1beta1", "convert it to apiextensions.k8s.io/v1"},
		{"group: my-shop", "group: ../up", "not an API group"},
		{"kind: Widget", `kind: ""`, "not a kind"},
		{"name: v1,", "name: v/1,", "not the name of a version"},
		{"served: false", "served: true", "v1alpha1 has no schema"},
		{"served: true", "served: false", "none of its versions is served"},
		{"v1beta1", "v1", "my-shop.example.com/v1 Widget is defined twice"},
	} {
		_, err := KindsOf([]CRD{parse[CRD](t, strings.ReplaceAll(widgets, test.old, test.new))})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.new, err, test.want)
		}
	}
}
