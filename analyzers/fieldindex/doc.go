// Package fieldindex reports a cached list by a field that has no index, and an index that is added twice.
//
// A cache can select only by the fields that IndexField has named for that type, on that cache. Even
// metadata.name needs an index. Tests often use a direct or a fake client, and so do not show it.
//
// # Symptom
//
// The List fails with "Index with name field:spec.nodeName does not exist". In a function that maps an
// event to requests, that error is mostly dropped, so the event is lost. A second index of one name
// stops the start with "indexer conflict".
//
// # Example
//
//	err := r.List(ctx, &pods, client.MatchingFields{"spec.nodeName": node.Name})
//
// Add the index before the manager starts:
//
//	err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Pod{}, "spec.nodeName", func(o client.Object) []string {
//		return []string{o.(*corev1.Pod).Spec.NodeName}
//	})
//
// # Reported
//
//   - A List through a cache by a constant field that no IndexField which main leads to adds for that
//     type and cache. The field may come from MatchingFields, MatchingFieldsSelector or ListOptions.
//   - A selector with != on such a List. A cache takes only exact matches.
//   - An IndexField that follows another for the same type, field and cache with the default settings,
//     if its error is returned or ends the program. That includes a helper which is called twice.
//
// # Not reported
//
//   - A list through the API reader, of unstructured objects, or of a kind in DisableFor.
//   - A client whose NewClient clears or replaces the Cache of its options, or that is given another Reader.
//   - A list whose client may be a direct one instead, as when a field is given both, or a function
//     returns either. -v names it. A helper is reported if some caller passes it only the cached one.
//   - A list whose function lists the kind at the server when it fails.
//   - A kind with an index whose field is not known, or whose informer is given indexes directly.
//   - A cache of the program's own type, or one that is handed to code which kubevet does not read.
//   - A selector that a later one replaces, and one that a helper may be given only with a direct client.
//   - A second index whose error is logged or looked into, or that sync.Once or a test of data may keep
//     from being added.
//
// # Limits
//
// An index counts wherever main leads to it, even under a flag that is off. A second index is found only
// along plain calls, and not through a list of controllers.
package fieldindex
