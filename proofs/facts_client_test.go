package proofs

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

// The facts files check behaviour that the rules rest on, and that no pair of programs shows.

func fact(t *testing.T, name string, check func(*testbed.Scene)) {
	t.Run(name, func(t *testing.T) { check(bed.Scene(t, "")) })
}

// refused asserts an error that contains text.
func refused(s *testbed.Scene, err error, text string) {
	s.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		s.Errorf("got the error %v, want one with %q", err, text)
	}
}

func newManager(s *testbed.Scene, cfg *rest.Config, options ctrl.Options) (ctrl.Manager, error) {
	options.Metrics = server.Options{BindAddress: "0"}
	options.Controller = config.Controller{SkipNameValidation: new(true)}
	options.LeaderElectionNamespace = s.Namespace
	return ctrl.NewManager(cfg, options)
}

// arrivesAs asserts the user that the server sees when cfg is paired with the HTTP client of base.
func arrivesAs(s *testbed.Scene, cfg, base *rest.Config, want string) {
	s.Helper()
	httpClient, err := rest.HTTPClientFor(base)
	s.Must(err)
	c, err := client.New(cfg, client.Options{HTTPClient: httpClient})
	s.Must(err)
	var review authenticationv1.SelfSubjectReview
	s.Must(c.Create(s.Context(), &review))
	if got := review.Status.UserInfo.Username; got != want {
		s.Errorf("the request arrived as %s, want %s", got, want)
	}
}

func TestClientFacts(t *testing.T) {
	fact(t, "impersonation beside another's client is ignored", func(s *testbed.Scene) {
		tenant := rest.CopyConfig(s.Config)
		tenant.Impersonate.UserName = "tenant"
		arrivesAs(s, tenant, tenant, "tenant")
		arrivesAs(s, tenant, s.Config, "admin")
	})
	fact(t, "a token beside another's client is ignored", func(s *testbed.Scene) {
		tenant := rest.AnonymousClientConfig(s.Config)
		tenant.BearerToken = s.Token(s.Account("tenant"))
		arrivesAs(s, tenant, tenant, s.User("tenant"))
		arrivesAs(s, tenant, s.Config, "admin")
	})
	fact(t, "a client certificate wins over a token", func(s *testbed.Scene) {
		tenant := rest.CopyConfig(s.Config)
		tenant.BearerToken = s.Token(s.Account("tenant"))
		arrivesAs(s, tenant, tenant, "admin")
	})
	fact(t, "an anonymous config has no token file", func(s *testbed.Scene) {
		own := rest.AnonymousClientConfig(s.Config)
		own.BearerTokenFile = filepath.Join(s.TempDir(), "token")
		s.Must(os.WriteFile(own.BearerTokenFile, []byte(s.Token(s.Account("operator"))), 0o600))
		tenant := rest.AnonymousClientConfig(own)
		tenant.BearerToken = s.Token(s.Account("tenant"))
		arrivesAs(s, own, own, s.User("operator"))
		arrivesAs(s, tenant, tenant, s.User("tenant"))
	})
	fact(t, "a timeout beside another's client is ignored", func(s *testbed.Scene) {
		hasty := rest.CopyConfig(s.Config)
		hasty.Timeout = time.Nanosecond
		httpClient, err := rest.HTTPClientFor(s.Config)
		s.Must(err)
		paired, err := kubernetes.NewForConfigAndClient(hasty, httpClient)
		s.Must(err)
		_, err = paired.CoreV1().Namespaces().Get(s.Context(), s.Namespace, metav1.GetOptions{})
		s.Must(err)
		_, err = kubernetes.NewForConfigOrDie(hasty).CoreV1().Namespaces().Get(s.Context(), s.Namespace, metav1.GetOptions{})
		refused(s, err, "deadline")
	})
	fact(t, "a blank client has no CA", func(s *testbed.Scene) {
		for _, blank := range []*http.Client{nil, http.DefaultClient, {}} {
			clientset, err := kubernetes.NewForConfigAndClient(s.Config, blank)
			s.Must(err)
			_, err = clientset.Discovery().ServerVersion()
			refused(s, err, "x509")
		}
		_, err := apiutil.NewDynamicRESTMapper(s.Config, nil)
		refused(s, err, "httpClient must not be nil")
	})
	fact(t, "a manager lends the caller's config, and works on a copy", func(s *testbed.Scene) {
		cfg := rest.CopyConfig(s.Config)
		mgr, err := newManager(s, cfg, ctrl.Options{})
		s.Must(err)
		if mgr.GetConfig() != cfg {
			s.Error("GetConfig returns a copy")
		}
		// A client that saw this limiter could make no request.
		cfg.RateLimiter = closedLimiter{}
		s.Must(mgr.GetClient().Create(s.Context(), &corev1.ConfigMap{ObjectMeta: s.Named("early")}))
		late, err := client.New(mgr.GetConfig(), client.Options{Mapper: mgr.GetRESTMapper()})
		s.Must(err)
		refused(s, late.Create(s.Context(), &corev1.ConfigMap{ObjectMeta: s.Named("late")}), "closed")
	})
}

type closedLimiter struct{ flowcontrol.RateLimiter }

func (closedLimiter) Wait(context.Context) error { return errors.New("closed") }
