package kube

var objectTable = Table{}
