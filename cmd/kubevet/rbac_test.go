package main

import (
	"os"
	"path/filepath"
	"testing"
)

const elected = `package main

import (
	"context"
	"flag"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

func main() {
	namespace, prune := flag.String("namespace", "", ""), flag.Bool("prune", false, "")
	flag.Parse()
	options := ctrl.Options{LeaderElection: true, LeaderElectionID: "copier"}
	if *namespace != "" {
		options.Cache.DefaultNamespaces = map[string]cache.Config{*namespace: {}}
	}
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	ctx := context.Background()
	_ = mgr.GetClient().List(ctx, &corev1.ConfigMapList{})
	_ = mgr.GetClient().List(ctx, &corev1.NodeList{})
	_ = mgr.GetAPIReader().List(ctx, &corev1.ServiceList{})
	if *prune {
		_ = mgr.GetClient().Delete(ctx, &corev1.ConfigMap{})
	}
	_ = mgr.Start(ctx)
}
`

const tool = `package main

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() { _, _ = kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie()).CoreV1().Pods("").List(nil, metav1.ListOptions{}) }
`

func TestThePrintedRoleIsReadyToApply(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": elected})
	first := p.kubevet("rbac").exits(0).
		prints("kind: Role\nmetadata:\n  name: \"current-namespaced\"\n").
		prints("resourceNames: [\"copier\"]\n    verbs: [get, update]\n").
		prints("resources: [\"leases\"]\n    verbs: [create]\n").
		prints("  # Only if --prune is on:\n  # delete: Delete in main.go\n")
	p.kubevet("rbac", "-format=markers").prints(`resources=leases,verbs=get;update,resourceNames="copier",namespace="system"`)
	p.kubevet("rbac", "-format=json").prints(`"resourceNames": [`)
	p.kubevet("rbac", "-v").prints("Delete at main.go:25")

	p.kubevet("rbac", "-service-account=ops/manager", "-namespace=team").
		prints("kind: RoleBinding\nmetadata:\n  name: \"current-namespaced-binding\"\n  namespace: \"team\"\n").
		prints("  namespace: \"team\"\nrules:\n  # list, watch: List in main.go (through the cache)\n  - apiGroups: [\"\"]\n    resources: [\"configmaps\"]").
		prints("  namespace: \"ops\"\nrules:").prints("kind: ClusterRoleBinding").prints(`name: "manager", namespace: "ops"`).
		prints("(for all namespaces, whatever the settings)\n  - apiGroups: [\"\"]\n    resources: [\"services\"]")
	p.kubevet("rbac", "-service-account=manager").exits(2).says("ops/manager")
	p.kubevet("rbac", "-h").exits(0).prints("-service-account").omits("-write-baseline")

	p.replace("main.go", "func main", "// A comment moves every line.\nfunc main")
	second := p.kubevet("rbac")
	second.expect(second.stdout == first.stdout, "the same role as before:\n%s", first.stdout)
}

func TestToolsGetARoleOnlyByName(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": elected, "hack/lister/main.go": tool})
	p.kubevet("rbac").prints("pods")
	p.kubevet("rbac", "-service-account=ops/manager").exits(2).says("2 binaries")
	p.kubevet("rbac", "-exclude=hack").omits("pods")

	p.write("deploy.yaml", "{apiVersion: apps/v1, kind: Deployment, metadata: {name: op}, spec: {template: {spec: {containers: [{name: op}]}}}}")
	p.write(".kubevet.yaml", "installs: [{path: deploy.yaml, containers: {op: .}}]")
	p.kubevet("rbac").omits("pods").says("hack/lister, which no install runs")
	p.kubevet("rbac", "-exclude=hack", "./hack/lister").prints("pods")
}

func (p project) commit() {
	p.Helper()
	p.exec("git", "add", "-A").exits(0)
	p.exec("git", "-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false", "commit", "-m", "next").exits(0)
}

func TestAChangeShowsTheRightsThatItAsksFor(t *testing.T) {
	p := projectOn(t, "current", files{".gitattributes": "*.go export-ignore\n"})
	p.kubevet("rbac", "-base=HEAD").exits(2).says("cannot find the git repository")
	p.exec("git", "init").exits(0)
	p.commit()
	p.write("main.go", elected)
	p.commit()
	p.kubevet("rbac", "-base=nosuch").exits(2).printsNothing().says(`"nosuch" is no commit`)
	p.kubevet("rbac", "-base=HEAD~", ".").exits(0).prints("list, watch on nodes in the whole cluster: List at main.go:22")

	p.check(os.Remove(filepath.Join(p.dir, "main.go")))
	p.write("cmd/main.go", "// It has moved.\n"+elected)
	p.kubevet("rbac", "-base=HEAD").exits(0).prints("The code needs the same rights as at HEAD.")

	p.replace("cmd/main.go", "NodeList", "SecretList")
	index := p.read(".git/index")
	r := p.kubevet("rbac", "-base=HEAD").exits(0).omits("configmaps").
		prints("  Needs, and did not at HEAD:\n    list, watch on secrets in the whole cluster: List at cmd/main.go:23").
		prints("  No longer needs:\n    list, watch on nodes in the whole cluster: List at main.go:22")
	r.expect(p.read(".git/index") == index, "the index as it was")
	p.kubevet("rbac", "-base=HEAD", "-format=markdown").prints("- `list, watch` on `secrets`")
	p.kubevet("rbac", "-base=HEAD", "-format=json").prints(`"scope": "cluster"`)

	p.replace("cmd/main.go", "if *namespace != \"\" {", "if false {")
	p.kubevet("rbac", "-base=HEAD").prints("list, watch on configmaps in the whole cluster: List at cmd/main.go:22 (for all namespaces, whatever")

	p.write("broken/p.go", broken)
	p.commit()
	p.check(os.RemoveAll(filepath.Join(p.dir, "broken")))
	p.kubevet("rbac", "-base=HEAD").exits(2).prints("Not compared in full").omits("the same rights")

	p.exec("git", "clone", "--depth=1", "file://"+p.dir, "shallow").exits(0)
	p.in("shallow").kubevet("rbac", "-base=HEAD~").exits(2).says("this clone is shallow")
}
