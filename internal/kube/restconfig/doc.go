// Package restconfig answers the questions that several rules ask of a rest.Config: what its fields are for, where it
// comes from, and which credentials win.
package restconfig
