package kube

var startTable = Table{}
