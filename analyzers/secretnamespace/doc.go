// Package secretnamespace reports a namespaced resource whose spec picks the namespace of a Secret.
//
// An operator can mostly read every namespace's Secrets. If it uses whichever one a resource names, anybody
// who may write that resource in one namespace can use the Secrets of all. Some operators offer that on
// purpose, and the code does not show the intent, so this rule is off by default.
//
// # Symptom
//
// None, until a tenant names another's Secret. The operator then logs in with it, copies it or overwrites it.
//
// # Example
//
//	key := client.ObjectKey{Namespace: app.Spec.Login.Namespace, Name: app.Spec.Login.Name}
//	err := r.Get(ctx, key, &secret)
//
// Refuse another namespace, or ask for a grant from it:
//
//	if app.Spec.Login.Namespace != app.Namespace {
//		return errors.New("the Secret must be in the App's namespace")
//	}
//
// # Reported
//
// A field in the spec of a namespaced custom resource gives the namespace of a Secret that is read, written
// or deleted with the operator's own account, and on some chain of calls no test of that field can stop the
// request. A test of whether the field is empty does not count, and one before another request does not either.
//
// There is one finding for each field. The command shows it where the field is read; go vet, golangci-lint
// and gopls show it in the main package.
//
// # Not reported
//
//   - A resource that has no namespace, or whose markers do not give its scope.
//   - A namespace from the operator's own settings.
//   - A field that is compared with anything, even behind a flag.
//   - A field that the program assigns to.
//   - A field that is taken only if something else allows it, such as a flag.
//   - A field that goes into another request whose answer is tested first, as for a grant or an access review.
//   - A field that a validating webhook in the same binary compares with its object's namespace.
//   - A client that impersonates, or is another cluster's.
//   - A list of Secrets, a read from a lister, and a request that a dependency or another process makes.
//
// # Limits
//
// Roles and admission policies are not read. If one of those closes the gap, say so in a directive.
package secretnamespace
