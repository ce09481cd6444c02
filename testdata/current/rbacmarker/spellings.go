package rbacmarker

// Each faulty marker has a sound twin below it.

/* want `ends with a comma` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get,
// +kubebuilder:rbac:groups="",resources=pods,verbs=get;

/* want `has ";" where "," belongs` */ // +kubebuilder:rbac:groups="",resources=pods,verbs={get;list}
// +kubebuilder:rbac:groups="",resources=pods,verbs={get,list}

/* want `refuse the whole role, because it names no group` */ // +kubebuilder:rbac:groups=,resources=limitranges,verbs=get
// +kubebuilder:rbac:groups=core,resources=pods,verbs=get

/* want `it names no resource` */ // +kubebuilder:rbac:groups=apps,verbs=get
// +kubebuilder:rbac:groups=apps,resources=*,verbs=get

/* want `list of verbs is empty` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=
// +kubebuilder:rbac:groups="",resources=pods,verbs=,verbs=get

/* want `urls beside groups` */ // +kubebuilder:rbac:groups="",urls=/metrics,verbs=get
// +kubebuilder:rbac:urls=/metrics;/debug/*,verbs=get;post

/* want `both urls and a namespace` */ // +kubebuilder:rbac:namespace=system,urls=/metrics,verbs=get
// +kubebuilder:rbac:groups="",namespace="{{ .Release.Namespace }}",resources=pods,verbs=get

/* want `a star is no wildcard` */ // +kubebuilder:rbac:groups="",resources=pods/*,verbs=get
// +kubebuilder:rbac:groups="",resources=*/status,verbs=get

/* want `write "pods/log"` */ // +kubebuilder:rbac:groups="",resources=pods/logs,verbs=get
// +kubebuilder:rbac:groups="",resources=pods/log;pods/logs;services/metrics,verbs=get

/* want `write "widgets/finalizers"` */ // +kubebuilder:rbac:groups=example.com,resources=widgets/finalizer,verbs=update
// +kubebuilder:rbac:groups=example.com,resources=widgets/finalizers;widgets/logs,verbs=update

/* want `group "apps/v1", .* write "apps"` */ // +kubebuilder:rbac:groups=apps/v1,resources=deployments,verbs=get
// +kubebuilder:rbac:groups="{{ .Values.Group }}",resources=widgets,verbs=get

/* want `group "v1", .* write ""` */ // +kubebuilder:rbac:groups=v1,resources=pods,verbs=get
// +kubebuilder:rbac:groups="";v1,resources=pods,verbs=get

/* want `write "rbac.authorization.k8s.io"` */ // +kubebuilder:rbac:groups=rbac,resources=roles,verbs=get
// +kubebuilder:rbac:groups=rbac.example.com,resources=roles,verbs=get

/* want `write "networking.k8s.io"` */ // +kubebuilder:rbac:groups=networking,resources=ingresses,verbs=get
// +kubebuilder:rbac:groups=extensions;networking.k8s.io,resources=ingresses,verbs=get

/* want `write "apiextensions.k8s.io"` */ // +kubebuilder:rbac:groups=apiextensions,resources=*,verbs=get
// +kubebuilder:rbac:groups=policy,resources=podsecuritypolicies,verbs=use

/* want `write "tokenreviews"` */ // +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreview,verbs=create;get
// +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreviews,verbs=create

/* want `use double quotes` */ // +kubebuilder:rbac:groups='',resources=pods,verbs=get
// +kubebuilder:rbac:groups="",resources="pods",verbs="get"

/* want `verb as "list //nolint:lll", .* move the comment` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get;list //nolint:lll
// +kubebuilder:rbac:groups="",resources=users,verbs=impersonate:user-info

/* want `resource name as "lock // ours"` */ // +kubebuilder:rbac:groups="",resources=secrets,verbs=get,resourceNames=lock // ours
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get,resourceNames="a=b c"

/* want `put semicolons between values` */ // +kubebuilder:rbac:groups=example.com,resources="cats,dogs",verbs=get
// +kubebuilder:rbac:groups=example.com,resources="cats";"dogs",verbs=get

/* want `verb as "", .* no blank before` */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get ;list
// +kubebuilder:rbac:groups="", resources=pods, verbs=get; list

/* want `the verb "request-token"` */ // +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=request-token
// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=request-serviceaccounts-token-audience
