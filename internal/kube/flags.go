package kube

var flagTable = Table{}
