package main

import (
	"context"
	"encoding/json"
	"flag"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

// A flag that is given counts for more than a file.
func fromFile(ctx context.Context, api kubernetes.Interface) {
	var settings struct{ Store string }
	text, _ := os.ReadFile("settings.json")
	_ = json.Unmarshal(text, &settings)
	flag.StringVar(&settings.Store, "store", settings.Store, "")
	flag.Parse()
	_, _ = api.CoreV1().Services(settings.Store).Get(ctx, "a", metav1.GetOptions{}) // needs: get services in --store if --store is given; get services if --store is not given
}
