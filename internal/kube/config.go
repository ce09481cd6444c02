package kube

var configTable = Table{}
