package importyaml

import (
	"fmt"
	"testing"
)

func TestLayoutNamesLeaves(t *testing.T) {
	for _, test := range []struct{ layout, leaf, file, want string }{
		{"", "", "web/dev/us/a.yaml", "[web/dev/us]"},
		{"", "", "web/dev/us/deep/a.yaml", "[web/dev/us]"},
		{"", "", "web/dev/us.yaml", "[]"},
		{"./{cluster}/apps/{app}/{env}/", "", "us/apps/web/dev/a.yaml", "[web/dev/us]"},
		{"{cluster}/apps/{app}/{env}", "", "us/infra/web/dev/a.yaml", "[]"},
		{"*/{app}/{env}/{cluster}.yml", "", "team/web/dev/us.1.yml", "[web/dev/us.1]"},
		{"{app}/{env}/{app}-{cluster}.yaml", "", "my-web/dev/my-web-us-1.yaml", "[my-web/dev/us-1]"},
		{"{app}/{env}-{cluster}", "", "web/dev-us-1/a.yaml", "[web/dev/us-1 web/dev-us/1]"},
		{"{app}/overlays/{env}", "{app}/{env}/main", "web/overlays/dev/a.yaml", "[web/dev/main]"},
		{"", "a/b/c", "any/where.yaml", "[a/b/c]"},
	} {
		parsed, err := parseLayout(test.layout, test.leaf)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(parsed.leavesOf(test.file)); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestLayoutRefusesWhatNamesNoLeaf(t *testing.T) {
	for _, test := range [][2]string{
		{"{app}/{env}", ""}, {"{app}/{stage}/{cluster}", ""}, {"", "a/b"}, {"", "a//c"}, {"", "{app}/b/c"},
	} {
		if _, err := parseLayout(test[0], test[1]); err == nil {
			t.Errorf("%q was accepted", test)
		}
	}
}
