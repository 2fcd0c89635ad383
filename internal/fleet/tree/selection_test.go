package tree

import "testing"

func TestSelect(t *testing.T) {
	fleet := walk(t, shop(t, layout{"shop-2/dev/c1/fleet.pkl": amends}))
	for want, selection := range map[string]Selection{
		"shop/dev/c1 shop/dev/c2":   {Prefixes: []string{"shop"}},
		"shop/dev/c1 shop-2/dev/c1": {Apps: []string{"shop*"}, Clusters: []string{"c1"}},
		"mail/prod/c1 shop/dev/c2":  {Prefixes: []string{"shop/dev/c2", "mail/prod"}},
		"mail/prod/c1":              {Prefixes: []string{""}, Envs: []string{"{prod,qa}"}},
	} {
		if leaves, err := fleet.Select(selection); err != nil || names(leaves) != want || selection.All() {
			t.Errorf("%+v: got %s, %v", selection, names(leaves), err)
		}
	}
}

func TestSelectRefuses(t *testing.T) {
	fleet := walk(t, shop(t, layout{"shop/conf/a.ini": ""}))
	for want, selection := range map[string]Selection{
		"app matches \"shp\"\n  The nearest: shop, mail": {Apps: []string{"mail", "shp"}},
		"not a valid glob":                       {Envs: []string{"[dev"}},
		`cluster matches ""`:                     {Clusters: []string{""}},
		"holds no leaf\n  The nearest: shop/dev": {Prefixes: []string{"", "shop/conf"}},
		"at once\n  The nearest: mail/prod/c1":   {Apps: []string{"mail"}, Clusters: []string{"c2"}},
	} {
		_, err := fleet.Select(selection)
		wantError(t, err, want)
	}
}

func TestMatchesLeavesThatAreGone(t *testing.T) {
	selection := Selection{Prefixes: []string{"shop"}, Envs: []string{"d*"}}
	if !selection.Matches(ID{"shop", "demo", "gone"}) || selection.Matches(ID{"shop-2", "dev", "c1"}) {
		t.Error("the selection covers the wrong leaves")
	}
}
