// The list of a flag is empty just if the flag is, and so is the string that is joined from it.
package main

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	ctx       = context.Background()
	c, _      = client.New(ctrl.GetConfigOrDie(), client.Options{})
	clientset = kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie())
	pod       = &corev1.Pod{}

	watched = map[string]bool{"nodes": true, "services": true}
	teams   []string
)

// labels rewrites the elements with text that is not followed.
func labels() []string {
	pairs, _ := pflag.CommandLine.GetStringSlice("labels")
	prefix, _ := os.ReadFile("prefix")
	for i, pair := range pairs {
		pairs[i] = string(prefix) + pair
	}
	return pairs
}

func main() {
	pflag.StringSlice("labels", []string{}, "")
	pflag.StringSliceVar(&teams, "teams", nil, "")
	pflag.Parse()

	if len(labels()) > 0 {
		_ = c.Delete(ctx, pod) // needs: delete pods if --labels is set
	}
	if strings.Join(teams, ",") == "" {
		_ = c.Delete(ctx, pod) // needs: delete pods if --teams asks for it, or --teams is empty
	}
	if strings.Join(append(labels(), "app"), ",") != "" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	selector := strings.Join(labels(), ",")
	for name := range watched {
		if selector == "" && name == "nodes" {
			continue
		}
		core := clientset.CoreV1().RESTClient()
		cache.NewListWatchFromClient(core, name, "", fields.Everything()) // needs: list,watch nodes if --labels is set; list,watch services everywhere
	}
}
