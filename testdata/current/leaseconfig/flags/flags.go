// Package flags offers a flag that turns leader election on.
package flags

import (
	"context"
	"flag"
	"log"

	"github.com/alecthomas/kingpin/v2"
	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/leaderelection"
	ctrl "sigs.k8s.io/controller-runtime"
)

func manager(on bool) error {
	_, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: on, LeaderElectionID: "demo"})
	return err
}

func Unused() error {
	var on bool
	flag.BoolVar(&on, "leader-elect", false, "") // want `flag "leader-elect" neither reaches`
	flag.Parse()
	return manager(false)
}

func OnlyLogged() error {
	on := flag.Bool("enable-leader-election", true, "") // want `flag "enable-leader-election" neither reaches`
	flag.Parse()
	log.Printf("leader election: %t", *on)
	return manager(true)
}

func Discarded() error {
	on := flag.Bool("leader-elect", false, "") // want `flag "leader-elect" neither reaches`
	flag.Parse()
	_ = on
	return manager(false)
}

func Used() error {
	on := flag.Bool("leader-elect", false, "")
	flag.Parse()
	return manager(*on)
}

func Negated() error {
	off := flag.Bool("disable-leader-election", false, "")
	flag.Parse()
	return manager(!*off)
}

func Guard(ctx context.Context, config leaderelection.LeaderElectionConfig) {
	on := flag.Bool("leader-elect", false, "")
	flag.Parse()
	if !*on {
		config.Callbacks.OnStartedLeading(ctx)
		return
	}
	leaderelection.RunOrDie(ctx, config)
}

func AboutTheElection() error {
	_ = flag.Bool("leader-elect-release-on-cancel", false, "")
	_ = flag.String("leader-election-id", "", "")
	flag.Parse()
	return manager(true)
}

// A flag that is kept for old manifests is meant to do nothing.
func Deprecated() error {
	var on bool
	flag.BoolVar(&on, "enable-leader-election", true, "Deprecated: election is always on.")
	flag.Parse()
	return manager(true)
}

func Cobra() *cobra.Command {
	var on bool
	cmd := &cobra.Command{RunE: func(*cobra.Command, []string) error { return manager(on) }}
	cmd.Flags().BoolVar(&on, "leader-elect", true, "")
	return cmd
}

func CobraByName() *cobra.Command {
	cmd := &cobra.Command{RunE: func(cmd *cobra.Command, _ []string) error {
		on, _ := cmd.Flags().GetBool("use-leader-election")
		return manager(on)
	}}
	cmd.Flags().Bool("use-leader-election", true, "")
	return cmd
}

type settings struct{ elect, verbose bool }

func Field() *cobra.Command {
	s := &settings{}
	cmd := &cobra.Command{RunE: func(*cobra.Command, []string) error { return manager(s.verbose) }}
	cmd.Flags().BoolVarP(&s.elect, "leader-elect", "l", true, "") // want `flag "leader-elect" neither reaches`
	cmd.Flags().BoolVar(&s.verbose, "verbose", false, "")
	return cmd
}

func Kingpin() error {
	on := kingpin.Flag("leader-election", "").Default("false").Bool() // want `flag "leader-election" neither reaches`
	kingpin.Parse()
	log.Println("leader election:", *on)
	return manager(false)
}

func ignoring(on bool) error { return manager(false) }

func PassedAndDropped() error {
	on := flag.Bool("leader-elect", false, "") // want `flag "leader-elect" neither reaches`
	flag.Parse()
	return ignoring(*on)
}

type starter interface{ start(on bool) error }

func PassedToAnInterface(s starter) error {
	on := flag.Bool("leader-elect", false, "")
	flag.Parse()
	return s.start(*on)
}

func ReadAfterAConversion() error {
	type options struct{ elect bool }
	type config struct{ elect bool }
	var o options
	flag.BoolVar(&o.elect, "leader-elect", false, "")
	flag.Parse()
	return manager(config(o).elect)
}
