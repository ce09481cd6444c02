// Package options holds settings, and cannot know how they are used.
package options

import (
	"flag"
	"time"
)

type Options struct {
	Elect bool
	ID    string
	Renew time.Duration
}

func Patient() *Options { return &Options{ID: "demo", Renew: time.Minute} }

func (o *Options) Bind(fs *flag.FlagSet) { fs.BoolVar(&o.Elect, "leader-elect", false, "") }
