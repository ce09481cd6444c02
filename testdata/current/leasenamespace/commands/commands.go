// Package commands has flags of one name in several commands.
package commands

import (
	"github.com/spf13/cobra"
	"github.com/spf13/viper"
	ctrl "sigs.k8s.io/controller-runtime"
)

func manage(namespace string) error {
	_, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: namespace})
	return err
}

func Install() *cobra.Command {
	cmd := &cobra.Command{}
	cmd.Flags().String("namespace", "kube-system", "where the DNS add-on runs")
	return cmd
}

func Run() *cobra.Command {
	cmd := &cobra.Command{RunE: func(cmd *cobra.Command, _ []string) error {
		namespace, _ := cmd.Flags().GetString("namespace")
		return manage(namespace)
	}}
	cmd.Flags().String("namespace", "", "where the lease is kept")
	return cmd
}

func ViperWins(cmd *cobra.Command) error {
	cmd.Flags().String("lease-namespace", "", "")
	viper.SetDefault("lease-namespace", "kube-system") // want `defaults to kube-system`
	_ = viper.BindPFlags(cmd.Flags())
	return manage(viper.GetString("lease-namespace"))
}
