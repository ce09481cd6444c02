package install

import (
	"slices"

	"github.com/kubevet/kubevet/internal/manifest"
)

// A file that a release makes anew may be stale in the checkout, and harm nobody. Nothing in the files shows that, so the user says it.

func (r *Renderer) isRebuilt(file string) bool { return r.Rebuilt != nil && r.Rebuilt(file) }

// leaveOutRebuilt takes what such files say out of an install, unless the user has named them as the install. The bindings stay,
// so that an account whose role is left out is unchecked, and is not taken to have only its other roles.
func (r *Renderer) leaveOutRebuilt(in *Install) {
	if r.isRebuilt(in.Path) {
		return
	}
	in.objects = slices.DeleteFunc(in.objects, func(o *manifest.Object) bool { return o.RoleRef.Name == "" && r.isRebuilt(o.File) })
	in.crds.faults = slices.DeleteFunc(in.crds.faults, func(f *Failure) bool { return r.isRebuilt(f.File) })
	for _, d := range in.crds.all() {
		in.hasRebuiltCRDs = in.hasRebuiltCRDs || r.isRebuilt(d.File)
	}
	in.isRebuilt = r.isRebuilt
}
