# One for each cluster, applied in both. NAME and CLUSTER_ID are to be replaced.
apiVersion: clusterregistry.k8s.cisco.com/v1alpha1
kind: Cluster
metadata:
  name: NAME
spec:
  clusterID: CLUSTER_ID
  authInfo:
    secretRef: {namespace: pennant-system, name: NAME}
