namespace: copier-system
resources:
  - deployment.yaml
  - rbac.yaml
