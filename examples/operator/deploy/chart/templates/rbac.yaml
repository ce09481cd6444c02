apiVersion: v1
kind: ServiceAccount
metadata:
  name: copier
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: copier
rules:
  - apiGroups: [""]
    resources: [configmaps, namespaces, secrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: copier
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: copier}
subjects:
  - {kind: ServiceAccount, name: copier, namespace: {{ .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: copier-election
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: copier-election
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: copier-election}
subjects:
  - {kind: ServiceAccount, name: copier, namespace: {{ .Release.Namespace }}}
