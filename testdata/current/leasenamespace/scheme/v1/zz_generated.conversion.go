// Code generated in the manner of conversion-gen. DO NOT EDIT.

package v1

import (
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"

	"fixtures.example/current/leasenamespace/scheme/config"
)

func Register(s *runtime.Scheme) error {
	s.AddTypeDefaultingFunc(&Configuration{}, func(obj any) { SetDefaults_Configuration(obj.(*Configuration)) })
	return s.AddGeneratedConversionFunc((*Configuration)(nil), (*config.Configuration)(nil), func(a, b any, scope conversion.Scope) error {
		return autoConvert_v1_Configuration_To_config_Configuration(a.(*Configuration), b.(*config.Configuration), scope)
	})
}

func autoConvert_v1_Election_To_config_Election(in *Election, out *config.Election, _ conversion.Scope) error {
	out.Namespace = in.Namespace
	return nil
}

func autoConvert_v1_Configuration_To_config_Configuration(in *Configuration, out *config.Configuration, s conversion.Scope) error {
	out.SecretNamespace = in.SecretNamespace
	out.PodNamespace = in.PodNamespace
	return autoConvert_v1_Election_To_config_Election(&in.Election, &out.Election, s)
}
