package kube

import "github.com/kubevet/kubevet/internal/flow/model"

// This file has the words for what ends a process, and for what keeps one working.

const (
	// Exits is the trait of ending the process.
	Exits = model.FirstModelTrait << iota
	// Signals is the trait of telling other code something, other than through a channel.
	Signals
	// Expires is the trait of starting a timer, after which a wait may be short.
	Expires
	// Generates is the trait of making a value that differs on each call, such as a password.
	Generates
	// SetsFlag is the trait of a SetFlag event.
	SetsFlag
	// Joins is the trait of waiting for a group of goroutines.
	Joins
	// FirstRuleTrait and those above it are free for a rule's own use.
	FirstRuleTrait
)

const (
	// Loop does work until its argument, a channel, is closed.
	Loop model.EventKind = "loop"
	// Heed asks whether its argument, a context, is done.
	Heed model.EventKind = "heed"
	// SetFlag and TestFlag have an object in which a number or a boolean is stored, or loaded, atomically.
	SetFlag, TestFlag model.EventKind = "set flag", "test flag"

	// DoneChannel is the field of a context that stands for what its Done method returns.
	DoneChannel = "$done"
)
