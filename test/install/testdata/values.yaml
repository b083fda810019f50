image: r.example/pennant:1
imagePullSecrets: ["123"]
envoyImage: r.example/envoy:1
adminNamespaces: [a, b]
replicas: 3
resources: {limits: {memory: 1Gi}}
nodeSelector: {pool: "true"}
tolerations: [{key: control, operator: Exists}]
affinity:
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack}]
priorityClassName: high
podAnnotations: {note: "{{ text }}: #1"}
podLabels: {team: edge}
extraArgs: [--log-level=debug]
externalXDS:
  enabled: true
  nodePort: 30180
  annotations: {pool: public}
  loadBalancerClass: example.com/metal
  loadBalancerSourceRanges: [192.0.2.0/24]
