// Package kinds knows the group, name, plural and scope of API types: the built-in ones, and those that a package declares.
package kinds
