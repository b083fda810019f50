---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: envoyconfigrevisions.marin3r.3scale.net
spec:
  group: marin3r.3scale.net
  names:
    kind: EnvoyConfigRevision
    listKind: EnvoyConfigRevisionList
    plural: envoyconfigrevisions
    shortNames:
    - ecr
    singular: envoyconfigrevision
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.nodeID
      name: Node ID
      type: string
    - jsonPath: .spec.envoyAPI
      name: Envoy API
      type: string
    - jsonPath: .spec.version
      name: Version
      type: string
    - jsonPath: .status.published
      name: Published
      type: boolean
    - jsonPath: .status.lastPublishedAt
      name: Last Published At
      type: string
    - jsonPath: .status.tainted
      name: Tainted
      type: boolean
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          EnvoyConfigRevision shows one of the last versions of an EnvoyConfig. Pennant
          writes it for people to read, and serves nothing from it.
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
            description: Spec is the content of the version.
            properties:
              envoyAPI:
                description: EnvoyAPI is the version of Envoy's API, which is always
                  v3.
                enum:
                - v3
                type: string
              envoyResources:
                description: |-
                  EnvoyResources holds what resources cannot say, such as a certificate
                  that is not named after its Secret.
                properties:
                  clusters:
                    description: Clusters are Clusters.
                    items:
                      description: EnvoyResource is one Envoy resource, as text.
                      properties:
                        name:
                          description: 'Name only labels the entry: the resource''s
                            name is in its value.'
                          type: string
                        value:
                          description: Value is the Envoy v3 message, as YAML or JSON.
                          type: string
                      required:
                      - value
                      type: object
                    type: array
                  endpoints:
                    description: Endpoints are ClusterLoadAssignments.
                    items:
                      description: EnvoyResource is one Envoy resource, as text.
                      properties:
                        name:
                          description: 'Name only labels the entry: the resource''s
                            name is in its value.'
                          type: string
                        value:
                          description: Value is the Envoy v3 message, as YAML or JSON.
                          type: string
                      required:
                      - value
                      type: object
                    type: array
                  extensionConfigs:
                    description: ExtensionConfigs are TypedExtensionConfigs.
                    items:
                      description: EnvoyResource is one Envoy resource, as text.
                      properties:
                        name:
                          description: 'Name only labels the entry: the resource''s
                            name is in its value.'
                          type: string
                        value:
                          description: Value is the Envoy v3 message, as YAML or JSON.
                          type: string
                      required:
                      - value
                      type: object
                    type: array
                  listeners:
                    description: Listeners are Listeners.
                    items:
                      description: EnvoyResource is one Envoy resource, as text.
                      properties:
                        name:
                          description: 'Name only labels the entry: the resource''s
                            name is in its value.'
                          type: string
                        value:
                          description: Value is the Envoy v3 message, as YAML or JSON.
                          type: string
                      required:
                      - value
                      type: object
                    type: array
                  routes:
                    description: Routes are RouteConfigurations.
                    items:
                      description: EnvoyResource is one Envoy resource, as text.
                      properties:
                        name:
                          description: 'Name only labels the entry: the resource''s
                            name is in its value.'
                          type: string
                        value:
                          description: Value is the Envoy v3 message, as YAML or JSON.
                          type: string
                      required:
                      - value
                      type: object
                    type: array
                  runtimes:
                    description: Runtimes are Runtime layers. Proxies load the one
                      named runtime.
                    items:
                      description: EnvoyResource is one Envoy resource, as text.
                      properties:
                        name:
                          description: 'Name only labels the entry: the resource''s
                            name is in its value.'
                          type: string
                        value:
                          description: Value is the Envoy v3 message, as YAML or JSON.
                          type: string
                      required:
                      - value
                      type: object
                    type: array
                  scopedRoutes:
                    description: ScopedRoutes are ScopedRouteConfigurations.
                    items:
                      description: EnvoyResource is one Envoy resource, as text.
                      properties:
                        name:
                          description: 'Name only labels the entry: the resource''s
                            name is in its value.'
                          type: string
                        value:
                          description: Value is the Envoy v3 message, as YAML or JSON.
                          type: string
                      required:
                      - value
                      type: object
                    type: array
                  secrets:
                    description: Secrets are TLS certificates, taken from Secrets.
                    items:
                      description: EnvoySecretResource is a TLS certificate that is
                        taken from a Secret.
                      properties:
                        name:
                          description: Name is the name by which listeners and clusters
                            ask for the certificate.
                          type: string
                        ref:
                          description: Ref names the kubernetes.io/tls Secret, if
                            its name is not the same.
                          properties:
                            name:
                              description: Name is the Secret's name.
                              type: string
                            namespace:
                              description: Namespace, if given, must be that of the
                                object that refers to the Secret.
                              type: string
                          type: object
                      required:
                      - name
                      type: object
                    type: array
                type: object
              nodeID:
                description: NodeID is that of the EnvoyConfig.
                type: string
              resources:
                description: Resources lists the Envoy resources, whichever form the
                  EnvoyConfig has.
                items:
                  description: Resource is one Envoy resource, written out or generated
                    from Kubernetes objects.
                  properties:
                    blueprint:
                      description: |-
                        Blueprint says what generateFromTlsSecret makes: a tlsCertificate (the
                        default) from tls.crt and tls.key, or a validationContext that trusts tls.crt.
                      enum:
                      - tlsCertificate
                      - validationContext
                      type: string
                    generateFromEndpointSlices:
                      description: |-
                        GenerateFromEndpointSlices makes an endpoint resource from
                        EndpointSlices in the same namespace.
                      properties:
                        clusterName:
                          description: ClusterName is the name of the endpoint resource.
                          type: string
                        selector:
                          description: Selector matches the labels of the EndpointSlices.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
                                    type: string
                                  operator:
                                    description: |-
                                      operator represents a key's relationship to a set of values.
                                      Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: |-
                                      values is an array of string values. If the operator is In or NotIn,
                                      the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                      the values array must be empty. This array is replaced during a strategic
                                      merge patch.
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: |-
                                matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                map is equivalent to an element of matchExpressions, whose key field is "key", the
                                operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                        targetPort:
                          description: TargetPort is the name of the port.
                          type: string
                      required:
                      - clusterName
                      - selector
                      - targetPort
                      type: object
                    generateFromOpaqueSecret:
                      description: |-
                        GenerateFromOpaqueSecret makes a generic secret from one key of an
                        Opaque Secret in the same namespace.
                      properties:
                        alias:
                          description: Alias is the name of the Envoy secret.
                          type: string
                        key:
                          description: Key is the key in the Secret's data.
                          type: string
                        name:
                          description: Name is the Secret's name.
                          type: string
                      required:
                      - alias
                      - key
                      - name
                      type: object
                    generateFromTlsSecret:
                      description: |-
                        GenerateFromTLSSecret names a kubernetes.io/tls Secret in the same
                        namespace. The Envoy secret has the same name.
                      type: string
                    type:
                      description: Type is the resource's type.
                      enum:
                      - listener
                      - route
                      - scopedRoute
                      - cluster
                      - endpoint
                      - secret
                      - runtime
                      - extensionConfig
                      type: string
                    value:
                      description: |-
                        Value is the Envoy v3 message, as an object or as YAML or JSON text. A
                        secret has none.
                      x-kubernetes-preserve-unknown-fields: true
                  required:
                  - type
                  type: object
                type: array
              serialization:
                description: Serialization is set only in revisions that marin3r made.
                enum:
                - json
                - b64json
                - yaml
                type: string
              version:
                description: Version is a short hash of the content.
                type: string
            required:
            - nodeID
            - version
            type: object
          status:
            description: Status is what has become of it.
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
              lastPublishedAt:
                description: LastPublishedAt is when it last became the published
                  one.
                format: date-time
                type: string
              providesVersions:
                description: ProvidesVersions has a hash of the resources of each
                  type that are written out.
                properties:
                  clusters:
                    description: Clusters is the hash of the clusters.
                    type: string
                  endpoints:
                    description: Endpoints leaves out those that come from EndpointSlices.
                    type: string
                  extensionConfigs:
                    description: ExtensionConfigs is the hash of the extension configurations.
                    type: string
                  listeners:
                    description: Listeners is the hash of the listeners.
                    type: string
                  routes:
                    description: Routes is the hash of the route tables.
                    type: string
                  runtimes:
                    description: Runtimes is the hash of the runtime layers.
                    type: string
                  scopedRoutes:
                    description: ScopedRoutes is the hash of the scopes.
                    type: string
                  secrets:
                    description: Secrets is set only in revisions that marin3r made.
                    type: string
                type: object
              published:
                description: Published says that the fleet is sent this revision.
                type: boolean
              tainted:
                description: Tainted says that it does not decode, or that every proxy
                  rejected it.
                type: boolean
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
