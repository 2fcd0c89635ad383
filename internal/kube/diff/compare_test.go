package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestFields(t *testing.T) {
	for _, test := range []struct{ kind, before, after, want string }{
		{"Thing", "a: 1.0\nb: 'x'", "b: x # why\r\na: 1", "reformatted f.yaml"},
		{"Thing", "a: null\nb: {}", "b: []", "removed a null null; changed b {} []"},
		{"Thing", "a: 123456789012345678901234", "a: 123456789012345678901235",
			"changed a 123456789012345678901234 123456789012345678901235"},
		{"Thing", "a: [p, q]", "a: [q, p]", `changed a ["p","q"] ["q","p"]`},
		{"Thing", "a: [{name: p}, {name: q}]", "a: [{name: r}, {name: p}, {name: q}]", `added a[name=r] null {"name":"r"}`},
		{"Thing", "a: [{name: p}, {name: q}]", "a: [{name: q}, {name: p}]", `reordered a ["p","q"] ["q","p"]`},
		{"Thing", "a: [{v: 1}, {v: 2}]", "a: [{v: 0}, {v: 1}, {v: 3}]", `added a[0] null {"v":0}; changed a[2].v 2 3`},
		{"Thing", "a: [{v: 1}, {v: 2}]", "a: [{v: 2}, {v: 1}]", `reordered a ["[0]","[1]"] ["[1]","[0]"]`},
		{"Thing", "a: [{v: 1.0}, {v: -0.0}]", "a: [{v: 0}, {v: 1}]", `reordered a ["[0]","[1]"] ["[1]","[0]"]`},
		{"Thing", "a: [{v: 'true'}]", "a: [{v: true}]", `changed a[0].v "true" true`},
		{"Thing", "a: [{name: p}, {name: p, v: 1}]", "a: [{name: p}, {name: p, v: 2}]", "changed a[1].v 1 2"},
		{"Thing", "sources: [{repoURL: r, helm: {releaseName: w, v: 1}}]",
			"sources: [{repoURL: r, chart: c}, {repoURL: r, helm: {releaseName: w, v: 2}}]",
			`added sources[chart=c] null {"chart":"c","repoURL":"r"}; changed sources[helm.releaseName=w].helm.v 1 2`},
		{"Service", "spec: {ports: [{port: 80, name: p}]}", "spec: {ports: [{port: 80, name: q}]}",
			`changed spec.ports[port=80].name "p" "q"`},
		{"Service", "spec: {ports: [{port: 53}, {port: 53, protocol: UDP}]}", "spec: {ports: [{port: 53}]}",
			`removed spec.ports[port=53,protocol=UDP] {"port":53,"protocol":"UDP"} null`},
		{"Secret", "data: {a: p, b: q}", "data: {a: r, c: s}",
			`changed data.a "(hidden)" "(hidden, changed)"; removed data.b "(hidden)" null; added data.c null "(hidden)"`},
	} {
		if got := describe(
			compare(t, file("f.yaml", object("v1", test.kind, test.before), object("v1", test.kind, test.after))),
		); got != test.want {
			t.Errorf("%s → %s:\n got %s\nwant %s", test.before, test.after, got, test.want)
		}
	}
}

func TestFiles(t *testing.T) {
	thing, namespace := object("v1", "Thing", ""), object("v1", "Namespace", "")
	job := func(v int) string {
		return fmt.Sprintf("---\napiVersion: v1\nkind: Job\nmetadata: {generateName: j-}\nv: %d\n", v)
	}
	const finalizer = "resources-finalizer.argocd.argoproj.io/background"
	app := "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a, finalizers: [%s]}"
	for name, test := range map[string]struct {
		files []File
		want  string
	}{
		"equal bytes": {[]File{file("a.yaml", "[", "[")}, ""},
		"BOM and CRLF": {[]File{file("a.yaml", thing, "\ufeff---\r\n"+strings.ReplaceAll(thing, "\n", "\r\n"))},
			"reformatted a.yaml"},
		"moved": {[]File{file("a.yaml", thing, ""), file("b.yaml", "", thing)},
			"reformatted a.yaml; reformatted b.yaml"},
		"duplicate":    {[]File{file("a.yaml", thing, thing+"---\n"+thing)}, "added Thing/a"},
		"generateName": {[]File{file("a.yaml", job(1)+job(2), job(2))}, "removed Job/j-*"},
		"text":         {[]File{file("a.txt", "p", "q")}, `changed  "p" "q"`},
		"empty file":   {[]File{{Path: "a.yaml", New: []byte{}}}, "added /"},
		"no object":    {[]File{file("a.yaml", thing+"---\nv: 1", thing+"---\nv: 2")}, `changed  "v: 1\n" "v: 2\n"`},
		"unparsable": {[]File{file("a.yaml", "a: 1\na: 2", thing)},
			"changed Thing/a # the old file cannot be parsed: a key is given twice (line 2)"},
		"unparsable and added": {[]File{file("a.yaml", "", "a: *b")},
			"added / # the new file cannot be parsed: an alias has no usable anchor (line 1)"},
		"no Application": {[]File{file("n.yaml", namespace, "")}, "removed Namespace/a !removed-namespace"},
		"kept": {[]File{file("a.yaml", fmt.Sprintf(app, ""), "")},
			"removed Application/a # its workloads keep running, unmanaged"},
		"uninstalled": {[]File{file("n.yaml", namespace, ""), file("a.yaml", fmt.Sprintf(app, finalizer), "")},
			"removed Application/a !removed-application # it has Argo CD's resources finalizer, " +
				"so its workloads are deleted with it; removed Namespace/a !removed-namespace"},
	} {
		if got := describe(compare(t, test.files...)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestOwners(t *testing.T) {
	text := []byte("text")
	result := compare(t, File{"c", "c", text, text}, File{"b", "b", text, nil}, File{"a", "a", nil, text})
	if got := fmt.Sprint(result.Owners, result.AddedOwners, result.RemovedOwners); got != "[a b c] [a] [b]" {
		t.Errorf("got %s", got)
	}
	if _, err := Compare(slices.Repeat([]File{{"a", "a", text, nil}}, 2)); err == nil {
		t.Error("a file that is listed twice was accepted")
	}
}

func BenchmarkCompare1500Deployments(b *testing.B) {
	deployment := object(
		"apps/v1",
		"Deployment",
		"spec:\n  template:\n    spec:\n      containers:\n      - name: main\n        image: app:1.%d\n        env:",
	)
	for i := range 20 {
		deployment += fmt.Sprintf("        - name: VARIABLE_%d\n          value: some-value\n", i)
	}
	files := make([]File, 1500)
	for i := range files {
		files[i] = File{
			fmt.Sprint(i),
			fmt.Sprint(i, "/d.yaml"),
			fmt.Appendf(nil, deployment, 1),
			fmt.Appendf(nil, deployment, 2),
		}
	}
	for b.Loop() {
		if result := compare(b, files...); len(result.Objects) != len(files) || len(result.Objects[0].Fields) != 1 {
			b.Fatal("a change was lost")
		}
	}
}

// The time for each entry should not grow with the list.
func BenchmarkCompareLongLists(b *testing.B) {
	for _, list := range []struct{ name, kind, entry string }{
		{"without keys", "Thing", "- {v: %d}\n"}, {"of ports", "Service", "- {port: %d}\n"},
	} {
		for _, length := range []int{800, 8000} {
			var before, after strings.Builder
			for i := range length {
				fmt.Fprintf(&before, "  "+list.entry, i)
				fmt.Fprintf(&after, "  "+list.entry, 2*(length-i)) // half are new, and the others change places
			}
			side := func(entries string) string { return object("v1", list.kind, "spec:\n  ports:\n"+entries) }
			changed := file("a.yaml", side(before.String()), side(after.String()))
			b.Run(fmt.Sprint(length, " ", list.name), func(b *testing.B) {
				for b.Loop() {
					if len(compare(b, changed).Objects[0].Fields) < length/2 {
						b.Fatal("a change was lost")
					}
				}
			})
		}
	}
}
