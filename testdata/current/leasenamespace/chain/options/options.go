// Package options binds the defaults to flags.
package options

import (
	"github.com/spf13/pflag"

	"fixtures.example/current/leasenamespace/chain/defaults"
)

type Options struct{ LeaseNamespace, SecretNamespace string }

func New() *Options {
	return &Options{LeaseNamespace: defaults.LeaseNamespace, SecretNamespace: defaults.SecretNamespace}
}

func Singleton() *Options { return &Options{LeaseNamespace: defaults.SingletonNamespace} }

func (o *Options) AddFlags(fs *pflag.FlagSet) {
	fs.StringVar(&o.LeaseNamespace, "lease-namespace", o.LeaseNamespace, "")
	fs.StringVar(&o.SecretNamespace, "secret-namespace", o.SecretNamespace, "")
}
