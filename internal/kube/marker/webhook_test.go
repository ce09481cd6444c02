package marker

import (
	"reflect"
	"testing"
)

func TestParseWebhook(t *testing.T) {
	pods := Webhook{Path: "/mutate--v1-pod", Groups: []string{""}, Resources: []string{"pods"}}
	for text, want := range map[string]Webhook{
		`path=/mutate--v1-pod,mutating=true,failurePolicy=fail,groups="",resources=pods,verbs=create;update,name=a.b.c`: pods,
		`admissionReviewVersions={v1,v1beta1},groups=core,resources={pods},path="/mutate--v1-pod"` + " \r":              pods,
		`url="https://example.com/a",failurePolicy=Ignore,groups=apps;batch,resources=*`: {
			Groups: []string{"apps", "batch"}, Resources: []string{"*"}, IgnoresFailure: true,
		},
	} {
		if got, err := ParseWebhook(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"path", "path=/a,verbs=create,update", "groups={a"} {
		if got, err := ParseWebhook(text); err == nil {
			t.Errorf("%s: got %+v, and no error", text, got)
		}
	}
}
