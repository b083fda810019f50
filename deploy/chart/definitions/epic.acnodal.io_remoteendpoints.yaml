---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: remoteendpoints.epic.acnodal.io
spec:
  group: epic.acnodal.io
  names:
    kind: RemoteEndpoint
    listKind: RemoteEndpointList
    plural: remoteendpoints
    shortNames:
    - rep
    - reps
    singular: remoteendpoint
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.labels.epic\.acnodal\.io/owning-loadbalancer
      name: Load Balancer
      type: string
    - jsonPath: .spec.cluster
      name: Cluster
      type: string
    - jsonPath: .spec.address
      name: Address
      type: string
    - jsonPath: .spec.port.port
      name: Port
      type: integer
    - jsonPath: .spec.port.protocol
      name: Protocol
      type: string
    - jsonPath: .status.conditions[?(@.type=="Accepted")].reason
      name: Fault
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          RemoteEndpoint is one backend of the LoadBalancer that its label
          epic.acnodal.io/owning-loadbalancer names.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: Spec is the backend's address.
            properties:
              address:
                description: Address is the backend's IP address, which Envoy must
                  be able to reach.
                type: string
              cluster:
                description: Cluster is one of the LoadBalancer's upstream-clusters.
                type: string
              node-address:
                description: |-
                  NodeAddress is the far end of one of EPIC's tunnels, which Pennant does
                  not run. Templates can read it.
                type: string
              port:
                description: Port is the backend's port.
                properties:
                  appProtocol:
                    description: AppProtocol names the application protocol. Templates
                      can read it.
                    type: string
                  name:
                    description: Name ties a backend to the public port of that name
                      or targetPort.
                    type: string
                  port:
                    description: Port is the number of the port.
                    format: int32
                    maximum: 65535
                    minimum: 0
                    type: integer
                  protocol:
                    default: TCP
                    description: Protocol is TCP or UDP, in either case.
                    type: string
                required:
                - port
                type: object
            required:
            - address
            - cluster
            - port
            type: object
          status:
            description: |-
              Status is empty unless something is wrong with the backend, so that
              backends can come and go without further writes.
            properties:
              conditions:
                description: |-
                  Conditions say whether the spec is valid (Accepted), whether the proxies
                  run it (Programmed) and whether it serves traffic (Ready).
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              proxy-ifindex:
                description: ProxyInterfaceIndex belongs to EPIC's tunnels. Pennant
                  does not set it.
                format: int64
                type: integer
              tunnel-id:
                description: TunnelID belongs to EPIC's tunnels. Pennant does not
                  set it.
                format: int64
                type: integer
              unsupported:
                description: Unsupported lists the fields of the spec that are set
                  but have no effect.
                items:
                  description: UnsupportedField is a field that Pennant does not honour.
                  properties:
                    field:
                      description: Field is the path of the field.
                      type: string
                    reason:
                      description: Reason says why it has no effect.
                      type: string
                  required:
                  - field
                  - reason
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
