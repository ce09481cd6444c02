package inventory

import "testing"

func TestGrantAllows(t *testing.T) {
	status := Resource{"apps", "deployments/status"}
	for text, want := range map[string]bool{
		`:groups=apps,resources=deployments/status,verbs=update`:                     true,
		`:groups="";"apps",resources={pods,deployments/status},verbs=get;update;`:    true,
		`:groups=*,resources=*,verbs=*`:                                              true,
		`:groups=apps,resources=*/status,verbs=update,namespace=system,roleName=own`: true,
		`:groups=apps,resources=deployments,verbs=*`:                                 false,
		`:groups=apps,resources=deployments/*,verbs=*`:                               false,
		`:groups=core,resources=deployments/status,verbs=update`:                     false,
		`:groups=apps,resources=deployments/status,verbs=patch`:                      false,
	} {
		if grant, err := ParseGrant(text); err != nil || grant.Allows("update", status) != want {
			t.Errorf("%s: allows is not %t (%v)", text, want, err)
		}
	}
}
