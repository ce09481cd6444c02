apiVersion: apps/v1
kind: Deployment
metadata:
  name: copier
spec:
  selector:
    matchLabels: {app: copier}
  template:
    metadata:
      labels: {app: copier}
    spec:
      serviceAccountName: copier
      containers:
        - name: operator
          image: example.com/operator:latest
          args:
            - --lease-namespace=$(POD_NAMESPACE)
            - --edge-kubeconfig=/etc/edge/kubeconfig
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
          volumeMounts:
            - {name: edge, mountPath: /etc/edge}
      volumes:
        - name: edge
          secret: {secretName: edge}
