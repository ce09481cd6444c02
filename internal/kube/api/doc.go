// Package api is the one table of what the calls of Kubernetes' client libraries mean.
//
// A method that makes a request is matched by its signature, so it is found through any interface and as a method
// value, and in any project's generated clientset. Other calls have a row under their name. A call with neither has
// the class Unknown, and whoever hands it a client must take it to make any request. The contract tests see to it
// that no exported function of the libraries that takes a client is left Unknown by oversight.
package api
