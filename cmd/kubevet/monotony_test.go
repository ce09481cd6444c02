package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// manyNeeds asks for some resources both surely and under a condition, and has a mode that its install leaves off.
const manyNeeds = `sweeps := flag.Bool("sweep", false, "")
flag.Parse()
mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "a"})
c, ctx := mgr.GetClient(), context.TODO()
_ = c.List(ctx, &corev1.PodList{})
_ = c.Create(ctx, &corev1.Secret{})
if *sweeps {
	_ = c.Delete(ctx, &corev1.Pod{})
} else {
	_ = c.Create(ctx, &corev1.Service{})
}
if _, err := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig()).ServerResourcesForGroupVersion("example.com/v1"); err == nil {
	_ = c.Delete(ctx, &corev1.Secret{})
}
_ = mgr.Start(ctx)`

// A right is one verb on one resource, in a role or in a marker.
type right struct {
	verb, resource string
	isMarker       bool
}

func rightsOf(isMarker bool, needs ...string) (rights []right) {
	for _, need := range needs {
		words := strings.Fields(need)
		for _, verb := range words[1:] {
			rights = append(rights, right{verb, words[0], isMarker})
		}
	}
	return rights
}

var (
	allMarkers = rightsOf(true, "pods list watch delete", "secrets create delete", "services create")
	allGrants  = rightsOf(false, "pods list watch", "secrets create delete", "services create", "leases get create update", "events create")
)

// give writes the rights, beside a marker and a grant that nothing needs: with none at all, roles are taken to come from elsewhere.
func (p project) give(rights []right) {
	markers, rules := []string{"resources=nodes,verbs=get"}, []string{`{apiGroups: [""], resources: [nodes], verbs: [get]}`}
	for _, r := range rights {
		if r.isMarker {
			markers = append(markers, fmt.Sprintf("resources=%s,verbs=%s", r.resource, r.verb))
		} else {
			rules = append(rules, fmt.Sprintf(`{apiGroups: ["", coordination.k8s.io], resources: [%s], verbs: [%s]}`, r.resource, r.verb))
		}
	}
	if text := marked("main", markers...); text != p.read("markers.go") { // so that the analysis comes from the cache
		p.write("markers.go", text)
	}
	p.write("all.yaml", strings.NewReplacer("kind: Role", "kind: ClusterRole", "name: default}", "name: default, namespace: default}").
		Replace(installOf("image: current", strings.Join(rules, ","))))
}

var lack = regexp.MustCompile(`(?:is denied|no marker grants) ([a-z, ]+) on (?:[a-z0-9.]+\.io )?([a-z]+)`)

// lacks returns each "verb resource" that a finding names.
func (r result) lacks() (all []string) {
	r.t.Helper()
	out := r.json()
	r.expect(len(out.Errors)+len(out.Unchecked) == 0, "everything checked")
	for _, f := range out.Findings {
		match := lack.FindStringSubmatch(f.Message)
		if r.expect(match != nil, "verbs and a resource in %q", f.Message); match != nil {
			for verb := range strings.SplitSeq(match[1], ", ") {
				all = append(all, verb+" "+match[2])
			}
		}
	}
	return all
}

func TestTakingARightAwayTakesNoFindingAway(t *testing.T) {
	for name, test := range map[string]struct {
		rights []right
		args   []string
	}{
		"grants":  {allGrants, []string{"-only=rbacdenied"}},
		"markers": {allMarkers, []string{ofMarkers, "-manifests=none"}},
		"both":    {slices.Concat(allGrants, allMarkers), []string{ofMarkers + ",rbacdenied"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := projectOn(t, "current", files{"main.go": mainWith(manyNeeds), "markers.go": ""})
			lacksWith := func(rights []right) []string {
				p.give(rights)
				return p.kubevet(append(test.args, "-format=json")...).lacks()
			}
			if got := lacksWith(test.rights); got != nil {
				t.Fatalf("with every right, it lacks %q", got)
			}
			order := slices.Clone(test.rights)
			rand.New(rand.NewPCG(1, 2)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			for range 2 { // there and back, so that each of two rights goes first once
				var before []string
				for i, taken := range order {
					after := lacksWith(order[i+1:])
					for _, finding := range before {
						if !slices.Contains(after, finding) {
							t.Errorf("with %v left, taking %v away hides %q", order[i+1:], taken, finding)
						}
					}
					before = after
				}
				for _, r := range order {
					if !slices.Contains(before, r.verb+" "+r.resource) {
						t.Errorf("with no rights, nothing asks for %v", r)
					}
				}
				slices.Reverse(order)
			}
		})
	}
}

func TestAnAccountThatLosesItsLastBindingIsUnchecked(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": mainWith(connects + deletesSecret)})
	p.running("args: []", "").exits(1).prints("denied delete on secrets").omits("unchecked")
	whole := p.read("all.yaml")
	p.write("all.yaml", whole[:strings.LastIndex(whole, "---")])
	p.write(".kubevet.yaml", "installs: [{path: all.yaml}]\n")
	p.kubevet(ofInstalls).says("nothing in this install is bound to its account").says("0 containers compared, 1 unchecked")
}
