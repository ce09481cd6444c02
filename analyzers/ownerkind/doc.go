// Package ownerkind reports owner references that the garbage collector cannot resolve.
//
// The garbage collector finds an owner by the reference's APIVersion, Kind and Name, and then
// compares its UID. The API server checks that these are present, and not that they are right.
//
// # Symptom
//
// If the reference names another real kind, the child is deleted moments after it is created,
// while its owner is alive. If the server does not know its kind, group or version, the child
// outlives its owner. With an empty field, the write fails:
//
//	metadata.ownerReferences.uid: Invalid value: "": must not be empty
//
// # Example
//
// Wrong:
//
//	func own(pod *corev1.Pod, set *appsv1.StatefulSet) {
//		ref := metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("Deployment"))
//		pod.OwnerReferences = append(pod.OwnerReferences, *ref)
//	}
//
// Right:
//
//	func own(pod *corev1.Pod, set *appsv1.StatefulSet) {
//		ref := metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("StatefulSet"))
//		pod.OwnerReferences = append(pod.OwnerReferences, *ref)
//	}
//
// # Reported
//
// The finding is where the reference is built, or at the call that makes the owner's type known.
//
//   - The Kind, group or version disagrees with the owner's Go type, in a literal or in
//     NewControllerRef, also through package variables. A type's group and version are those of
//     its package's GroupVersion or SchemeGroupVersion.
//   - APIVersion is malformed, such as the String of a whole GroupVersionKind.
//   - A literal with no UID, Name, Kind or APIVersion reaches an object's OwnerReferences. If the
//     owner's type is unknown,
//     the object must also be created on the server.
//   - Kind or APIVersion is read from the TypeMeta of an object that a clientset or a lister
//     returned. They leave it empty.
//   - Kind is read from a typed object that was just created, or that an API reader or a client with
//     no cache fetched.
//   - Kind is looked up for an object other than the owner.
//   - A list spells out two NewControllerRef; the server allows one controller.
//
// References in apply configurations are checked in the same way.
//
// # Not reported
//
//   - An unstructured owner, or one whose type is unknown.
//   - A reference that is only a key, to look up or remove another.
//   - A reference whose Kind or APIVersion is assigned again after it is built.
//   - An empty TypeMeta in the owners of a custom resource of which only the status is then written.
//     ownerlost or lostwrite reports that the reference is lost.
//   - TypeMeta of an object from a manager's client, whose cache fills it in, or of an item of a
//     custom resource's list.
//   - A Kind in lower case, and another stable or declared version of the right kind. Both resolve.
//   - A type that its package registers under another name, with AddKnownTypeWithName.
//
// # Fix
//
// Where the Kind is a string literal in the reference itself, and the APIVersion is not wrong too,
// the fix replaces it with the owner's kind.
//
// # Limits
//
// A type has a known kind if it is one of client-go's, or has a +genclient or kubebuilder marker
// that makes it a resource. A custom resource's other versions are known only if the package imports
// them. A helper from another module
// is usually out of sight, and so is the type of an owner that comes out of a type assertion.
package ownerkind
