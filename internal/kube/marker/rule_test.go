package marker

import (
	"reflect"
	"strings"
	"testing"
)

func TestString(t *testing.T) {
	rule := Rule{Groups: list(""), Namespace: "system", Resources: list("secrets"), ResourceNames: list("tls"), Verbs: list("get", "update")}
	want := `// +kubebuilder:rbac:groups="",namespace=system,resources=secrets,resourceNames=tls,verbs=get;update`
	if got := rule.String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStringIsReadBack(t *testing.T) {
	for _, want := range spellings {
		if got, err := Parse(strings.TrimPrefix(want.String(), "// "+Prefix)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v and %v, want %#v", want, got, err, want)
		}
	}
}

func TestRefused(t *testing.T) {
	for text, want := range map[string]string{
		`:groups="",resources=pods,verbs=get,namespace=NAMESPACE`: "",
		`:urls=/metrics,verbs=get`:                                "",
		`:groups="",resources=pods,verbs=`:                        "verbs is empty",
		`:groups=,resources=pods,verbs=get`:                       "no group",
		`:groups=apps,verbs=get`:                                  "no resource",
		`:urls=/metrics,verbs=get,namespace=system`:               "both urls and a namespace",
		`:urls=/metrics,verbs=get,groups=""`:                      "urls beside",
		`:urls=/metrics,verbs=get,resourceNames=a`:                "urls beside",
		`:urls=/metrics,verbs=get,roleName=a/b`:                   "roleName",
	} {
		rule, err := Parse(text)
		if got := rule.Refused(); err != nil || !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q and %v, want %q", text, got, err, want)
		}
	}
}
