package kinds

import "testing"

func TestCRDsOutrankMarkers(t *testing.T) {
	kind := func(version, name, plural string, scope Scope, hasStatus bool) Kind {
		return Kind{Group: "shop.example", HasGroup: true, Version: version, Name: name, Plural: plural, Scope: scope, HasStatus: hasStatus}
	}
	served := NewServed([]Kind{
		kind("v2", "Cart", "trolleys", ClusterScoped, true), kind("v1", "Cart", "trolleys", ClusterScoped, false),
		kind("v1", "Till", "tills", ClusterScoped, true), kind("v1", "Till", "tills", Namespaced, false),
	})
	for marked, want := range map[Kind]Kind{
		kind("v1", "Cart", "carts", Namespaced, true): kind("v1", "Cart", "trolleys", ClusterScoped, false),
		kind("v2", "Cart", "", "", false):             kind("v2", "Cart", "trolleys", ClusterScoped, true),
		kind("v3", "Cart", "", "", true):              kind("v3", "Cart", "trolleys", ClusterScoped, true),
		kind("v1", "Till", "", "", false):             kind("v1", "Till", "tills", "", false),
		kind("v1", "Till", "", Namespaced, true):      kind("v1", "Till", "tills", Namespaced, true),
		kind("v1", "Shop", "", "", false):             kind("v1", "Shop", "", "", false),
		{Name: "Cart"}:                                {Name: "Cart"},
	} {
		if got := served.Correct(marked); got != want {
			t.Errorf("%+v: got %+v, want %+v", marked, got, want)
		}
	}
	if got := served.NameOf("shop.example", "trolleys"); got != "Cart" {
		t.Errorf("trolleys are of the kind %q", got)
	}
}
