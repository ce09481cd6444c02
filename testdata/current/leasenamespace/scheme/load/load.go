// Package load defaults and converts through a scheme, which hides the flow.
package load

import (
	"k8s.io/apimachinery/pkg/runtime"

	"fixtures.example/current/leasenamespace/scheme/config"
	v1 "fixtures.example/current/leasenamespace/scheme/v1"
)

func Defaults() (*config.Configuration, error) {
	scheme := runtime.NewScheme()
	if err := v1.Register(scheme); err != nil {
		return nil, err
	}
	versioned, internal := &v1.Configuration{}, &config.Configuration{}
	scheme.Default(versioned)
	if err := scheme.Convert(versioned, internal, nil); err != nil {
		return nil, err
	}
	return internal, nil
}
