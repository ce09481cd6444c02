package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
)

// A cluster is one in which an install has been applied, with those of its siblings that add to its roles.
type cluster struct {
	install  *Install
	siblings []*sibling
	// policies are by the siblings that count, and by whether hooks do.
	policies map[string]*manifest.Policy
}

// A sibling is another install of the same run.
type sibling struct {
	*Install
	// runs has the names of the accounts that its workloads run as, and binds the accounts that its bindings name.
	runs  map[string]bool
	binds map[manifest.Account]bool
}

func siblingOf(in *Install) *sibling {
	s := &sibling{Install: in, runs: map[string]bool{}, binds: map[manifest.Account]bool{}}
	for _, o := range in.objects {
		if o.IsWorkload() {
			s.runs[o.Account().Name] = true
		}
		for _, subject := range o.Subjects {
			if subject.Kind == "ServiceAccount" {
				s.binds[manifest.Account{Namespace: cmp.Or(subject.Namespace, o.Metadata.Namespace), Name: subject.Name}] = true
			}
		}
	}
	return s
}

func (c *checker) clusterOf(in *Install) *cluster {
	siblings := slices.DeleteFunc(slices.Clone(c.siblings), func(s *sibling) bool { return s.Path == in.Path })
	return &cluster{install: in, siblings: siblings, policies: map[string]*manifest.Policy{}}
}

// rightsOf returns what a workload's account may do while its pods run. A sibling that runs the same account is another way
// to install the same thing, and is not applied beside this one. One with no workload may hold the role for a binding of this one.
func (c *cluster) rightsOf(workload *manifest.Object) manifest.Rights {
	account, isHook := workload.Account(), workload.Metadata.Annotations[hookAnnotation] != ""
	var added []*sibling
	key := fmt.Sprint(isHook)
	for i, s := range c.siblings {
		if !s.runs[account.Name] && (s.binds[account] || len(s.runs) == 0) {
			added, key = append(added, s), fmt.Sprint(key, " ", i)
		}
	}
	if c.policies[key] == nil {
		var objects []*manifest.Object
		for _, s := range added {
			objects = append(objects, slices.DeleteFunc(slices.Clone(s.objects), isTransient)...)
		}
		// The install's own come last, and so replace any of the same name.
		own := slices.DeleteFunc(slices.Clone(c.install.objects), func(o *manifest.Object) bool { return !isHook && isTransient(o) })
		c.policies[key] = manifest.NewPolicy(append(objects, own...))
	}
	return c.policies[key].RightsOf(account)
}

const hookAnnotation = "helm.sh/hook"

// isTransient reports whether an object is a hook that is absent once a release is installed. helm leaves one
// for the install itself in place, unless it is told to delete it.
func isTransient(o *manifest.Object) bool {
	events, policy := o.Metadata.Annotations[hookAnnotation], o.Metadata.Annotations[hookAnnotation+"-delete-policy"]
	return events != "" && (!strings.Contains(events, "-install") || strings.Contains(policy, "hook-succeeded"))
}
