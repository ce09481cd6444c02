// Package flags makes kube-system the default of a flag.
package flags

import (
	"flag"
	"os"

	"github.com/alecthomas/kingpin/v2"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	"k8s.io/component-base/config"
	"k8s.io/component-base/config/options"
	ctrl "sigs.k8s.io/controller-runtime"
)

func elect(on bool, namespace string) error {
	_, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:          on,
		LeaderElectionID:        "demo",
		LeaderElectionNamespace: namespace,
	})
	return err
}

func Pointer() error {
	namespace := flag.String("lease-namespace", "kube-system", "") // want `defaults to kube-system`
	_ = flag.String("secret-namespace", "kube-system", "")
	flag.Parse()
	return elect(true, *namespace)
}

// An election that a flag can turn on is not constantly off.
func Variable(fs *flag.FlagSet) error {
	var on bool
	var namespace string
	fs.BoolVar(&on, "leader-elect", false, "")
	fs.StringVar(&namespace, "lease-namespace", "kube-system", "") // want `defaults to kube-system`
	_ = fs.Parse(os.Args[1:])
	return elect(on, namespace)
}

func DefaultReplacesTheValue() error {
	namespace := "kube-system"
	flag.StringVar(&namespace, "lease-namespace", "", "")
	flag.Parse()
	return elect(true, namespace)
}

var global = pflag.StringP("lease-namespace", "n", "kube-system", "") // want `defaults to kube-system`

func Shorthand() error {
	pflag.Parse()
	return elect(true, *global)
}

func Cobra() *cobra.Command {
	var namespace string
	cmd := &cobra.Command{RunE: func(*cobra.Command, []string) error { return elect(true, namespace) }}
	cmd.Flags().StringVarP(&namespace, "lease-namespace", "n", "kube-system", "") // want `defaults to kube-system`
	return cmd
}

func CobraByName() *cobra.Command {
	cmd := &cobra.Command{RunE: func(cmd *cobra.Command, _ []string) error {
		namespace, err := cmd.Flags().GetString("lock-namespace")
		if err != nil {
			return err
		}
		return elect(true, namespace)
	}}
	cmd.Flags().String("lock-namespace", "kube-system", "") // want `defaults to kube-system`
	cmd.Flags().String("addon-namespace", "kube-system", "")
	return cmd
}

func Kingpin() error {
	app := kingpin.New("demo", "")
	namespace := app.Flag("namespace", "").Default("kube-system").Envar("NAMESPACE").String() // want `defaults to kube-system`
	_ = app.Flag("secret-namespace", "").Default("kube-system").String()
	kingpin.MustParse(app.Parse(os.Args[1:]))
	return elect(true, *namespace)
}

func KingpinVariable() error {
	var namespace string
	kingpin.Flag("namespace", "").Default("kube-system").StringVar(&namespace) // want `defaults to kube-system`
	kingpin.Parse()
	return elect(true, namespace)
}

func Viper() error {
	viper.SetDefault("lease.namespace", "kube-system") // want `defaults to kube-system`
	viper.SetDefault("secret.namespace", "kube-system")
	return elect(true, viper.GetString("lease.namespace"))
}

func ViperOtherKey() error {
	v := viper.New()
	v.SetDefault("dns.namespace", "kube-system")
	return elect(true, v.GetString("pod.namespace"))
}

func ComponentBase(fs *pflag.FlagSet) error {
	election := config.LeaderElectionConfiguration{ResourceNamespace: "kube-system"} // want `defaults to kube-system`
	options.BindLeaderElectionFlags(&election, fs)
	_ = fs.Parse(os.Args[1:])
	return elect(election.LeaderElect, election.ResourceNamespace)
}
