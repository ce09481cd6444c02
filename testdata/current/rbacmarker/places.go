package rbacmarker

const (
	/* want `in the doc comment of a declaration` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get
	First = 1

	/* want `inside a declaration` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get

	Second = 2
) // +kubebuilder:rbac:groups="",resources=pods,verbs=get

var Limit = 1 /* want `at the end of a declaration's line` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get

var Sizes = []int{
	/* want `inside a declaration` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get
	1,
}

// Neighbours with different causes are two findings.
type Options struct {
	Name string /* want `at the end of a declaration's line` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get
	/* want `inside a declaration` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get
}

type (
	/* want `inside a declaration` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get

	// +kubebuilder:rbac:groups="",resources=pods,verbs=get

	// Only the nearest loose comment above a type reaches the package.
	Count int
)

func Trailed() {} // +kubebuilder:rbac:groups="",resources=pods,verbs=get
