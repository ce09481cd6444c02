// Package deps keeps in go.mod the libraries that fixtures and contract tests may use.
package deps

import (
	_ "github.com/alecthomas/kingpin/v2"
	_ "github.com/spf13/cobra"
	_ "github.com/spf13/pflag"
	_ "github.com/spf13/viper"
	_ "golang.org/x/sync/errgroup"
	_ "k8s.io/client-go/dynamic/dynamicinformer"
	_ "k8s.io/client-go/informers"
	_ "k8s.io/client-go/metadata/metadatainformer"
	_ "k8s.io/client-go/scale"
	_ "k8s.io/client-go/tools/portforward"
	_ "k8s.io/client-go/tools/remotecommand"
	_ "k8s.io/client-go/util/retry"
	_ "k8s.io/component-base/config/options"
	_ "k8s.io/component-base/config/v1alpha1"
	_ "k8s.io/component-base/featuregate"
	_ "sigs.k8s.io/controller-runtime"
	_ "sigs.k8s.io/controller-runtime/pkg/certwatcher"
	_ "sigs.k8s.io/controller-runtime/pkg/log/zap"
)
