// Package lazyinformer reports a read that makes a cache hold every Secret, ConfigMap or Pod.
//
// The manager's client answers a Get or a List from its cache. If no informer has that kind yet, it
// starts one, which lists and watches the kind in all namespaces and keeps each object for good.
//
// # Symptom
//
// The operator's memory grows with the cluster, not with its own work, until the pod is killed for
// passing its limit. It also needs list and watch on the kind everywhere, and holds every tenant's Secrets.
//
// # Example
//
// One password is read, and no controller watches Secrets:
//
//	err := r.Get(ctx, key, &secret)
//
// Send reads of that kind to the server. The role then needs only get:
//
//	mgr, err := ctrl.NewManager(config, ctrl.Options{
//		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
//	})
//
// # Reported
//
// A typed Secret, ConfigMap or Pod is read through a cache that has no watch and no index for the kind,
// and that no namespace, label or field limits with the default settings. A watch for metadata alone
// does not count, since the read starts a second informer. Nor does an empty entry of ByObject.
//
// There is one warning for each binary and kind, and its trace lists the reads. It names any setting that
// leads to the read, or that would limit the cache. How much it matters depends on the cluster's size.
//
// # Not reported
//
//   - A kind that is watched, indexed, or listed with no options on that cache. Those ask for all of it.
//   - A read through the API reader, of an unstructured object, or of a kind that DisableFor has or a
//     setting may put there.
//   - A cache with a transform other than TransformStripManagedFields, or with ReaderFailOnMissingInformer.
//   - A cache whose namespace is always taken from a variable, or from a flag that the program refuses to
//     run without.
//   - A read whose client may be a direct one instead, as when a field is given both. -v names it.
//   - A manager with its own NewClient or a cache of its own type, options that are not all known, and a
//     cache with a typed watch whose kind is not known. -v names most of these.
//
// # Limits
//
// Other kinds are not reported, though a read of any starts an informer. There is no fix, since a direct
// read loads the server on each reconcile, and a selector on the cache may be the better choice.
package lazyinformer
