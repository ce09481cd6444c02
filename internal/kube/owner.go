package kube

var ownerTable = Table{}
