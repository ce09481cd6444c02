package main

import (
	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"

	"fixtures.example/current/tool/reach"
)

func main() {
	options := reach.Defaults()
	command := &cobra.Command{
		RunE: func(*cobra.Command, []string) error {
			config, err := rest.InClusterConfig()
			if err != nil {
				return err
			}
			_, err = reach.Server(config, options)
			return err
		},
	}
	panic(command.Execute())
}
