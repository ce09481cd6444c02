package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// These tests run the real helm and kustomize, which "make test" installs.

const (
	chartRole, plainRole = "deploy/chart/templates/rbac.yaml", "deploy/kustomize/rbac.yaml"
	chartPod, plainPod   = "deploy/chart/templates/deployment.yaml", "deploy/kustomize/deployment.yaml"
	ofInstalls           = "-only=rbacdenied,unknownflag"
)

func (p project) replace(name, from, to string) {
	p.Helper()
	if !strings.Contains(p.read(name), from) {
		p.Fatalf("%s lacks %q", name, from)
	}
	p.write(name, strings.ReplaceAll(p.read(name), from, to))
}

func TestEachInstallIsJudgedAlone(t *testing.T) {
	p := operator(t)
	p.kubevet(ofInstalls).exits(0).says("against 2 installs").omits("did not check")
	p.kubevet("map").prints("install deploy/chart\n  Deployment copier, container operator, as default/copier: example.com/operator\n").prints("as copier-system/copier")

	p.replace(chartRole, "namespaces, secrets", "namespaces")
	p.kubevet(ofInstalls).exits(1).prints("controller/copier.go:31:").prints("default/copier is denied list, watch on secrets").
		prints("as installed by deploy/chart; read it through the manager's GetAPIReader").
		prints("DisableFor; otherwise, add it to ClusterRole copier").prints("(" + chartRole + ":7:1)").omits("kustomize")
	p.kubevet(ofInstalls, "-format=sarif").prints(`"uri": "` + chartRole)
	p.kubevet(ofInstalls, "-manifests=none").exits(0).omits("install")
	p.kubevet(ofInstalls, "-manifests=deploy/kustomize").exits(0).says("against 1 install")

	p.kubevet(ofInstalls, "-write-baseline=accepted.json").exits(0)
	p.kubevet(ofInstalls, "-baseline=accepted.json").exits(0).says("1 in the baseline")
	p.kubevet(ofInstalls, "-baseline=accepted.json", "-manifests=none").omits("stale")
	p.replace(plainRole, "namespaces, secrets", "namespaces")
	p.kubevet(ofInstalls, "-baseline=accepted.json").exits(1).prints("as installed by deploy/kustomize;").omits("by deploy/chart")

	p.replace("controller/copier.go", "\tif err := c.hub.Get", "\t//kubevet:ignore rbacdenied another chart grants it\n\tif err := c.hub.Get")
	p.kubevet(ofInstalls + ",directive").exits(0).omits("silences nothing")
}

func TestTheLeaseIsCheckedWhereItLands(t *testing.T) {
	p := operator(t)
	p.replace(plainPod, "            - --lease-namespace=$(POD_NAMESPACE)\n", "")
	p.kubevet(ofInstalls).exits(1).prints("leases in namespace kube-system").prints("grants it only in namespace copier-system").says("1 error in")

	p.write(".kubevet.yaml", "installs:\n  - path: deploy/chart\n    namespace: a\n    set: {leaseNamespace: b}\n")
	p.kubevet(ofInstalls).exits(1).prints("a/copier is denied get, create, update on coordination.k8s.io leases in namespace b").omits("kustomize")
	p.write("my, values.yaml", "leaseNamespace: a\n")
	p.write(".kubevet.yaml", "installs:\n  - {path: deploy/chart, namespace: a, values: ['my, values.yaml']}\n")
	p.kubevet(ofInstalls).exits(0).says("against 1 install")

	p.replace(chartRole, "    resources: [leases]\n", "    resources: [leases]\n    resourceNames: [copier.example.com]\n")
	p.kubevet(ofInstalls).exits(1).prints("is denied create on").prints("never match a create")
}

func TestRolesThatAreNoFault(t *testing.T) {
	p := operator(t)
	p.replace(chartRole, "namespaces, secrets]\n    verbs: [list, watch]\n",
		"namespaces]\n    verbs: [list, watch]\n{{- if .Values.secrets }}\n  - apiGroups: ['']\n    resources: [secrets]\n    verbs: [list, watch]\n{{- end }}\n"+
			"  - apiGroups: [example.com]\n    resources: ['*']\n    verbs: [list, watch]\n")
	p.kubevet(ofInstalls).exits(1).prints("only the value secrets=true grants it").says("1 error in")
	p.write("deploy/chart/values.yaml", p.read("deploy/chart/values.yaml")+"secrets: true\n")
	p.replace(plainRole, "kind: ClusterRole, name: copier", "kind: ClusterRole, name: from-the-platform")
	p.kubevet(ofInstalls).exits(0)
	p.kubevet("map").prints("not checked: its roles: ClusterRole from-the-platform is not in this install")
	p.replace(plainRole, "from-the-platform", "view")
	p.kubevet(ofInstalls).exits(1).prints("on secrets").omits("configmaps")
	p.replace(plainRole, "name: view", "name: edit")
	p.kubevet(ofInstalls).exits(0)
	p.replace(plainPod, "serviceAccountName: copier", "serviceAccountName: copyer")
	p.kubevet(ofInstalls).exits(1).prints("grants service account copier-system/copyer nothing").says("1 error in")
}

func TestABaseThatLeavesTheNamespaceToItsOverlay(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": twoModes, "all.yaml": strings.ReplaceAll(installOf("image: current", ""), "kind: Role", "kind: ClusterRole")})
	p.kubevet(ofInstalls).exits(0)
	p.replace("all.yaml", "name: default}", "name: default, namespace: other}")
	p.replace("all.yaml", "metadata: {name: a}, spec", "metadata: {name: a, namespace: own}, spec")
	p.kubevet(ofInstalls).exits(1).prints("grants service account own/default nothing")
}

func TestUnknownFlag(t *testing.T) {
	p := operator(t)
	p.replace(chartPod, "- --edge-kubeconfig", "- --kubeconfig=/a\n            - --edge-config=/b\n            - --edge-kubeconfig")
	p.kubevet(ofInstalls).exits(1).prints("main.go:16:6: the binary defines no flag --edge-config").says("1 error in")
	p.replace("config/config.go", "\tflag.Parse()", "\tflag.Bool(c.EdgeKubeconfig, false, \"\")\n\tflag.Parse()")
	p.kubevet(ofInstalls).exits(0)
	p.kubevet("map").prints("not checked: its flags: not all are named by constants")
}

func TestSubcommandsHaveTheirOwnAccounts(t *testing.T) {
	workload := func(name, verb string) string {
		return strings.NewReplacer("NAME", name, "VERB", verb).Replace(`---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: NAME}, spec: {template: {spec: {serviceAccountName: NAME, containers: [{name: a, image: current, args: [NAME]}]}}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: NAME}, rules: [{apiGroups: [""], resources: [pods], verbs: [VERB]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: NAME}, roleRef: {kind: Role, name: NAME}, subjects: [{kind: ServiceAccount, name: NAME}]}
`)
	}
	p := projectOn(t, "current", files{"all.yaml": workload("make", "create") + workload("sweep", "delete"), "main.go": `package main

import (
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

func main() {
	c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{})
	root := &cobra.Command{Use: "tool"}
	root.AddCommand(
		&cobra.Command{Use: "make", RunE: func(cmd *cobra.Command, _ []string) error { return c.Create(cmd.Context(), &corev1.Pod{}) }},
		&cobra.Command{Use: "sweep [pod]", RunE: func(cmd *cobra.Command, _ []string) error {
			_ = fake.NewFakeClient().Create(cmd.Context(), &corev1.Pod{})
			return c.Delete(cmd.Context(), &corev1.Pod{})
		}})
	_ = root.Execute()
}
`})
	p.kubevet(ofInstalls).exits(0).says("against 1 install")
	p.write("all.yaml", workload("make", "create")+workload("sweep", "create"))
	p.kubevet(ofInstalls).exits(1).prints("default/sweep is denied delete on pods").says("1 error in")
}

func TestMarkersFromWhichNoRoleIsMade(t *testing.T) {
	p := operator(t)
	p.write("markers.go", "package main\n\n// +kubebuilder:rbac:groups=\"\",resources=configmaps,verbs=list\n")
	p.write("Makefile", "crds:\n\t$(CONTROLLER_GEN) crd paths=./...\n")
	p.kubevet("-only=rbacmissing").exits(0).says("never for rbac:roleName")
	p.write("Makefile", "crds:\n\t$(CONTROLLER_GEN) crd \\\n\t\trbac:roleName=manager paths=./...\n")
	p.kubevet("-only=rbacmissing").exits(1).prints("no marker grants").omits("never for")
}

func TestMarkersAndInstallGiveOneFinding(t *testing.T) {
	p := operator(t)
	p.write("markers.go", "package main\n\n// +kubebuilder:rbac:groups=\"\",resources=configmaps;namespaces,verbs=list;watch\n"+
		"// +kubebuilder:rbac:groups=\"\",resources=configmaps;secrets,verbs=create\n") // without its flag, the edge is the pod's own cluster
	p.kubevet("-only=rbacmissing,rbacdenied", "-manifests=none").exits(1).prints("no marker grants list, watch on secrets")
	p.kubevet("-only=rbacmissing,rbacdenied").exits(0) // both installs grant it by hand
	p.replace(chartRole, "namespaces, secrets", "namespaces")
	p.kubevet("-only=rbacmissing,rbacdenied").exits(1).prints(chartRole + " lacks it too (rbacmissing)").says("1 error in")
	p.replace(chartRole, "resources: [configmaps, namespaces]", "resources: [configmaps, namespaces{{ if .Values.secrets }}, secrets{{ end }}]")
	p.kubevet("-only=rbacmissing,rbacdenied").exits(1).prints("only the value secrets=true grants it").says("1 error in")
	p.write("deploy/chart/values.yaml", p.read("deploy/chart/values.yaml")+"secrets: true\n")
	p.kubevet("-only=rbacmissing,rbacdenied").exits(0)
}

func TestInstallsThatCannotBeRendered(t *testing.T) {
	p := operator(t)
	p.replace(chartPod, ".Values.image", `required "name a licence" .Values.licence`)
	p.kubevet(ofInstalls).exits(0).says("did not check deploy/chart: helm: ").says("name a licence").says("against 1 install")
	p.kubevet(ofInstalls, "-manifests", "deploy/chart").exits(2).says("name a licence")
	p.kubevet(ofInstalls, "-manifests", "absent").exits(2).says("install absent: ")
	p.kubevet("-manifests", "none", "-manifests", "deploy").exits(2).says("cannot be combined")

	goCommand, err := exec.LookPath("go")
	p.check(err)
	bin := t.TempDir()
	p.check(os.Symlink(goCommand, filepath.Join(bin, "go")))
	p.with("PATH=" + bin).kubevet(ofInstalls).exits(0).says("did not check deploy/chart: helm is not on the PATH").says("kustomize is not on the PATH")
	p.with("PATH="+bin).kubevet(ofInstalls, "-manifests=deploy/chart").exits(2).says("helm is not on the PATH")
}

func TestManifestsOnStandardInput(t *testing.T) {
	p := operator(t)
	p.exec("sh", "-c", `helm template deploy/chart --set leaseNamespace=kube-system | "$0" `+ofInstalls+` -manifests -`, self).
		exits(1).prints("as installed by the standard input")
	p.exec("sh", "-c", `: | "$0" -manifests -`, self).exits(2).says("it has no workload")
}

func TestAnInstallThatIsKeptToItsNamespace(t *testing.T) {
	p := operator(t)
	p.replace(plainRole, "ClusterRole", "Role")
	p.kubevet(ofInstalls).exits(1).prints("is denied list, watch on namespaces").prints("on secrets in all namespaces")
	p.replace("main.go", "LeaderElection: ", "Cache: cache.Options{DefaultNamespaces: map[string]cache.Config{settings.LeaseNamespace: {}}},\nLeaderElection: ")
	p.replace("main.go", "import (", "import (\n\"sigs.k8s.io/controller-runtime/pkg/cache\"")
	p.kubevet(ofInstalls).exits(1).prints("is denied list, watch on namespaces").says("1 error in") // no cache keeps those to one
	p.replace("controller/setup.go", "For(&corev1.Namespace{})", "For(&corev1.ConfigMap{})")
	p.kubevet(ofInstalls).exits(0)
	p.replace("main.go", "DefaultNamespaces: map[string]cache.Config{settings.LeaseNamespace: {}}", `DefaultFieldSelector: fields.OneTermEqualSelector("metadata.namespace", settings.LeaseNamespace)`)
	p.replace("main.go", "import (", "import (\n\"k8s.io/apimachinery/pkg/fields\"")
	p.kubevet(ofInstalls).exits(0)
}

func TestARenderedCopyOfAnInstallAddsNoFinding(t *testing.T) {
	p := operator(t)
	p.replace(plainRole, "namespaces, secrets", "namespaces")
	p.exec("sh", "-c", "kustomize build deploy/kustomize >install.yaml").exits(0)
	p.kubevet(ofInstalls).exits(1).prints("as installed by deploy/kustomize and install.yaml").says("1 error in")
}

func TestAProjectThatIsNamedLikeASidecar(t *testing.T) {
	p := operator(t)
	p.exec("sh", "-c", `mkdir -p cmd/run && mv main.go cmd/run && grep -rl example.com/operator . | xargs sed -i.old s,example.com/operator,example.com/mail-proxy,`).exits(0)
	p.kubevet(ofInstalls).exits(0).says("against 2 installs")
}

// twoBinaries has the commands named, which both run one reconciler, and an install of an image under a role.
func twoBinaries(t *testing.T, first, second, image, rules string) project {
	const main = `package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/work"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	work.Do(mgr.GetAPIReader(), mgr.GetClient())
}
`
	return projectOn(t, "current", files{"cmd/" + first + "/main.go": main, "cmd/" + second + "/main.go": main, "work/work.go": `package work

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Do(r client.Reader, c client.Client) {
	_ = r.List(context.TODO(), &corev1.PodList{}, client.InNamespace("default"))
	_ = c.Status().Update(context.TODO(), &corev1.Pod{})
}
`, "all.yaml": installOf("image: "+image, `{apiGroups: [""], `+rules+`}`)})
}

func TestOneOfTwoBinaries(t *testing.T) {
	const reads, writes = "resources: [pods], verbs: [list]", "resources: [pods], verbs: [list, update]"
	twoBinaries(t, "current-agent", "current-operator", "r.example/current/operator", writes).kubevet(ofInstalls).exits(1).prints("update on pods/status")
	twoBinaries(t, "current-agent", "current-operator", "r.example/current/operator", reads).kubevet(ofInstalls).exits(1).prints("update on pods/status")
	twoBinaries(t, "current-agent", "current-operator", "r.example/current/operator", "resources: [pods, pods/status], verbs: [list, update]").kubevet(ofInstalls).isSilent()
	twoBinaries(t, "manager", "manager-hub", "r.example/current-operator-hub", writes).kubevet("map").prints("default/default: fixtures.example/current/cmd/manager-hub")
	twoBinaries(t, "east", "west", "r.example/current", writes).kubevet("map").prints("binary not known")
}
