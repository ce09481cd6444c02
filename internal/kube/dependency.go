package kube

var dependencyTable = Table{}
