// Package modes holds uses that an instance's other fields can switch off.
package modes

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func register(mgr ctrl.Manager, r reconcile.Reconciler) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

type byMode struct {
	mode     string
	reasons  []string
	recorder record.EventRecorder
}

func (r *byMode) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if r.mode == "events" {
		r.recorder.Event(&corev1.Pod{}, "Normal", "Seen", "seen")
	}
	for _, reason := range r.reasons {
		r.recorder.Event(&corev1.Pod{}, "Normal", reason, "seen")
	}
	return ctrl.Result{}, nil
}

func OtherMode(mgr ctrl.Manager) error { return register(mgr, &byMode{mode: "quiet"}) }

type byRequest struct {
	name     string
	recorder record.EventRecorder
}

func (r *byRequest) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.Name == r.name {
		r.recorder.Event(&corev1.Pod{}, "Normal", "Seen", "seen")
	}
	return ctrl.Result{}, nil
}

// ByRequest has a test that the cluster decides, so it will pass one day.
func ByRequest(mgr ctrl.Manager) error {
	return register(mgr, &byRequest{name: "web"}) // want "without .*recorder"
}

func (r *byRequest) validate() error {
	if len(r.name) > 63 {
		return errors.New("name is too long")
	}
	return nil
}

func (r *byRequest) setup(mgr ctrl.Manager) error {
	if err := r.validate(); err != nil {
		return err
	}
	return register(mgr, r)
}

// Validated passes a check that either fails the setup or changes nothing.
func Validated(mgr ctrl.Manager) error {
	return (&byRequest{name: "web"}).setup(mgr) // want "without .*recorder"
}

type bySwitches struct {
	created, deleted bool
	recorder         record.EventRecorder
}

func (r *bySwitches) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	if r.created {
		r.recorder.Event(&corev1.Pod{}, "Normal", "Created", "created")
	}
	if r.deleted {
		r.recorder.Event(&corev1.Pod{}, "Normal", "Deleted", "deleted")
	}
	announce := r.recorder != nil && req.Name != ""
	if announce {
		r.recorder.Event(&corev1.Pod{}, "Normal", "Seen", "seen")
	}
	return ctrl.Result{}, nil
}

func BothOff(mgr ctrl.Manager) error { return register(mgr, &bySwitches{}) }

func OneOn(mgr ctrl.Manager) error {
	return register(mgr, &bySwitches{deleted: true}) // want "without .*recorder"
}
