// Package kube has the words in which the models of package models speak to the rules: labels of values, kinds of
// event, and the fields that only models know. Each file holds one subject.
package kube
