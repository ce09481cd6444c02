package marker

import (
	"reflect"
	"strings"
	"testing"
)

func list(values ...string) []string { return values }

// spellings pairs texts with the rules that controller-gen makes of them.
var spellings = map[string]Rule{
	`:groups=apps,resources=jobs;jobs/status,verbs=get`: {Groups: list("apps"), Resources: list("jobs", "jobs/status"), Verbs: list("get")},
	`:resourceNames=a:b;"c,d",verbs=*`:                  {ResourceNames: list("a:b", "c,d"), Verbs: list("*")},
	`:namespace="{{ .Name }}",roleName=core,verbs=get`:  {Namespace: "{{ .Name }}", RoleName: "core", Verbs: list("get")},
	`:urls=/metrics;/debug/*,verbs=get`:                 {URLs: list("/metrics", "/debug/*"), Verbs: list("get")},
	`:groups=core;3scale.net,verbs=get`:                 {Groups: list("", "3scale.net"), Verbs: list("get")},
	`:groups="",verbs=get`:                              {Groups: list(""), Verbs: list("get")},
	`:groups=,verbs=get`:                                {Verbs: list("get")},
	`:groups={},verbs=get`:                              {Verbs: list("get")},
	`:groups='',verbs=get`:                              {Groups: list("''"), Verbs: list("get")},
	`:groups=;apps,verbs=get`:                           {Groups: list(";apps"), Verbs: list("get")},
	`:namespace=,groups=apps,verbs=get`:                 {Namespace: ",groups=apps", Verbs: list("get")},
	`:resources=pods/log ,verbs=get`:                    {Resources: list("pods/"), Verbs: list("get")},
	`:verbs=`:                                           {},
	`:verbs=get;`:                                       {Verbs: list("get")},
	`:verbs={get, list,}`:                               {Verbs: list("get", "list")},
	": verbs = `get` ; list":                            {Verbs: list("get", "list")},
	`:verbs=get ;list`:                                  {Verbs: list("", "list")},
	`:verbs="get;list"`:                                 {Verbs: list("get;list")},
	`:verbs="\x67et"`:                                   {Verbs: list("get")},
	`:verbs=get,verbs=list`:                             {Verbs: list("list")},
	`:verbs=list //nolint:lll`:                          {Verbs: list("list //nolint:lll")},
}

func TestParse(t *testing.T) {
	for text, want := range spellings {
		if got, err := Parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v and %v, want %#v", text, got, err, want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		``:                                 "a colon must follow",
		`=verbs=get`:                       "a colon must follow",
		` :verbs=get`:                      "a colon must follow",
		`:groups=apps`:                     "it has no verbs",
		`:verbs=get,`:                      "it ends with a comma",
		`:verbs=get,list`:                  `"list" is no argument`,
		`:Verbs=get`:                       `"Verbs" is no argument`,
		`:verbs={get;list}`:                `it has ";" where "," belongs`,
		`:verbs={get`:                      `it lacks a final "}"`,
		`:verbs=get}`:                      `it has "}" where "," belongs`,
		`:verbs="get" // why`:              `it has "/" where ";" belongs`,
		`:namespace=a;b,verbs=get`:         `it has ";" where "," belongs`,
		`:namespace={{.Name}},verbs=get`:   `it has "}" where "," belongs`,
		`:groups=",verbs=get`:              "literal not terminated",
		`:verbs="\ud800"`:                  "is no valid string",
		`:groups="";resources=a;verbs=get`: "it has no verbs",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v, want %q", text, err, want)
		}
	}
}
