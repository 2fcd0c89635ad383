package kinds

import "testing"

func TestClusterScoped(t *testing.T) {
	for _, test := range []struct {
		group, kind   string
		scoped, known bool
	}{
		{"", "Namespace", true, true},
		{"", "Node", true, true},
		{"rbac.authorization.k8s.io", "ClusterRole", true, true},
		{"apps", "Deployment", false, true},
		{"example.com", "Namespace", false, false},
		{"autoscaling", "Scale", false, false},
	} {
		if scoped, known := ClusterScoped(test.group, test.kind); scoped != test.scoped || known != test.known {
			t.Errorf("%+v: got scoped %t, known %t", test, scoped, known)
		}
	}
}
