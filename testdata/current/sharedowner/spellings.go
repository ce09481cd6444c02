package sharedowner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func drawerOf(ctx context.Context, c client.Client, till *shopv1.Till) (*Drawer, error) {
	drawer := &Drawer{}
	return drawer, c.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer)
}

func (d *Drawer) fits(till string) bool { return d.Spec.Till == till }

func faultsOf(drawer *Drawer, till *shopv1.Till) error {
	var faults []error
	if drawer.DeletionTimestamp != nil {
		faults = append(faults, errors.New("the drawer is going away"))
	}
	if !drawer.fits(till.Name) {
		faults = append(faults, errors.New("the drawer does not fit"))
	}
	return errors.Join(faults...)
}

func isPaused(drawer *Drawer, till *shopv1.Till) bool {
	return drawer.Annotations["paused"] != "" || till.Annotations["paused"] != ""
}

type ByRequest struct{ client.Client }

func (r *ByRequest) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil || req.Name != drawer.Spec.Till {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type ByController struct{ client.Client }

func (r *ByController) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	controller := metav1.GetControllerOfNoCopy(drawer)
	if controller == nil || till.GetUID() != controller.UID {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type ByMethod struct{ client.Client }

func (r *ByMethod) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !drawer.fits(till.GetName()) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type ByLabelledKey struct{ client.Client }

func (r *ByLabelledKey) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if cmp.Or(drawer.GetLabels()["till"], "none") != client.ObjectKeyFromObject(till).String() {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type ByLibrary struct{ client.Client }

func (r *ByLibrary) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !strings.EqualFold(drawer.Spec.Till, till.Name) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type ByFaults struct{ client.Client }

func (r *ByFaults) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := faultsOf(drawer, till); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type FirstComeFirstServed struct{ client.Client }

func (r *FirstComeFirstServed) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if drawer.Spec.Till != till.Name && drawer.Spec.Till != "" {
		return ctrl.Result{}, nil
	}
	drawer.Spec.Till = till.Name
	if err := r.Update(ctx, drawer); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type AmongBorrowers struct{ client.Client }

func (r *AmongBorrowers) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !slices.Contains(drawer.Spec.Borrowers, till.Name) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key") // want `named after a Drawer`
}

type ByOtherField struct{ client.Client }

func (r *ByOtherField) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if drawer.Labels["shop"] != till.Spec.ShopName || isPaused(drawer, till) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key") // want `named after a Drawer`
}

type NamedDoesMore struct{ client.Client }

func (r *NamedDoesMore) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if drawer.fits(till.Name) {
		if err := r.Update(ctx, drawer); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key") // want `named after a Drawer`
}

type AllButTheOwn struct{ client.Client }

func (r *AllButTheOwn) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil || till.Name == drawer.Spec.Till {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key") // want `named after a Drawer`
}

type AllButTheController struct{ client.Client }

func (r *AllButTheController) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer, err := drawerOf(ctx, r.Client, till)
	if err != nil {
		return ctrl.Result{}, err
	}
	if metav1.IsControlledBy(drawer, till) {
		return ctrl.Result{}, nil
	}
	if drawer.DeletionTimestamp != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key") // want `named after a Drawer`
}
