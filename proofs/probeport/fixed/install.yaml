apiVersion: apps/v1
kind: Deployment
metadata: {name: operator}
spec:
  selector:
    matchLabels: {app: operator}
  template:
    metadata:
      labels: {app: operator}
    spec:
      containers:
        - name: operator
          image: operator
          args: ["--health-probe-bind-address=:9440"]
          livenessProbe:
            httpGet: {path: /healthz, port: 9440}
