// Package options passes the origins on.
package options

import "fixtures.example/current/directive/defaults"

type Options struct{ Namespace string }

func Chosen() *Options { return &Options{Namespace: defaults.Chosen} }

func Careless() *Options { return &Options{Namespace: defaults.Careless} }

func Plain() *Options { return &Options{Namespace: defaults.Plain} }
