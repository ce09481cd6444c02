// Package object is a view over the engine for the rules on reconcile code. It says what a function does with each
// API object ([All]), which changes reach an informer's cache ([CacheChanges]), which functions an informer calls
// ([Handlers]), and which predicates lie before a watch ([Filters]). It follows no value by itself.
//
// An [Object] is one of the engine's atoms, and its steps are the events whose subject may point to it or into it,
// those of callees included. Steps are ordered by the function's statements; within one call, their order is not known.
//
// Two things keep the claims sound. A step is a witness only if it is [Step.IsSure] to be about the object, while
// every step that may be about it can refute a claim. And whatever code out of sight is given counts as an [Escape].
// What is not seen is a use through a pointer that such code has kept from an earlier call: [Object.Outlives] tells
// whether there may be one.
package object
