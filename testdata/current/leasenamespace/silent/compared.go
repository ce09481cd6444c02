package silent

import (
	"flag"
	"log"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func ownInsteadOfSystem(namespace string) string {
	if namespace == metav1.NamespaceSystem {
		return os.Getenv("POD_NAMESPACE")
	}
	return namespace
}

func (s *settings) leaveSystem() {
	if s.lease == "kube-system" {
		s.lease = os.Getenv("POD_NAMESPACE")
	}
}

func ReplacedHere() {
	namespace := "kube-system"
	if given := os.Getenv("LEASE_NAMESPACE"); given != "" {
		namespace = given
	}
	if namespace == "kube-system" {
		namespace = os.Getenv("POD_NAMESPACE")
	}
	(&settings{lease: namespace}).elect()
}

func ReplacedByHelper() {
	(&settings{lease: ownInsteadOfSystem("kube-system")}).elect()
}

func ReplacedInField() {
	var s settings
	flag.StringVar(&s.lease, "replaced-namespace", "kube-system", "")
	s.leaveSystem()
	s.elect()
}

func Refused() {
	s := settings{lease: "kube-system"}
	if s.lease != "kube-system" {
		s.elect()
	}
}

func OnlyWarned() {
	s := settings{lease: "kube-system"} // want `hard-coded to kube-system`
	if s.lease == metav1.NamespaceSystem {
		log.Print("the lease is in the system's namespace")
	}
	s.elect()
}
