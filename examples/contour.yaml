# An ingress controller: an Envoy on every node, behind a LoadBalancer Service.
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata:
  name: edge
spec: {}
