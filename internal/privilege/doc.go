// Package privilege compares what a role grants with what the programs that hold it may ask for.
//
// A role is taken apart into rights, each one verb on one resource. A [Demand] lists the uses of all who hold the role, as
// patterns in the wildcards of RBAC. A request is a use of its own rights, whatever its condition. All that is not known,
// such as an unresolved request or another project's container, is a use of every right that it could need. [Demand.Judge]
// intersects a right with each use, and calls it spare only if no intersection is left.
//
// So the verdict is sound as long as each holder of the role is in the demand, and each thing that is not known has a use.
// Names and, for a role in one namespace, namespaces are ignored, which only ever keeps a right. The rights to URLs are not
// judged, since other servers check those.
package privilege
