package models

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// This file has the calls by which a program finds out whether it runs in a pod.

const accountFiles = "/var/run/secrets/kubernetes.io/serviceaccount"

// Presumes implements model.Library. In a pod, the account's files and the server's address are there.
func (*Library) Presumes(callee, argument string) model.Presumption {
	const first, second = 1, 2
	succeeds := model.Presumption{Set: first, Zero: second}
	switch callee {
	case restPkg + ".InClusterConfig":
		return succeeds
	case "os.Stat", "os.Lstat", "os.Open", "os.ReadFile", "io/ioutil.ReadFile":
		if strings.HasPrefix(argument, accountFiles) {
			return succeeds
		}
	case "os.Getenv", "os.LookupEnv":
		if argument == "KUBERNETES_SERVICE_HOST" || argument == "KUBERNETES_SERVICE_PORT" {
			return model.Presumption{Set: first | second}
		}
	}
	return model.Presumption{}
}
