package privilege

import (
	"slices"
	"strings"
)

// A danger is a set of rights with which a stolen token endangers the cluster.
type danger struct {
	rights []Right
	// strongest are the verbs that do the whole harm. Where one of them is needed, the resource's other verbs add nothing to it.
	strongest []string
	// harm can follow "lets a stolen token".
	harm string
}

const (
	allWrites        = "create update patch delete deletecollection"
	webhookResources = "mutatingwebhookconfigurations validatingwebhookconfigurations"
)

var dangers = []danger{
	{rights("core", "secrets", "get list watch"), []string{"list", "watch"}, "read passwords and other accounts' tokens"},
	{slices.Concat(
		rights("core", "pods replicationcontrollers", "create"), rights("apps", "deployments daemonsets statefulsets replicasets", "create"),
		rights("batch", "jobs cronjobs", "create"),
	), nil, "run a pod as another account"},
	{rights("core", "serviceaccounts/token", "create"), nil, "get other accounts' tokens"},
	{rights("core", "pods/exec pods/attach", "get create"), nil, "run commands in other pods"},
	{rights("core", "pods/ephemeralcontainers", "update patch"), writes, "run commands in other pods"},
	{rights(rbac, "roles clusterroles", "escalate bind"), nil, "grant itself any right"},
	{rights("core", "users groups serviceaccounts", "impersonate"), nil, "act as another user"},
	{rights(rbac, "roles clusterroles rolebindings clusterrolebindings", allWrites), writes, "change who may do what"},
	{rights(admission, webhookResources, allWrites), writes, "intercept writes, or turn their checks off"},
	{rights("core", "nodes nodes/status", allWrites), writes, "steer pods to a node, or off it"},
	{rights("core", "nodes/proxy", "get "+allWrites), []string{"get", "create"}, "run commands in any pod through the kubelet"},
}

const (
	wildcardHarm = "use every kind that the wildcard matches, now or later"
	anyVerbHarm  = "use every verb that the wildcard matches, now or later"
	scopeHarm    = "do the same in every other namespace"
)

// Harm says what a right lets a stolen token do that endangers the cluster, and is empty if nothing.
func Harm(right Right) string {
	switch {
	case right.isOfManyResources():
		return wildcardHarm
	case right.Verb == All:
		return anyVerbHarm
	}
	return dangerOf(right).harm
}

func dangerOf(right Right) danger {
	for _, row := range dangers {
		if slices.Contains(row.rights, right) {
			return row
		}
	}
	return danger{}
}

// addedHarm is Harm, unless the holders need another verb on the same resource that does the same.
func (d *Demand) addedHarm(right Right) string {
	if right.Verb == "get" && right.isOfManyResources() && d.Judge(Right{right.Resource, "list"}, false).Status != Spare {
		return ""
	}
	isUsed := func(right Right) bool { return len(d.uses(right)) > 0 }
	isStatus := strings.HasSuffix(right.Name, "/status") // to write an object does all the harm that writing its status can
	for _, verb := range dangerOf(right).strongest {
		if isUsed(Right{right.Resource, verb}) || isStatus && isUsed(Right{right.Whole(), verb}) {
			return ""
		}
	}
	return Harm(right)
}
