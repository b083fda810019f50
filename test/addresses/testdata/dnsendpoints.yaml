# The names and fields of external-dns's kind.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: dnsendpoints.externaldns.k8s.io
  annotations:
    api-approved.kubernetes.io: unapproved, for a test
spec:
  group: externaldns.k8s.io
  names: {kind: DNSEndpoint, plural: dnsendpoints}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              endpoints:
                type: array
                items:
                  type: object
                  properties:
                    dnsName: {type: string}
                    recordType: {type: string}
                    recordTTL: {type: integer, format: int64}
                    setIdentifier: {type: string}
                    targets: {type: array, items: {type: string}}
                    labels: {type: object, additionalProperties: {type: string}}
                    providerSpecific:
                      type: array
                      items: {type: object, properties: {name: {type: string}, value: {type: string}}}
          status:
            type: object
            properties:
              observedGeneration: {type: integer, format: int64}
