# The image of Pennant, its relays and its agent. The default is
# ghcr.io/pennant/pennant:<the chart's appVersion>.
image: ""
# The names of Secrets in the release's namespace, for Pennant's own Pods.
imagePullSecrets: []
# The Envoy image of fleets that name none. The default is that of pennant serve.
envoyImage: ""

# The front ends that run, with their CRDs and rights. The default is all.
frontEnds: []
# The namespaces in which a Contour, a Mesh or a ServiceMeshControlPlane is honoured. The default is all.
adminNamespaces: []
# CRDs to leave to another installation, such as tlscertificatedelegations.projectcontour.io.
skipCRDs: []
# Whether the namespace is among the objects. With helm install, use --create-namespace.
includeNamespace: false

replicas: 2
resources:
  requests: {cpu: 100m, memory: 128Mi}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
podAnnotations: {}
podLabels: {}
# Further flags of pennant serve, such as --log-level=debug.
extraArgs: []

# podMonitor and rules need the CRDs of the Prometheus operator.
monitoring:
  podMonitor: false # for the replicas, and for the relays in every namespace
  rules: false # a PrometheusRule with monitoring/alerts.yaml
  dashboard: false # a ConfigMap with monitoring/dashboard.json, for Grafana's sidecar
  labels: {} # for all three, such as the one by which your Prometheus selects them

# A second Service, pennant-external, for Envoys outside the cluster.
externalXDS:
  enabled: false
  type: LoadBalancer # or NodePort
  nodePort: 0 # 0 lets Kubernetes choose
  annotations: {}
  loadBalancerClass: ""
  loadBalancerSourceRanges: []
