// Package cgo passes a value through a file that imports "C". The file is left out where cgo is off.
package cgo
