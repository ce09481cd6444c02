package privilege

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
)

// This file has what servers ask of an account beyond the requests of the inventory.

const (
	rbac      = inventory.RBACGroup
	admission = "admissionregistration.k8s.io"
)

var (
	writes        = []string{"create", "update", "patch"}
	rbacResources = []string{"roles", "clusterroles", "rolebindings", "clusterrolebindings"}
)

// rights is RightsOf for lists that are written with blanks. The core group is "core".
func rights(groups, resources, verbs string) []Right {
	list := strings.Fields(groups)
	if i := slices.Index(list, "core"); i >= 0 {
		list[i] = ""
	}
	return RightsOf(list, strings.Fields(resources), strings.Fields(verbs))
}

// impliedVerbs has what else a call may need if its object is not known: a read may start an informer, a patch may be an
// apply, and a change of owners needs delete.
var impliedVerbs = map[string][]string{
	"get": {"list", "watch"}, "list": {"watch"}, "watch": {"list"}, "patch": {"create", "delete"}, "update": {"delete"},
}

// A companion says that a request for one of some rights may need others too.
type companion struct {
	of, rights []Right
	reason     string
}

var companions = []companion{
	createdByUpdate("core", "services"), createdByUpdate("core", "endpoints"), createdByUpdate("core", "limitranges"),
	createdByUpdate("core", "events"), createdByUpdate("coordination.k8s.io", "leases"), createdByUpdate(rbac, "roles"),
	createdByUpdate(rbac, "rolebindings"), createdByUpdate(rbac, "clusterroles"), createdByUpdate(rbac, "clusterrolebindings"),
	streaming("pods/exec"), streaming("pods/attach"), streaming("pods/portforward"),
	{rights(rbac, "roles", "create update patch"), rights(rbac, "roles", "escalate"), "the code writes roles"},
	{rights(rbac, "clusterroles", "create update patch"), rights(rbac, "clusterroles", "escalate"), "the code writes roles"},
	{rights(rbac, "rolebindings", "create update patch"), rights(rbac, "roles clusterroles", "bind"), "the code writes bindings"},
	{rights(rbac, "clusterrolebindings", "create update patch"), rights(rbac, "clusterroles", "bind"), "the code writes bindings"},
	{
		rights("core", "users groups serviceaccounts", "impersonate"), rights("core authentication.k8s.io", All, "impersonate"),
		"the code impersonates a user, which may take in groups, a UID and extra fields",
	},
	{
		rights(admission, "validatingadmissionpolicies mutatingadmissionpolicies", "create update patch"), rights(All, All, "get"),
		"the code writes admission policies, and must be able to read their parameters",
	},
	{
		rights(admission, "validatingadmissionpolicybindings mutatingadmissionpolicybindings", "create update patch"), rights(All, All, "get"),
		"the code binds admission policies, and must be able to read their parameters",
	},
	{
		rights("route.openshift.io", "routes", "create update patch"), rights("core", "secrets", "get list watch"),
		"the code writes routes, and must be able to read an external certificate",
	},
}

func createdByUpdate(group, resource string) companion {
	return companion{rights(group, resource, "update"), rights(group, resource, "create"), "an update creates one that does not exist"}
}

func streaming(resource string) companion {
	both := rights("core", resource, "get create")
	return companion{both, both, "a stream needs get or create, by its protocol and the server's version"}
}

// sidecars has all that some well-known programs ask for, by the last part of the image's name.
var sidecars = map[string][]Right{"kube-rbac-proxy": reviews, "ose-kube-rbac-proxy": reviews, "ose-kube-rbac-proxy-rhel9": reviews}

var reviews = slices.Concat(
	rights("authentication.k8s.io", "tokenreviews", "create"), rights("authorization.k8s.io", "subjectaccessreviews", "create"),
)

// servedSubresources are those that clients call. Any other may be a name that only admission asks about, as routes/custom-host is.
var servedSubresources = strings.Fields(
	"status scale exec attach portforward log eviction token proxy binding approval ephemeralcontainers resize finalize finalizers",
)

// followedVerbs are those that the inventory or the companions account for.
var followedVerbs = slices.Concat(inventory.Verbs, []string{All, "escalate", "bind", "impersonate"})

// admissionVerbs has, by resource, the verbs that admission checks and no request has.
var admissionVerbs = map[string][]string{
	"securitycontextconstraints": {"use"}, "podsecuritypolicies": {"use"}, "signers": {"approve", "sign", "attest"},
}

// admissionUses returns the parts of a right that admission may check, whatever the code does. They are told by the names
// that the rule spells out, so a wildcard for resources has none.
func admissionUses(right Right) (uses []Use) {
	_, subresource, isPart := strings.Cut(right.Name, "/")
	verbs := admissionVerbs[right.Name]
	switch {
	case !slices.Contains(followedVerbs, right.Verb), isPart && !slices.Contains(servedSubresources, subresource):
		verbs = []string{right.Verb}
	case subresource == "finalizers": // an owner reference may be copied from another object
		verbs = []string{"update"}
	}
	for _, verb := range verbs {
		if use := (Right{right.Resource, verb}); right.Covers(use) {
			uses = append(uses, Use{Right: use, Reason: "admission may check it, though no request has it"})
		}
	}
	return uses
}
