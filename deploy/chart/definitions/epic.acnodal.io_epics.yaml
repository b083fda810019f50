---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: epics.epic.acnodal.io
spec:
  group: epic.acnodal.io
  names:
    kind: EPIC
    listKind: EPICList
    plural: epics
    singular: epic
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.envoy-image
      name: Envoy Image
      type: string
    - jsonPath: .status.conditions[?(@.type=="Accepted")].status
      name: Accepted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: EPIC holds the defaults of all groups. Only the one named epic,
          in the namespace epic, counts.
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
            description: Spec holds the defaults.
            properties:
              base:
                description: 'Base has no effect: it set up the nodes for tunnels.'
                properties:
                  gue-endpoint:
                    description: Endpoint is the pattern for new tunnels.
                    properties:
                      epic-address:
                        description: Address is the IP address of that end.
                        type: string
                      epic-port:
                        default:
                          appProtocol: gue
                          port: 6080
                          protocol: UDP
                        description: Port is the port of that end.
                        properties:
                          appProtocol:
                            description: AppProtocol names the application protocol.
                              Templates can read it.
                            type: string
                          name:
                            description: Name ties a backend to the public port of
                              that name or targetPort.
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
                      tunnel-id:
                        description: TunnelID identifies the tunnel.
                        format: int64
                        type: integer
                    type: object
                  gue-ingress-nics:
                    default:
                    - enp1s0
                    description: IngressNICs are the interfaces on which tunnels arrive.
                    items:
                      type: string
                    type: array
                type: object
              eds-image:
                default: quay.io/epic-gateway/eds-server:latest
                description: 'EDSImage has no effect: Pennant serves endpoints itself.'
                type: string
              envoy-image:
                description: EnvoyImage is the Envoy image of members for which neither
                  they nor their group name one.
                pattern: ^\s*[!-~]*\s*$
                type: string
              service-cidr:
                description: 'ServiceCIDR has no effect: it set the routes of Pods
                  with a Multus interface.'
                type: string
              xds-image:
                description: 'XDSImage has no effect: Pennant is the discovery service.'
                type: string
            required:
            - envoy-image
            type: object
          status:
            description: Status says whether they apply.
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
              current-tunnel-id:
                description: CurrentTunnelID is kept as EPIC left it.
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
        type: object
    served: true
    storage: true
    subresources:
      status: {}
