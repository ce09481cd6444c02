package kube

var electionTable = Table{}
