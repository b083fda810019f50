---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: envoyconfigs.marin3r.3scale.net
spec:
  group: marin3r.3scale.net
  names:
    kind: EnvoyConfig
    listKind: EnvoyConfigList
    plural: envoyconfigs
    shortNames:
    - ec
    singular: envoyconfig
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.nodeID
      name: Node ID
      type: string
    - jsonPath: .status.envoyAPI
      name: Envoy API
      type: string
    - jsonPath: .status.desiredVersion
      name: Desired Version
      type: string
    - jsonPath: .status.publishedVersion
      name: Published Version
      type: string
    - jsonPath: .status.cacheState
      name: Cache State
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: EnvoyConfig is raw configuration for a fleet of Envoys that run
          anywhere.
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
            description: Spec is the configuration.
            properties:
              envoyAPI:
                description: EnvoyAPI is the version of Envoy's API, which is always
                  v3.
                enum:
                - v3
                type: string
              envoyResources:
                description: EnvoyResources lists Envoy resources by type, as text.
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
                description: |-
                  NodeID names an EnvoyConfig's revisions, and is not used in a template. A
                  proxy's certificate decides which configuration it gets.
                type: string
              resources:
                description: Resources lists Envoy resources of any type.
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
                description: |-
                  Serialization names the format of values that are text. JSON is a
                  subset of YAML, so either is read whatever this says.
                enum:
                - json
                - yaml
                type: string
            type: object
            x-kubernetes-validations:
            - fieldPath: .nodeID
              message: is required
              reason: FieldValueRequired
              rule: has(self.nodeID)
          status:
            description: Status is what has become of it.
            properties:
              acceptedRevision:
                description: AcceptedRevision is the latest that every proxy accepted.
                type: string
              address:
                description: Address is the IP address or host name at which clients
                  reach the fleet.
                type: string
              availableReplicas:
                description: AvailableReplicas is the number of available Envoy Pods.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              cacheState:
                description: CacheState is InSync, Rejected, Rollback or RollbackFailed.
                type: string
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
                description: ConnectedProxies is the number of proxies with an xDS
                  stream.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              desiredVersion:
                description: DesiredVersion is the version of the spec.
                type: string
              envoyAPI:
                description: EnvoyAPI is the version of Envoy's API that is served,
                  whether or not the spec names it.
                type: string
              lastGood:
                description: LastGood names the ControllerRevision that the fleet
                  falls back on.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  is about.
                format: int64
                type: integer
              portSummary:
                description: PortSummary is ports on one line, for display.
                type: string
              ports:
                description: Ports are the ports at that address.
                items:
                  description: PortStatus is a port on which a fleet serves.
                  properties:
                    localPort:
                      description: LocalPort is the port on 127.0.0.1 that stands
                        for it under pennant dev.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    port:
                      description: Port is the port that the spec or the template
                        names.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    protocol:
                      description: Protocol is TCP or UDP.
                      type: string
                  required:
                  - port
                  - protocol
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              publishedVersion:
                description: PublishedVersion is the version that is served. It is
                  empty if none is sound.
                type: string
              revisionHistory:
                description: Revisions name the ControllerRevisions of the last 10,
                  oldest first.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              revisions:
                description: ConfigRevisions are the last 10 versions, oldest first.
                items:
                  description: ConfigRevisionRef leads from a version to the object
                    that shows it.
                  properties:
                    ref:
                      description: Ref names the EnvoyConfigRevision.
                      properties:
                        apiVersion:
                          description: API version of the referent.
                          type: string
                        fieldPath:
                          description: |-
                            If referring to a piece of an object instead of an entire object, this string
                            should contain a valid JSON/Go field access statement, such as desiredState.manifest.containers[2].
                            For example, if the object reference is to a container within a pod, this would take on a value like:
                            "spec.containers{name}" (where "name" refers to the name of the container that triggered
                            the event) or if no container name is specified "spec.containers[2]" (container with
                            index 2 in this pod). This syntax is chosen only to have some well-defined way of
                            referencing a part of an object.
                          type: string
                        kind:
                          description: |-
                            Kind of the referent.
                            More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
                          type: string
                        name:
                          description: |-
                            Name of the referent.
                            More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                          type: string
                        namespace:
                          description: |-
                            Namespace of the referent.
                            More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/namespaces/
                          type: string
                        resourceVersion:
                          description: |-
                            Specific resourceVersion to which this reference is made, if any.
                            More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#concurrency-control-and-consistency
                          type: string
                        uid:
                          description: |-
                            UID of the referent.
                            More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#uids
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    version:
                      description: Version is a short hash of the content.
                      type: string
                  required:
                  - ref
                  - version
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              serviceName:
                description: ServiceName is the name of the fleet's Service and Deployment.
                type: string
              snapshotHash:
                description: SnapshotHash is the hash of the snapshot that snapshotVersion
                  names.
                type: string
              snapshotVersion:
                description: SnapshotVersion rises when, and only when, the fleet's
                  snapshot changes.
                format: int64
                type: integer
              taints:
                description: Taints are the configurations that every proxy rejected,
                  oldest first.
                items:
                  description: Taint is a configuration that a fleet avoids.
                  properties:
                    config:
                      description: Config is the hash of the rendered configuration,
                        less endpoints and secrets.
                      type: string
                    message:
                      description: Message is Envoy's reason.
                      type: string
                    retry:
                      description: Retry is a digest of the annotation pennant.dev/retry
                        at the time.
                      type: string
                    revision:
                      description: Revision is what it was rendered from.
                      type: string
                  required:
                  - config
                  - message
                  - revision
                  type: object
                type: array
                x-kubernetes-list-type: atomic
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
