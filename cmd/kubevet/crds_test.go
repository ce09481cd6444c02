package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	ofCRDs = "-only=crdstale,crdmissing"

	shopTypes = `package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var GroupVersion = schema.GroupVersion{Group: "shop.example", Version: "v1"}

// +genclient
type Shop struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
	Spec              Spec 'json:"spec"'
}

type Spec struct {
	Owner   string           'json:"owner"'
	Motto   string           'json:"motto"'
	Sidecar corev1.Container 'json:"sidecar"'
}

// +genclient
type Till struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
}

func (o *Shop) DeepCopyObject() runtime.Object { return o }
func (o *Till) DeepCopyObject() runtime.Object { return o }
`

	shopMain = `package main

import (
	"context"
	"flag"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "MODULE/api/v1"
)

func main() {
	tills := flag.Bool("tills", true, "")
	flag.Parse()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	work := reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
		shop := &v1.Shop{}
		println(shop.Spec.Owner)
		_ = ctrl.SetControllerReference(shop, &corev1.Namespace{}, mgr.GetScheme())
		return ctrl.Result{}, mgr.GetClient().Status().Update(ctx, shop)
	})
	_ = ctrl.NewControllerManagedBy(mgr).For(&v1.Shop{}).Complete(work)
	if *tills {
		_ = ctrl.NewControllerManagedBy(mgr).For(&v1.Till{}).Complete(work)
	}
	_ = mgr.Start(context.Background())
}
`

	shopCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shops.shop.example}
spec:
  group: shop.example
  scope: Cluster
  names: {kind: Shop, plural: shops}
  versions:
  - name: v1
    served: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              owner: {type: string}
              motto: {type: string}
              sidecar: {type: object}
`

	shopBundle = `apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: shop.v1.0.0}
spec:
  customresourcedefinitions: {owned: [{name: shops.shop.example, kind: Shop}]}
  install:
    spec:
      deployments:
      - name: shop
        spec: {template: {spec: {serviceAccountName: shop, containers: [{name: manager, image: downstream/rebuilt, args: [--tills]}]}}}
      clusterPermissions:
      - serviceAccountName: shop
        rules: [{apiGroups: [shop.example], resources: [shops, shops/status, shops/finalizers, tills], verbs: ['*']}]
`

	generatedShop, generatedTill = "config/crd/bases/shops.yaml", "config/crd/bases/tills.yaml"
	chartShop, chartTill         = "chart/crds/shops.yaml", "chart/crds/tills.yaml"
	crdList, shopPod             = "config/crd/kustomization.yaml", "chart/templates/all.yaml"
)

var tillCRD = strings.NewReplacer("shops", "tills", "Shop", "Till").Replace(shopCRD)

// shop is an operator with two kinds. Its chart and its config/crd have both CRDs, and its chart's role allows everything.
func shop(t *testing.T) project {
	p := projectOn(t, "current", files{
		"api/v1/types.go": strings.ReplaceAll(shopTypes, "'", "`"),
		generatedShop:     shopCRD, generatedTill: tillCRD, crdList: "resources: [bases/shops.yaml, bases/tills.yaml]",
		chartShop: shopCRD, chartTill: tillCRD, "chart/Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0}",
		shopPod: strings.NewReplacer("kind: Role", "kind: ClusterRole", "name: default}", "name: default, namespace: default}").Replace(
			installOf("image: 'controller:latest', args: []", "{apiGroups: ['*'], resources: ['*'], verbs: ['*']}")),
	})
	p.write("main.go", strings.Replace(shopMain, "MODULE", strings.Fields(p.read("go.mod")[strings.Index(p.read("go.mod"), "module "):])[1], 1))
	return p
}

func (p project) remove(name string) {
	p.Helper()
	p.check(os.Remove(filepath.Join(p.dir, name)))
}

func TestAStaleCRD(t *testing.T) {
	const owner, motto = "              owner: {type: string}\n", "              motto: {type: string}\n"
	p := shop(t)
	p.kubevet(ofCRDs).exits(0).omits("did not check").says("; 4 CRDs compared")

	p.replace(chartShop, motto, "")
	p.kubevet(ofCRDs).exits(1).prints("api/v1/types.go:21:").says("1 warning in").prints(chartShop + ":7:1").
		prints("the CRD of Shop v1 in " + chartShop + " lacks spec.motto, which").prints("copy the schema from " + generatedShop)
	p.kubevet(ofCRDs, "-write-baseline=accepted.json").exits(0)
	p.kubevet(ofCRDs, "-baseline=accepted.json").exits(0).says("1 in the baseline")
	p.kubevet(ofCRDs, "-baseline=accepted.json", "-manifests=none").exits(0).omits("stale entry")

	p.replace(chartShop, owner, "")
	p.kubevet(ofCRDs, "-baseline=accepted.json").exits(1).prints("lacks spec.owner, spec.motto,").says("1 error in").omits("released")
	p.kubevet(ofCRDs, "-format=sarif").prints(`"uri": "` + chartShop)
	p.replace(shopPod, "controller:latest", "controller:v1.2.0")
	p.kubevet(ofCRDs).exits(1).says("1 warning in").prints("if the install's released image has this code").prints(`under "rebuilt"`)

	p.replace("api/v1/types.go", "\tOwner ", "\t//kubevet:ignore crdstale it is not released yet\n\tOwner ")
	p.kubevet(ofCRDs + ",directive").exits(1).prints("lacks spec.motto,").omits("spec.owner").omits("silences nothing")
	p.write(".kubevet.yaml", "rebuilt: [chart/crds]\n")
	p.write("marketplace/shops.yaml", p.read(chartShop))
	p.kubevet(ofCRDs).exits(0).says("2 of 4 CRDs compared")

	p.replace(generatedShop, "    subresources: {status: {}}\n", "")
	p.kubevet(ofCRDs).exits(1).prints("main.go:22:").prints(generatedShop + " has no status subresource").says("1 error in")
	p.replace("main.go", "return ctrl.Result{}, mgr.GetClient().Status().Update(ctx, shop)", `if mgr.GetClient().Status().Update(ctx, shop) == nil {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, mgr.GetClient().Update(ctx, shop)`)
	p.kubevet(ofCRDs, "-v").exits(0).says("not reported, since the whole object may be written")
	p.replace("main.go", "Update(ctx, shop) == nil {", "Update(ctx, shop) != nil {")
	p.kubevet(ofCRDs).exits(1).prints("has no status subresource")
	p.write(".kubevet.yaml", "rebuilt: ['[']\n")
	p.kubevet(ofCRDs).exits(2).says("no path or glob")
}

func TestAFieldThatAPatchRemovesIsNotStale(t *testing.T) {
	p := shop(t)
	p.write(crdList, p.read(crdList)+`
patches:
- target: {name: shops.shop.example}
  patch: '- {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/motto}'
`)
	p.replace(chartShop, "motto:", "slogan:")
	p.replace(generatedShop, "owner:", "keeper:")
	p.kubevet(ofCRDs).exits(1).prints(generatedShop + " lacks spec.owner, which").omits("motto")
}

func TestACRDThatCannotBeReadIsUnchecked(t *testing.T) {
	p := shop(t)
	p.replace(chartTill, "names: {kind", "names: {{kind")
	p.kubevet(ofCRDs).exits(0).says("did not check chart: a CRD cannot be read: tills.yaml")
}

func TestAMissingCRD(t *testing.T) {
	p := shop(t)
	p.replace(crdList, ", bases/tills.yaml", "")
	p.kubevet(ofCRDs).exits(1).prints("main.go:26:").says("1 error in").
		prints("Till v1 is watched, and no CRD serves it as installed by config/crd,").prints("add the CRD in " + generatedTill + " to " + crdList)
	p.kubevet(ofCRDs, "-write-baseline=accepted.json").exits(0)
	p.replace(chartTill, "name: v1", "name: v1beta1")
	p.kubevet(ofCRDs, "-baseline=accepted.json").exits(1).prints("update " + chartTill + " from " + generatedTill).says("1 in the baseline")

	p.replace(crdList, "]", ", bases/tills.yaml]")
	p.remove(chartTill)
	p.kubevet(ofCRDs).exits(1).prints("as installed by chart,").prints("to chart/crds")
	p.replace(shopPod, "args: []", "args: [--tills=false]")
	p.kubevet(ofCRDs).exits(0)
	p.replace(shopPod, "--tills=false", "")

	for name, test := range map[string]string{
		"discovery":       `_, err := mgr.GetRESTMapper().RESTMapping(v1.GroupVersion.WithKind("Till").GroupKind()); err == nil && *tills`,
		"a trial request": `mgr.GetAPIReader().Get(context.TODO(), reconcile.Request{}.NamespacedName, &v1.Till{}) == nil && *tills`,
	} {
		t.Log(name)
		p.replace("main.go", "if *tills", "if "+test)
		p.kubevet(ofCRDs).exits(0)
		p.replace("main.go", test, "*tills")
	}

	p.replace("main.go", `flag.Bool("tills", true, "")`, `flag.String("only", "", "")`)
	p.replace("main.go", "flag.Parse()", `flag.Parse(); if *tills != "" { enabled = map[string]bool{*tills: true} }`)
	p.replace("main.go", "if *tills {", `if isEnabled("tills") {`)
	p.write("enabled.go", `package main

var enabled = map[string]bool{"shops": true, "tills": true}

func isEnabled(name string) bool { return enabled[name] }
`)
	p.replace(shopPod, "args: []", "args: [--only=shops]")
	p.kubevet(ofCRDs).exits(0)
	p.replace(shopPod, "--only=shops", "")
	p.kubevet(ofCRDs).exits(1)

	p.write("tills/Chart.yaml", "{apiVersion: v2, name: tills, version: 1.0.0}")
	p.write("tills/templates/crd.yaml", tillCRD)
	p.write("config/crd/part/kustomization.yaml", "resources: [shops.yaml]")
	p.write("config/crd/part/shops.yaml", shopCRD)
	p.kubevet(ofCRDs).exits(0)
	p.write("tills/templates/crd.yaml", `{{ fail "it needs a value" }}`+tillCRD)
	p.kubevet(ofCRDs).exits(0).says("did not check tills")
	p.remove("tills/templates/crd.yaml")
	p.remove(chartShop)
	p.kubevet(ofCRDs).exits(0)
}

func TestCRDsThatAnInstallLeavesToOthers(t *testing.T) {
	p := shop(t)
	p.remove(chartTill)
	p.write("chart/templates/hook.yaml", `{apiVersion: batch/v1, kind: Job, metadata: {name: crds},
  spec: {template: {spec: {containers: [{name: a, image: kubectl, args: [apply, -f, /crds]}]}}}}`)
	p.kubevet(ofCRDs).exits(0)

	p.remove("chart/templates/hook.yaml")
	p.remove(chartShop)
	p.replace(crdList, ", bases/tills.yaml", "")
	p.kubevet(ofCRDs).exits(1).prints("as installed by config/crd,")
	p.replace(shopPod, "args: []", "args: [--tills=false]")
	p.kubevet(ofCRDs).exits(0)
}

func TestCRDsDecideScopeAndPlural(t *testing.T) {
	const only = "-only=ownerscope,rbacdenied"
	p := shop(t)
	p.replace(shopPod, "resources: ['*']", "resources: [shops, shops/status, shops/finalizers, tills]")
	p.kubevet(only).exits(0)
	for _, file := range []string{generatedShop, chartShop} {
		p.replace(file, "scope: Cluster", "scope: Namespaced")
		p.replace(file, "shops", "stores")
	}
	p.kubevet(only).exits(1).prints("a namespaced Shop cannot own").prints("on shop.example stores in all namespaces")
	p.kubevet("rbac").exits(0).prints("stores/status").omits("shops")
	p.kubevet("-only=ownerscope", "-manifests="+generatedTill).exits(1)
	p.with("PATH=" + goOnly(t)).kubevet("-only=ownerscope").exits(1)
	p.kubevet(only, "-manifests=none").exits(0)

	p.replace("api/v1/types.go", "+genclient", "+kubebuilder:object:root=true")
	for _, file := range []string{generatedShop, chartShop} {
		p.replace(file, "scope: Namespaced", "scope: Cluster")
	}
	p.kubevet("-only=ownerscope").exits(0)
}

func TestWithNoCRDAGuessedPluralGivesNoFinding(t *testing.T) {
	const markers = `
// +kubebuilder:rbac:groups=shop.example,resources=stores;stores/status;stores/finalizers;tills,verbs=*
`
	p := shop(t)
	p.write("main.go", p.read("main.go")+markers)
	p.kubevet("-only=rbacmissing", "-manifests=none").exits(0)
	p.kubevet("-only=rbacmissing").exits(1).prints("on shop.example shops")
	p.replace("main.go", "stores;stores/status;stores/finalizers;", "")
	p.kubevet("-only=rbacmissing", "-manifests=none").exits(1).prints("on shop.example shops")
}

func TestTheWebhooksOfABundle(t *testing.T) {
	const webhooks = `  webhookdefinitions:
  - {type: ValidatingAdmissionWebhook, generateName: pods.example.com, deploymentName: shop, targetPort: 9443, webhookPath: /pods}
`
	p := newServing(t)
	p.remove("install.yaml")
	p.write("bundle/a.csv.yaml", strings.NewReplacer("downstream/rebuilt", "example.com/current", "--tills", "").Replace(shopBundle)+webhooks)
	p.kubevet("-only=webhookpath").exits(0).says("1 container compared")
	p.replace("bundle/a.csv.yaml", "webhookPath: /pods", "webhookPath: /old")
	p.kubevet("-only=webhookpath").exits(1).prints("webhook pods.example.com in bundle/a.csv.yaml")
}

// goOnly returns a PATH with the go command and no renderer.
func goOnly(t *testing.T) string {
	return filepath.Join(strings.TrimSpace(newProject(t, nil).exec("go", "env", "GOROOT").stdout), "bin")
}

func TestABundleIsAnInstall(t *testing.T) {
	const file, only = "bundle/manifests/shop.clusterserviceversion.yaml", ofCRDs + ",rbacdenied,unknownflag"
	p := shop(t)
	p.write(file, shopBundle)
	p.write("bundle/manifests/crds.yaml", shopCRD+"---\n"+tillCRD)
	p.write("bundle/0.9.0/shop.clusterserviceversion.yaml", strings.Replace(shopBundle, "--tills", "--gone", 1))
	p.kubevet(only).exits(0).says("against 2 installs")

	p.replace(file, ", tills]", "]")
	p.replace(file, "[--tills]", "[--tills, --gone]")
	p.write("bundle/manifests/crds.yaml", strings.Replace(shopCRD, "motto:", "slogan:", 1))
	p.kubevet(only, "-format=json").reports("crdmissing", "crdstale", "rbacdenied", "unknownflag")
	p.kubevet(only).prints("add it to ClusterRole shop/clusterPermissions[0] (" + file + ")").prints(file + ":12:1")
	p.replace(file, "{owned:", "{required: [{name: tills.shop.example, kind: Till}], owned:")
	p.kubevet(only, "-format=json", "-manifests=bundle/manifests").reports("crdstale", "rbacdenied", "unknownflag")

	p.write(".kubevet.yaml", "rebuilt: [bundle]\n")
	p.kubevet(only, "-v").exits(0).says("against 1 install").says("left out 1 install")
}
