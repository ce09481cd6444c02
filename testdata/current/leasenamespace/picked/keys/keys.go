package keys

import "github.com/spf13/viper"

func init() {
	viper.SetDefault("shared", "kube-system")
	viper.SetDefault("own", "")
}

func Shared() string { return viper.GetString("shared") }
func Own() string    { return viper.GetString("own") }
