// Package contract has tests only. They hold the tables of package models against the libraries that
// the modules under testdata select.
package contract
