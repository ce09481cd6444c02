package privilege

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
)

func request(right Right, namespace cond.Value) inventory.Request {
	return inventory.Request{Resource: right.Resource, Verbs: []string{right.Verb}, Namespace: namespace, Cluster: inventory.Own}
}

func TestJudge(t *testing.T) {
	getPods, all, pod := RightTo("get", "", "pods"), cond.Text(""), cond.Value{Source: cond.Pod}
	asks := func(requests ...inventory.Request) Holder {
		return Holder{Binary: &inventory.Binary{Requests: requests}}
	}
	unresolved := func(u inventory.Unresolved, mayWriteRoles bool) Holder {
		return Holder{Binary: &inventory.Binary{Unresolved: []inventory.Unresolved{u}}, MayWriteRoles: mayWriteRoles}
	}
	runsAs := func(name, own string) Holder {
		return Holder{Binary: &inventory.Binary{Loans: []inventory.Loan{{Manner: inventory.NamesAccount, Account: cond.Text(name)}}}, Account: own}
	}
	elsewhere, guessed := request(getPods, all), request(RightTo("get", "zoo", "mouses"), all)
	elsewhere.Cluster, guessed.Guessed = inventory.Other, true
	creates := inventory.Unresolved{Verbs: []string{"create"}}
	for name, c := range map[string]struct {
		holder  Holder
		right   Right
		status  Status
		instead string
	}{
		"asked for":             {asks(request(getPods, all)), getPods, Needed, ""},
		"another verb":          {asks(request(getPods, all)), RightTo("list", "", "pods"), Spare, ""},
		"one namespace":         {asks(request(getPods, pod)), getPods, TooWide, ""},
		"two namespaces":        {asks(request(getPods, pod), request(getPods, cond.Text("a"))), getPods, Needed, ""},
		"a flag's namespace":    {asks(request(getPods, cond.Value{Source: cond.Flag, Default: "a"})), getPods, Needed, ""},
		"wildcard":              {asks(request(getPods, all)), Everything, Spare, "get on pods"},
		"a granted wildcard":    {asks(request(RightTo(All, "", "pods"), all)), RightTo(All, "", "pods"), Needed, ""},
		"any kind's scale":      {asks(request(RightTo("get", "a", "b/scale"), all)), RightTo("get", All, "*/scale"), Spare, "get on a b/scale"},
		"another cluster":       {asks(elsewhere), getPods, Kept, ""},
		"a guessed plural":      {asks(guessed), RightTo("get", "zoo", "mice"), Kept, ""},
		"a stream's other verb": {asks(request(RightTo("create", "", "pods/exec"), all)), RightTo("get", "", "pods/exec"), Kept, ""},
		"unresolved, any verb":  {unresolved(inventory.Unresolved{}, false), getPods, Kept, ""},
		"unresolved create":     {unresolved(creates, false), getPods, Spare, ""},
		"it may create a role":  {unresolved(creates, true), getPods, Kept, ""},
		"it leaves a wildcard":  {unresolved(creates, false), Everything, Kept, ""},
		"it lists the verbs":    {unresolved(creates, false), RightTo(All, "", "pods"), Spare, "create on pods"},
		"unresolved finalizers": {unresolved(inventory.Unresolved{Verbs: []string{"update"}, Subresource: "finalizers"}, true), getPods, Spare, ""},
		"a pod as itself":       {runsAs("a", "a"), getPods, Kept, ""},
		"a pod as another":      {runsAs("a", "b"), getPods, Spare, ""},
		"an update may create":  {asks(request(RightTo("update", "", "services"), all)), RightTo("create", "", "services"), Kept, ""},
		"a verb of admission":   {asks(), RightTo("use", "policy", "podsecuritypolicies"), Kept, ""},
		"all of finalizers":     {asks(), RightTo(All, "a", "b/finalizers"), Spare, "update on a b/finalizers"},
	} {
		var d Demand
		d.Add(c.holder)
		if v := d.Judge(c.right, true); v.Status != c.status || Describe(v.Instead) != c.instead {
			t.Errorf("%s: %s is %s, for %q; want %s, for %q", name, c.right, v.Status, Describe(v.Instead), c.status, c.instead)
		}
	}
}

// A least role allows each request that the role did, grants nothing new, and cannot be cut again.
func TestLeastLosesNoRequestAndGainsNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pool := rights("core apps *", "pods pods/scale */scale jobs *", "get create *")
	pick := func() Right { return pool[random.IntN(len(pool))] }
	for range 3000 {
		granted, binary := pick(), new(inventory.Binary)
		for range 3 {
			binary.Requests = append(binary.Requests, request(pick(), cond.Text("")))
		}
		var d Demand
		d.Add(Holder{Binary: binary})
		least := d.Judge(granted, true).Least()
		for _, r := range binary.Requests {
			if wanted := (Right{r.Resource, r.Verbs[0]}); granted.Covers(wanted) && !AnyCovers(least, wanted) {
				t.Fatalf("%s was cut to %v, which lacks %s", granted, least, wanted)
			}
		}
		for _, right := range least {
			if !granted.Covers(right) || d.Judge(right, true).Status == Spare {
				t.Fatalf("%s was cut to %v, of which %s is new or spare", granted, least, right)
			}
		}
	}
}

func TestKeep(t *testing.T) {
	var flags flag.FlagSet
	DefineOptions(&flags)
	if err := flags.Set("keep", "get:secrets, deployments/scale.apps"); err != nil {
		t.Fatal(err)
	}
	d := OptionsIn(&flags).NewDemand()
	for right, want := range map[Right]Status{
		RightTo("get", "", "secrets"): Kept, RightTo("list", "", "secrets"): Spare,
		RightTo("patch", "apps", "deployments/scale"): Kept, RightTo("patch", "apps", "deployments"): Spare,
	} {
		if got := d.Judge(right, true).Status; got != want {
			t.Errorf("%s is %s, want %s", right, got, want)
		}
	}
	if flags.Set("keep", "Secrets!") == nil {
		t.Error("a malformed pattern was taken")
	}
}

func TestAStatusAddsNoHarmToItsObject(t *testing.T) {
	status := RightTo("update", "", "nodes/status")
	for verb, isHarmful := range map[string]bool{"get": true, "update": false} {
		var d Demand
		d.Add(Holder{Binary: &inventory.Binary{Requests: []inventory.Request{request(RightTo(verb, "", "nodes"), cond.Text(""))}}})
		if v := d.Judge(status, true); v.Status != Spare || (v.Harm != "") != isHarmful {
			t.Errorf("beside %s on nodes, %s is %s, with the harm %q", verb, status, v.Status, v.Harm)
		}
	}
}
