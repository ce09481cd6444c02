image: example.com/operator:latest

# Where the replicas elect their leader. The chart's Role covers only the release's own namespace.
leaseNamespace: ""
