// Package others has the namespaces and settings that are neither a plain flag nor kube-system.
package others

import (
	"flag"
	"os"

	"github.com/spf13/viper"
	"github.com/urfave/cli/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"
)

func elect(namespace string) {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: namespace}) // want `defaults to "operators"`
}

func Spelled() (ctrl.Manager, error) {
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: "ops"}) // want `hard-coded to "ops"`
}

func ByFlag() { elect(*flag.String("namespace", "operators", "")) }

func OwnOrElse() {
	namespace := os.Getenv("POD_NAMESPACE")
	if namespace == "" {
		namespace = "default"
	}
	elect(namespace)
}

type lease struct {
	Where string `mapstructure:"namespace"`
}

type configuration struct{ Lease, DNS lease }

func Decoded() {
	viper.SetDefault("lease.namespace", "kube-system") // want "defaults to kube-system"
	viper.SetDefault("dns.namespace", "kube-system")
	var c configuration
	_ = viper.Unmarshal(&c)
	elect(c.Lease.Where)
}

func Overridden() {
	viper.SetDefault("home", "kube-system")
	viper.Set("home", os.Getenv("POD_NAMESPACE"))
	elect(viper.GetString("home"))
}

func WithUrfave() error {
	var stored, other string
	return (&cli.App{
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "stored", Destination: &stored, Value: "kube-system"}, // want "defaults to kube-system"
			&cli.StringFlag{Name: "named", Value: "kube-system"},                        // want "defaults to kube-system"
			&cli.StringFlag{Name: "other", Destination: &other, Value: "kube-system"},
		},
		Action: func(c *cli.Context) error {
			elect(stored)
			elect(c.String("named"))
			return nil
		},
	}).Run(os.Args)
}

func InAMultiLock(c leaderelection.LeaderElectionConfig, old resourcelock.Interface) {
	lease := &resourcelock.LeaseLock{LeaseMeta: metav1.ObjectMeta{Namespace: "kube-system"}} // want "kube-system"
	c.Lock = &resourcelock.MultiLock{Primary: old, Secondary: lease}
	_, _ = leaderelection.NewLeaderElector(c)
}
