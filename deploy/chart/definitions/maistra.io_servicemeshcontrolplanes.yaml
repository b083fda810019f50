---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: servicemeshcontrolplanes.maistra.io
spec:
  group: maistra.io
  names:
    categories:
    - maistra-io
    kind: ServiceMeshControlPlane
    listKind: ServiceMeshControlPlaneList
    plural: servicemeshcontrolplanes
    shortNames:
    - smcp
    singular: servicemeshcontrolplane
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.annotations.readyComponentCount
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Reconciled")].reason
      name: Status
      type: string
    - jsonPath: .status.lastAppliedConfiguration.template
      name: Template
      type: string
    - jsonPath: .status.lastAppliedConfiguration.version
      name: Version
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.lastAppliedConfiguration.istio.global.hub
      name: Image HUB
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: 'ServiceMeshControlPlane is a tenant of Pennant: some namespaces,
          and the settings of their proxies.'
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
            default: {}
            description: Spec has the settings, which are laid over those of its profiles.
            properties:
              istio:
                description: Istio has values in the form of Istio's Helm charts,
                  such as global.mtls.enabled.
                nullable: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              networkType:
                description: |-
                  NetworkType isolates the members with NetworkPolicies if it is networkpolicy. The value
                  multitenant is refused.
                enum:
                - subnet
                - multitenant
                - networkpolicy
                type: string
              profiles:
                description: |-
                  Profiles name sets of defaults, of which the later ones win. With none, and no template, the
                  profile is default.
                items:
                  maxLength: 253
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              template:
                description: Template names one profile. It is read only when profiles
                  is empty.
                maxLength: 253
                type: string
              threeScale:
                description: ThreeScale is merged and shown in status. It is refused
                  if it is enabled.
                nullable: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              version:
                default: v1.1
                description: Version names the dialect of the values. Only v1.1 is
                  known.
                type: string
            type: object
          status:
            description: Status says what is in effect.
            properties:
              annotations:
                additionalProperties:
                  type: string
                description: Annotations has readyComponentCount, as READY/TOTAL,
                  and alwaysReadyComponents.
                type: object
              components:
                description: Components are pilot, security, sidecarInjectorWebhook
                  and, if one is enabled, gateways.
                items:
                  description: ComponentStatus is the state of one part of a control
                    plane.
                  properties:
                    children:
                      description: Children is never set.
                      items:
                        description: ChildStatus is the state of an object of a component.
                        properties:
                          conditions:
                            description: Conditions are its own.
                            items:
                              description: Condition contains details for one aspect
                                of the current state of this API Resource.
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
                                  description: status of the condition, one of True,
                                    False, Unknown.
                                  enum:
                                  - "True"
                                  - "False"
                                  - Unknown
                                  type: string
                                type:
                                  description: type of condition in CamelCase or in
                                    foo.example.com/CamelCase.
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
                            x-kubernetes-list-type: atomic
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    conditions:
                      description: Conditions has Ready.
                      items:
                        description: Condition contains details for one aspect of
                          the current state of this API Resource.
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
                            description: status of the condition, one of True, False,
                              Unknown.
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
                      x-kubernetes-list-type: atomic
                    resource:
                      description: Resource is its name.
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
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
              connectedProxies:
                description: ConnectedProxies is the number of xDS streams of sidecars
                  and gRPC clients.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              lastAppliedConfiguration:
                description: |-
                  LastAppliedConfiguration is that generation's spec with its profiles merged in. It stays in
                  effect while a later one is refused.
                properties:
                  istio:
                    description: Istio has values in the form of Istio's Helm charts,
                      such as global.mtls.enabled.
                    nullable: true
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  networkType:
                    description: |-
                      NetworkType isolates the members with NetworkPolicies if it is networkpolicy. The value
                      multitenant is refused.
                    enum:
                    - subnet
                    - multitenant
                    - networkpolicy
                    type: string
                  profiles:
                    description: |-
                      Profiles name sets of defaults, of which the later ones win. With none, and no template, the
                      profile is default.
                    items:
                      maxLength: 253
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  template:
                    description: Template names one profile. It is read only when
                      profiles is empty.
                    maxLength: 253
                    type: string
                  threeScale:
                    description: ThreeScale is merged and shown in status. It is refused
                      if it is enabled.
                    nullable: true
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  version:
                    default: v1.1
                    description: Version names the dialect of the values. Only v1.1
                      is known.
                    type: string
                type: object
              mesh:
                description: Mesh names the Mesh, in this namespace, that issues the
                  identities.
                type: string
              observedGeneration:
                description: ObservedGeneration is the last generation that has been
                  applied.
                format: int64
                type: integer
              reconciledVersion:
                description: ReconciledVersion is Pennant's version and that generation,
                  with a hyphen between them.
                type: string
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
