package privilege

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
)

// A Role is a set of rights with the demand of all who hold it.
type Role struct {
	// Name is as a message has it, such as "ClusterRole manager".
	Name string
	// Rights are sorted.
	Rights []Right
	// IsEverywhere says that it holds in all namespaces.
	IsEverywhere bool
	Demand       *Demand
	// Markers are those that controller-gen makes it from, if it is made from markers.
	Markers []inventory.Grant
}

// Verdicts judges each of the role's rights.
func (r *Role) Verdicts() (verdicts []Verdict) {
	for _, right := range r.Rights {
		verdicts = append(verdicts, r.Demand.Judge(right, r.IsEverywhere))
	}
	return verdicts
}

// RightsOfMarker returns those that controller-gen makes of one.
func RightsOfMarker(grant inventory.Grant) []Right {
	if grant.Dropped != "" {
		return nil
	}
	return RightsOf(grant.Groups, grant.Resources, grant.Verbs)
}

// RolesOf returns the roles that controller-gen makes of the markers of some binaries, all of which are taken to hold them.
// The roles share one demand.
func RolesOf(binaries []*inventory.Binary, options Options) (roles []*Role) {
	demand := options.NewDemand()
	var all []Right
	seen := map[report.Position]bool{}
	for _, binary := range binaries {
		for _, grant := range binary.Grants {
			rights := RightsOfMarker(grant)
			if grant.Dropped != "" || seen[grant.Place] {
				continue
			}
			seen[grant.Place] = true
			i := slices.IndexFunc(roles, func(r *Role) bool { return r.Name == nameOfRole(grant) })
			if i < 0 {
				i, roles = len(roles), append(roles, &Role{Name: nameOfRole(grant), IsEverywhere: grant.Namespace == "", Demand: demand})
			}
			roles[i].Markers, roles[i].Rights = append(roles[i].Markers, grant), append(roles[i].Rights, rights...)
			all = append(all, rights...)
		}
	}
	for _, role := range roles {
		role.Rights = Sorted(role.Rights)
	}
	for _, binary := range binaries {
		demand.Add(Holder{Binary: binary, MayWriteRoles: MayWriteRoles(all)})
	}
	return roles
}

func nameOfRole(grant inventory.Grant) string {
	if grant.Namespace == "" {
		return strings.TrimSpace("the markers' ClusterRole " + grant.RoleName)
	}
	return strings.TrimSpace("the markers' Role "+grant.RoleName) + " in namespace " + grant.Namespace
}
