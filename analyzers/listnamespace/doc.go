// Package listnamespace reports a list that selects by one object's name, and spans all namespaces.
//
// A name is unique only in its namespace. controller-runtime's List covers all of them unless an option
// names one, so it also returns what belongs to another tenant's object of the same name.
//
// # Symptom
//
// All is well until two namespaces use one name. Then a controller counts, copies, changes or deletes
// the other namespace's objects. A DeleteAllOf with no namespace always fails, with "the server does not
// allow this method on the requested resource".
//
// # Example
//
//	err := r.List(ctx, &pods, client.MatchingLabels{"app": app.Name})
//
// Name the namespace, or select by it too:
//
//	err := r.List(ctx, &pods, client.MatchingLabels{"app": app.Name}, client.InNamespace(app.Namespace))
//
// # Reported
//
// A reconciler's List or DeleteAllOf of a namespaced kind, where no option gives a namespace and the
// label or field selector is made from one of these:
//
//   - The name of a namespaced object, or of the reconciler's request.
//   - The selector of a Service or a workload, in a list of Pods.
//   - A selector in the spec of a namespaced custom resource, if the controller also gets the listed
//     kind by name from that resource's namespace.
//
// It is an error if the items are Secrets or are written or deleted, and else a warning. A cache that
// a flag or a variable may keep to one namespace is no excuse. The command shows the finding at the
// list; go vet, golangci-lint and gopls show it in the main package.
//
// # Not reported
//
//   - A selector that also has a namespace, a UID, or anything else that may be unique: a label, a
//     field of a status, or the name of an object that has no namespace.
//   - Items whose namespace or owner the reconciler then tests.
//   - A constant selector, and one by node.
//   - client.InNamespace(""), which asks for all namespaces on purpose, and so any list of a clientset.
//   - A namespaced client, and a cache that is kept to fixed namespaces or by a setting that must be given.
//   - A controller whose own kind is cached in fixed namespaces, or whose predicate or Reconcile drops
//     the objects of all namespaces but one, by their namespace or their whole key. Tests that only
//     leave some out, or let in several constant namespaces, are no excuse. For any other test, such as a
//     loop over a list that is filled at run time, kubevet -v says that it cannot tell.
//   - A list outside a reconciler, as in a map function or a webhook.
//   - Any other selector of a custom resource, since some span namespaces by design.
//   - A selector of which a part comes from code that is not read. kubevet -v says so.
//
// # Fix
//
// The fix adds client.InNamespace. It is offered only if the objects that are meant surely lie there: the
// binary creates the kind, and always in that object's namespace, or the selector is a Service's or a
// workload's. For the first, Kubernetes must not make the kind from templates, as it does Pods. The call's options
// must name the object. Only the command offers it outside the main package.
package listnamespace
