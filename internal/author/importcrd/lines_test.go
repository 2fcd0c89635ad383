package importcrd

import "testing"

func TestCollectionName(t *testing.T) {
	for _, test := range []struct{ kind, plural, want string }{
		{"Backup", "backups", "backups"},
		{"HTTPRoute", "httproutes", "httpRoutes"},
		{"BackendTLSPolicy", "backendtlspolicies", "backendTLSPolicies"},
		{"VPC", "vpcs", "vpcs"},
		{"EC2NodeClass", "ec2nodeclasses", "ec2NodeClasses"},
		{"Person", "people", "people"},
		{"Thing", "my-things", "myThings"},
	} {
		if got := collectionName(test.kind, test.plural); got != test.want {
			t.Errorf("%s: got %s, want %s", test.kind, got, test.want)
		}
	}
}

func TestClaimAvoidsKeywordsAndNamesInUse(t *testing.T) {
	taken := map[string]bool{}
	for _, test := range [][2]string{
		{"jobs", "jobs"}, {"jobs", "myShopJobs"}, {"jobs", "myShopJobs2"}, {"extends", "myShopExtends"},
	} {
		if got := claim(taken, test[0], "3-my-shop.example.com"); got != test[1] {
			t.Errorf("got %s, want %s", got, test[1])
		}
	}
}
