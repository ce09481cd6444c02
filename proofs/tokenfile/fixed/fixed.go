// Package fixed sets a tenant's token on a config, and clears the controller's token file.
package fixed

import (
	"context"
	"fmt"
	"os"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run reads a Secret on behalf of a tenant, and says who the server took it for.
func Run(ctx context.Context) error {
	cfg, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	cfg.BearerToken = os.Getenv("TENANT_TOKEN")
	cfg.BearerTokenFile = ""
	tenant, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}

	review, err := tenant.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	fmt.Println("authenticated as", review.Status.UserInfo.Username)

	secret, err := tenant.CoreV1().Secrets(pod.Namespace()).Get(ctx, "private", metav1.GetOptions{})
	if err != nil {
		return err
	}
	fmt.Printf("the tenant reads %q\n", secret.Data["password"])
	return nil
}
