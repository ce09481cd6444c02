// Package plugin has generated code beside its own.
package plugin

const Socket = "plugin.sock"
