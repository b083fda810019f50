---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: loadbalancers.epic.acnodal.io
spec:
  group: epic.acnodal.io
  names:
    kind: LoadBalancer
    listKind: LoadBalancerList
    plural: loadbalancers
    shortNames:
    - lb
    - lbs
    singular: loadbalancer
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.address
      name: Public Address
      type: string
    - jsonPath: .status.portSummary
      name: Ports
      type: string
    - jsonPath: .metadata.labels.epic\.acnodal\.io/owning-lbservicegroup
      name: Service Group
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.labels.epic\.acnodal\.io/owning-serviceprefix
      name: Service Prefix
      priority: 1
      type: string
    - jsonPath: .status.connectedProxies
      name: Proxies
      priority: 1
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          LoadBalancer is a fleet of Envoys that forwards its public ports to Services
          and RemoteEndpoints. The label epic.acnodal.io/owning-lbservicegroup names
          the LBServiceGroup whose settings it follows.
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
            description: Spec names the ports and the backends.
            properties:
              display-name:
                description: DisplayName is the name that users know, .PureLBServiceName
                  in templates.
                type: string
              endpoints:
                description: |-
                  Endpoints are DNS records for external-dns, in place of the one that the
                  group's endpoint-template gives. They are not backends.
                items:
                  description: DNSEndpoint is a DNS record, in the shape that external-dns
                    reads.
                  properties:
                    dnsName:
                      description: DNSName is the record's name.
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are stored with the record.
                      type: object
                    providerSpecific:
                      description: ProviderSpecific are settings of the DNS provider.
                      items:
                        description: ProviderSetting is a setting of a DNS provider.
                        properties:
                          name:
                            description: Name is the setting's name.
                            type: string
                          value:
                            description: Value is the setting's value.
                            type: string
                        type: object
                      type: array
                    recordTTL:
                      description: RecordTTL is the record's time to live, in seconds.
                      format: int64
                      type: integer
                    recordType:
                      description: RecordType is the record's type, such as A or AAAA.
                      type: string
                    setIdentifier:
                      description: SetIdentifier tells apart records of one name and
                        type.
                      type: string
                    targets:
                      description: Targets are the record's values.
                      items:
                        type: string
                      type: array
                  type: object
                type: array
              envoy-replica-count:
                description: |-
                  EnvoyReplicaCount is the number of Envoy Pods. When it is absent or
                  below 1, the group's applies.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              envoy-template:
                description: |-
                  EnvoyTemplate is this member's own Envoy configuration, in place of the
                  group's. Its clusters, listeners and endpoints are Go templates.
                properties:
                  envoyAPI:
                    description: EnvoyAPI is the version of Envoy's API, which is
                      always v3.
                    enum:
                    - v3
                    type: string
                  envoyResources:
                    description: EnvoyResources lists Envoy resources by type, as
                      text.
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
                              description: Value is the Envoy v3 message, as YAML
                                or JSON.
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
                              description: Value is the Envoy v3 message, as YAML
                                or JSON.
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
                              description: Value is the Envoy v3 message, as YAML
                                or JSON.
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
                              description: Value is the Envoy v3 message, as YAML
                                or JSON.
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
                              description: Value is the Envoy v3 message, as YAML
                                or JSON.
                              type: string
                          required:
                          - value
                          type: object
                        type: array
                      runtimes:
                        description: Runtimes are Runtime layers. Proxies load the
                          one named runtime.
                        items:
                          description: EnvoyResource is one Envoy resource, as text.
                          properties:
                            name:
                              description: 'Name only labels the entry: the resource''s
                                name is in its value.'
                              type: string
                            value:
                              description: Value is the Envoy v3 message, as YAML
                                or JSON.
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
                              description: Value is the Envoy v3 message, as YAML
                                or JSON.
                              type: string
                          required:
                          - value
                          type: object
                        type: array
                      secrets:
                        description: Secrets are TLS certificates, taken from Secrets.
                        items:
                          description: EnvoySecretResource is a TLS certificate that
                            is taken from a Secret.
                          properties:
                            name:
                              description: Name is the name by which listeners and
                                clusters ask for the certificate.
                              type: string
                            ref:
                              description: Ref names the kubernetes.io/tls Secret,
                                if its name is not the same.
                              properties:
                                name:
                                  description: Name is the Secret's name.
                                  type: string
                                namespace:
                                  description: Namespace, if given, must be that of
                                    the object that refers to the Secret.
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
                      description: Resource is one Envoy resource, written out or
                        generated from Kubernetes objects.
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
                              description: ClusterName is the name of the endpoint
                                resource.
                              type: string
                            selector:
                              description: Selector matches the labels of the EndpointSlices.
                              properties:
                                matchExpressions:
                                  description: matchExpressions is a list of label
                                    selector requirements. The requirements are ANDed.
                                  items:
                                    description: |-
                                      A label selector requirement is a selector that contains values, a key, and an operator that
                                      relates the key and values.
                                    properties:
                                      key:
                                        description: key is the label key that the
                                          selector applies to.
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
              gue-tunnel-endpoints:
                additionalProperties:
                  description: Tunnels are the tunnels to one client node.
                  properties:
                    epic-endpoints:
                      additionalProperties:
                        description: Tunnel is EPIC's end of a GUE tunnel.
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
                                description: Name ties a backend to the public port
                                  of that name or targetPort.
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
                      description: EPICEndpoints maps the addresses of EPIC's nodes
                        to their tunnels.
                      type: object
                  type: object
                description: GUETunnelEndpoints maps client nodes to EPIC's tunnels,
                  which Pennant does not run.
                type: object
              proxies:
                description: |-
                  Proxies describes the Envoy Pods and the Service. A field that is not
                  set follows the group's.
                properties:
                  affinity:
                    description: Affinity is the Pods' node, Pod and anti-affinity.
                    properties:
                      nodeAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                preference:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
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
                                    matchFields:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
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
                                  type: object
                                  x-kubernetes-map-type: atomic
                                weight:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              required:
                              - preference
                              - weight
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            properties:
                              nodeSelectorTerms:
                                items:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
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
                                    matchFields:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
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
                                  type: object
                                  x-kubernetes-map-type: atomic
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - nodeSelectorTerms
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      podAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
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
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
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
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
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
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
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
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                topologyKey:
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      podAntiAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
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
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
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
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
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
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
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
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                topologyKey:
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                    type: object
                  drain:
                    description: Drain times the stopping of a Pod.
                    properties:
                      delaySeconds:
                        description: |-
                          DelaySeconds is the time that balancers outside the Pod get to stop
                          sending it connections. The default is 10.
                        format: int32
                        maximum: 3600
                        minimum: 0
                        type: integer
                      timeoutSeconds:
                        description: |-
                          TimeoutSeconds is the longest wait for open connections after the
                          delay. The default is 300.
                        format: int32
                        maximum: 86400
                        minimum: 0
                        type: integer
                    type: object
                  image:
                    description: Image is a stock Envoy image. The default is Pennant's
                      --envoy-image.
                    maxLength: 512
                    type: string
                  imagePullSecrets:
                    description: ImagePullSecrets name the Secrets with which the
                      images are pulled.
                    items:
                      description: |-
                        LocalObjectReference contains enough information to let you locate the
                        referenced object inside the same namespace.
                      properties:
                        name:
                          default: ""
                          description: |-
                            Name of the referent.
                            This field is effectively required, but due to backwards compatibility is
                            allowed to be empty. Instances of this type with an empty value here are
                            almost certainly wrong.
                            More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    maxItems: 16
                    type: array
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector restricts the Pods to nodes that have
                      these labels.
                    type: object
                  priorityClassName:
                    description: PriorityClassName is the Pods' priority class.
                    maxLength: 253
                    type: string
                  proxyProtocol:
                    description: ProxyProtocol passes the client's address along TCP
                      connections.
                    properties:
                      fromClients:
                        description: |-
                          FromClients requires a PROXY header, of either version, on every
                          connection. Set it only behind a balancer that sends one: whoever
                          connects can claim any address.
                        type: boolean
                      toBackends:
                        description: |-
                          ToBackends is the version of the PROXY header that backends are sent.
                          The default is None.
                        enum:
                        - None
                        - V1
                        - V2
                        type: string
                    type: object
                  resources:
                    description: |-
                      Resources are those of the Envoy container. The default requests 100m
                      of CPU and 128Mi of memory. A memory limit also caps Envoy's heap.
                    properties:
                      limits:
                        description: Limits are the amounts that the container may
                          not exceed.
                        properties:
                          cpu:
                            allOf:
                            - pattern: ^[+-]?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                            - pattern: ^[0-9]{1,9}(\.[0-9]{1,3})?m?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: CPU is a number of cores, such as 2 or 500m.
                            x-kubernetes-int-or-string: true
                          ephemeral-storage:
                            allOf:
                            - pattern: ^[+-]?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                            - pattern: ^[0-9]{1,15}(\.[0-9]{1,3})?([KMGT]i|[kMGT])?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: EphemeralStorage is a number of bytes of
                              local disk, such as 1Gi.
                            x-kubernetes-int-or-string: true
                          memory:
                            allOf:
                            - pattern: ^[+-]?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                            - pattern: ^[0-9]{1,15}(\.[0-9]{1,3})?([KMGT]i|[kMGT])?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Memory is a number of bytes, such as 256Mi.
                            x-kubernetes-int-or-string: true
                        type: object
                      requests:
                        description: Requests are the amounts that the scheduler reserves.
                        properties:
                          cpu:
                            allOf:
                            - pattern: ^[+-]?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                            - pattern: ^[0-9]{1,9}(\.[0-9]{1,3})?m?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: CPU is a number of cores, such as 2 or 500m.
                            x-kubernetes-int-or-string: true
                          ephemeral-storage:
                            allOf:
                            - pattern: ^[+-]?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                            - pattern: ^[0-9]{1,15}(\.[0-9]{1,3})?([KMGT]i|[kMGT])?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: EphemeralStorage is a number of bytes of
                              local disk, such as 1Gi.
                            x-kubernetes-int-or-string: true
                          memory:
                            allOf:
                            - pattern: ^[+-]?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                            - pattern: ^[0-9]{1,15}(\.[0-9]{1,3})?([KMGT]i|[kMGT])?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Memory is a number of bytes, such as 256Mi.
                            x-kubernetes-int-or-string: true
                        type: object
                    type: object
                  service:
                    description: Service describes the Service in front of the Pods.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations are put on the Service, beside any
                          that others add.
                        type: object
                      externalTrafficPolicy:
                        description: |-
                          ExternalTrafficPolicy is Local, the default, which keeps the client's
                          address, or Cluster. A ClusterIP Service has none.
                        enum:
                        - Local
                        - Cluster
                        type: string
                      ipFamilyPolicy:
                        description: IPFamilyPolicy asks for one address family or
                          for both.
                        enum:
                        - SingleStack
                        - PreferDualStack
                        - RequireDualStack
                        type: string
                      loadBalancerClass:
                        description: |-
                          LoadBalancerClass chooses what implements a LoadBalancer Service.
                          Kubernetes does not let it change on a Service that exists.
                        maxLength: 317
                        type: string
                      loadBalancerSourceRanges:
                        description: |-
                          LoadBalancerSourceRanges are the CIDRs of the clients that a
                          LoadBalancer Service admits. The default is all.
                        items:
                          maxLength: 64
                          type: string
                        maxItems: 256
                        type: array
                      type:
                        description: Type is the Service's type. The default is LoadBalancer.
                        enum:
                        - LoadBalancer
                        - NodePort
                        - ClusterIP
                        type: string
                    type: object
                  tolerations:
                    description: Tolerations let the Pods run on tainted nodes.
                    items:
                      description: |-
                        The pod this Toleration is attached to tolerates any taint that matches
                        the triple <key,value,effect> using the matching operator <operator>.
                      properties:
                        effect:
                          description: |-
                            Effect indicates the taint effect to match. Empty means match all taint effects.
                            When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                          type: string
                        key:
                          description: |-
                            Key is the taint key that the toleration applies to. Empty means match all taint keys.
                            If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                          type: string
                        operator:
                          description: |-
                            Operator represents a key's relationship to the value.
                            Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                            Exists is equivalent to wildcard for value, so that a pod can
                            tolerate all taints of a particular category.
                            Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                          type: string
                        tolerationSeconds:
                          description: |-
                            TolerationSeconds represents the period of time the toleration (which must be
                            of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                            it is not set, which means tolerate the taint forever (do not evict). Zero and
                            negative values will be treated as 0 (evict immediately) by the system.
                          format: int64
                          type: integer
                        value:
                          description: |-
                            Value is the taint value the toleration matches to.
                            If the operator is Exists, the value should be empty, otherwise just a regular string.
                          type: string
                      type: object
                    type: array
                  topologySpreadConstraints:
                    description: |-
                      TopologySpreadConstraints replace the default, which prefers to spread
                      the Pods over nodes and zones. One with no labelSelector counts the
                      Pods of this fleet.
                    items:
                      description: TopologySpreadConstraint specifies how to spread
                        matching pods among the given topology.
                      properties:
                        labelSelector:
                          description: |-
                            LabelSelector is used to find matching pods.
                            Pods that match this label selector are counted to determine the number of pods
                            in their corresponding topology domain.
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
                        matchLabelKeys:
                          description: |-
                            MatchLabelKeys is a set of pod label keys to select the pods over which
                            spreading will be calculated. The keys are used to lookup values from the
                            incoming pod labels, those key-value labels are ANDed with labelSelector
                            to select the group of existing pods over which spreading will be calculated
                            for the incoming pod. The same key is forbidden to exist in both MatchLabelKeys and LabelSelector.
                            MatchLabelKeys cannot be set when LabelSelector isn't set.
                            Keys that don't exist in the incoming pod labels will
                            be ignored. A null or empty list means only match against labelSelector.

                            This is a beta field and requires the MatchLabelKeysInPodTopologySpread feature gate to be enabled (enabled by default).
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        maxSkew:
                          description: |-
                            MaxSkew describes the degree to which pods may be unevenly distributed.
                            When `whenUnsatisfiable=DoNotSchedule`, it is the maximum permitted difference
                            between the number of matching pods in the target topology and the global minimum.
                            The global minimum is the minimum number of matching pods in an eligible domain
                            or zero if the number of eligible domains is less than MinDomains.
                            For example, in a 3-zone cluster, MaxSkew is set to 1, and pods with the same
                            labelSelector spread as 2/2/1:
                            In this case, the global minimum is 1.
                            | zone1 | zone2 | zone3 |
                            |  P P  |  P P  |   P   |
                            - if MaxSkew is 1, incoming pod can only be scheduled to zone3 to become 2/2/2;
                            scheduling it onto zone1(zone2) would make the ActualSkew(3-1) on zone1(zone2)
                            violate MaxSkew(1).
                            - if MaxSkew is 2, incoming pod can be scheduled onto any zone.
                            When `whenUnsatisfiable=ScheduleAnyway`, it is used to give higher precedence
                            to topologies that satisfy it.
                            It's a required field. Default value is 1 and 0 is not allowed.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        minDomains:
                          description: |-
                            MinDomains indicates a minimum number of eligible domains.
                            When the number of eligible domains with matching topology keys is less than minDomains,
                            Pod Topology Spread treats "global minimum" as 0, and then the calculation of Skew is performed.
                            And when the number of eligible domains with matching topology keys equals or greater than minDomains,
                            this value has no effect on scheduling.
                            As a result, when the number of eligible domains is less than minDomains,
                            scheduler won't schedule more than maxSkew Pods to those domains.
                            If value is nil, the constraint behaves as if MinDomains is equal to 1.
                            Valid values are integers greater than 0.
                            When value is not nil, WhenUnsatisfiable must be DoNotSchedule.

                            For example, in a 3-zone cluster, MaxSkew is set to 2, MinDomains is set to 5 and pods with the same
                            labelSelector spread as 2/2/2:
                            | zone1 | zone2 | zone3 |
                            |  P P  |  P P  |  P P  |
                            The number of domains is less than 5(MinDomains), so "global minimum" is treated as 0.
                            In this situation, new pod with the same labelSelector cannot be scheduled,
                            because computed skew will be 3(3 - 0) if new Pod is scheduled to any of the three zones,
                            it will violate MaxSkew.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        nodeAffinityPolicy:
                          description: |-
                            NodeAffinityPolicy indicates how we will treat Pod's nodeAffinity/nodeSelector
                            when calculating pod topology spread skew. Options are:
                            - Honor: only nodes matching nodeAffinity/nodeSelector are included in the calculations.
                            - Ignore: nodeAffinity/nodeSelector are ignored. All nodes are included in the calculations.

                            If this value is nil, the behavior is equivalent to the Honor policy.
                          type: string
                        nodeTaintsPolicy:
                          description: |-
                            NodeTaintsPolicy indicates how we will treat node taints when calculating
                            pod topology spread skew. Options are:
                            - Honor: nodes without taints, along with tainted nodes for which the incoming pod
                            has a toleration, are included.
                            - Ignore: node taints are ignored. All nodes are included.

                            If this value is nil, the behavior is equivalent to the Ignore policy.
                          type: string
                        topologyKey:
                          description: |-
                            TopologyKey is the key of node labels. Nodes that have a label with this key
                            and identical values are considered to be in the same topology.
                            We consider each <key, value> as a "bucket", and try to put balanced number
                            of pods into each bucket.
                            We define a domain as a particular instance of a topology.
                            Also, we define an eligible domain as a domain whose nodes meet the requirements of
                            nodeAffinityPolicy and nodeTaintsPolicy.
                            e.g. If TopologyKey is "kubernetes.io/hostname", each Node is a domain of that topology.
                            And, if TopologyKey is "topology.kubernetes.io/zone", each zone is a domain of that topology.
                            It's a required field.
                          type: string
                        whenUnsatisfiable:
                          description: |-
                            WhenUnsatisfiable indicates how to deal with a pod if it doesn't satisfy
                            the spread constraint.
                            - DoNotSchedule (default) tells the scheduler not to schedule it.
                            - ScheduleAnyway tells the scheduler to schedule the pod in any location,
                              but giving higher precedence to topologies that would help reduce the
                              skew.
                            A constraint is considered "Unsatisfiable" for an incoming pod
                            if and only if every possible node assignment for that pod would violate
                            "MaxSkew" on some topology.
                            For example, in a 3-zone cluster, MaxSkew is set to 1, and pods with the same
                            labelSelector spread as 3/1/1:
                            | zone1 | zone2 | zone3 |
                            | P P P |   P   |   P   |
                            If WhenUnsatisfiable is set to DoNotSchedule, incoming pod can only be scheduled
                            to zone2(zone3) to become 3/2/1(3/1/2) as ActualSkew(2-1) on zone2(zone3) satisfies
                            MaxSkew(1). In other words, the cluster can still be imbalanced, but scheduler
                            won't make it *more* imbalanced.
                            It's a required field.
                          type: string
                      required:
                      - maxSkew
                      - topologyKey
                      - whenUnsatisfiable
                      type: object
                    type: array
                  workers:
                    description: |-
                      Workers is the number of Envoy's worker threads. The default is the CPU
                      limit rounded up, or 2 without one.
                    format: int32
                    maximum: 256
                    minimum: 1
                    type: integer
                type: object
              proxy-if-info:
                additionalProperties:
                  description: ProxyInterface is the network interface of an Envoy
                    Pod on one of EPIC's nodes.
                  properties:
                    epic-node-address:
                      description: NodeAddress is the node's IP address.
                      type: string
                    epic-port:
                      description: Port is the port of the node's tunnels.
                      properties:
                        appProtocol:
                          description: AppProtocol names the application protocol.
                            Templates can read it.
                          type: string
                        name:
                          description: Name ties a backend to the public port of that
                            name or targetPort.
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
                    index:
                      description: Index is the interface's index.
                      format: int64
                      type: integer
                    name:
                      description: Name is the interface's name.
                      type: string
                  type: object
                description: ProxyInterfaces maps Pods to their interfaces for EPIC's
                  tunnels, which Pennant does not run.
                type: object
              public-address:
                description: |-
                  PublicAddress is the IP address to ask for on the Service. The default
                  comes from the group's ServicePrefix, or without one is whichever the
                  cluster's load balancer implementation assigns.
                type: string
              public-ports:
                description: PublicPorts are the ports on which the load balancer
                  listens.
                items:
                  description: PublicPort is a port on which a load balancer listens.
                  properties:
                    appProtocol:
                      description: AppProtocol is passed on to the Service.
                      type: string
                    name:
                      description: Name names the port, on the Service too.
                      type: string
                    nodePort:
                      description: NodePort is the node port to ask for on a NodePort
                        or LoadBalancer Service.
                      format: int32
                      maximum: 65535
                      minimum: 0
                      type: integer
                    port:
                      description: Port is the number of the port.
                      format: int32
                      maximum: 65535
                      minimum: 1
                      type: integer
                    protocol:
                      default: TCP
                      description: Protocol is TCP or UDP, in either case.
                      type: string
                    targetPort:
                      anyOf:
                      - type: integer
                      - type: string
                      description: |-
                        TargetPort is the name or number of the port of each upstream Service.
                        When it is absent or 0, that is the port with the same number, or else
                        the Service's only port of this protocol.
                      x-kubernetes-int-or-string: true
                      x-kubernetes-validations:
                      - message: must be a name or a port number
                        rule: type(self) in [string] || (self >= 0 && self <= 65535)
                  required:
                  - port
                  type: object
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              true-ingress:
                default: true
                description: 'TrueIngress has no effect: backends are always dialled
                  directly.'
                type: boolean
              tunnel-key:
                description: TunnelKey authenticates EPIC's tunnels, which Pennant
                  does not run.
                type: string
              upstream-clusters:
                description: |-
                  UpstreamClusters name the sets of RemoteEndpoints that are backends.
                  More than one needs can-be-shared on the group.
                items:
                  minLength: 1
                  type: string
                maxItems: 100
                type: array
                x-kubernetes-list-type: atomic
              upstream-services:
                description: |-
                  UpstreamServices name Services in this namespace whose ready endpoints
                  are backends. Each public port goes to the Service port that its
                  targetPort names.
                items:
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: set
            type: object
          status:
            description: Status says where the load balancer is reached and what its
              proxies run.
            properties:
              accepted:
                description: |-
                  Accepted is what proxies last accepted. It is absent unless more than
                  its revision sets it apart from lastGood.
                properties:
                  can-be-shared:
                    description: CanBeShared says that a GWProxy admitted routes of
                      any client cluster.
                    type: boolean
                  display-name:
                    description: DisplayName is the name that users know, .PureLBServiceName
                      in templates.
                    type: string
                  ipv6:
                    description: IPv6 says that the listeners accepted IPv6 connections.
                    type: boolean
                  listeners:
                    description: Listeners are those of a GWProxy.
                    items:
                      description: Listener is a port and a host name to which routes
                        attach.
                      properties:
                        allowedRoutes:
                          description: AllowedRoutes is for the client cluster to
                            enforce.
                          properties:
                            kinds:
                              description: Kinds are what they may be.
                              items:
                                description: RouteKind is a kind of route.
                                properties:
                                  group:
                                    description: Group is its API group.
                                    type: string
                                  kind:
                                    description: Kind is its name.
                                    type: string
                                required:
                                - kind
                                type: object
                              maxItems: 8
                              type: array
                            namespaces:
                              description: Namespaces are where they may come from.
                              properties:
                                from:
                                  description: From says how they are selected.
                                  enum:
                                  - All
                                  - Selector
                                  - Same
                                  type: string
                                selector:
                                  description: Selector matches their labels.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                              type: object
                          type: object
                        hostname:
                          description: Hostname confines HTTP routes to one name,
                            or to those under a wildcard.
                          maxLength: 253
                          type: string
                        name:
                          description: Name is the sectionName by which routes select
                            the listener.
                          maxLength: 253
                          minLength: 1
                          type: string
                        port:
                          description: Port is the number of the port.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        protocol:
                          description: Protocol is HTTP, HTTPS, TLS, TCP or UDP.
                          maxLength: 255
                          type: string
                        tls:
                          description: TLS has the certificate of an HTTPS listener.
                            A template gives its own.
                          properties:
                            certificateRefs:
                              description: CertificateRefs name Secrets in the proxy's
                                namespace.
                              items:
                                description: ObjectRef names an object.
                                properties:
                                  group:
                                    description: Group is the object's API group.
                                    type: string
                                  kind:
                                    description: Kind is the object's kind.
                                    type: string
                                  name:
                                    description: Name is the object's name.
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                  namespace:
                                    description: Namespace is the object's namespace.
                                    type: string
                                required:
                                - name
                                type: object
                              maxItems: 64
                              type: array
                            mode:
                              default: Terminate
                              description: Mode says whether Envoy decrypts.
                              enum:
                              - Terminate
                              - Passthrough
                              type: string
                            options:
                              additionalProperties:
                                type: string
                              description: Options are settings of other implementations.
                              type: object
                          type: object
                      required:
                      - name
                      - port
                      - protocol
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  proxyProtocol:
                    description: ProxyProtocol is the PROXY protocol setting that
                      was in force.
                    properties:
                      fromClients:
                        description: |-
                          FromClients requires a PROXY header, of either version, on every
                          connection. Set it only behind a balancer that sends one: whoever
                          connects can claim any address.
                        type: boolean
                      toBackends:
                        description: |-
                          ToBackends is the version of the PROXY header that backends are sent.
                          The default is None.
                        enum:
                        - None
                        - V1
                        - V2
                        type: string
                    type: object
                  public-ports:
                    description: PublicPorts are the ports on which the load balancer
                      listens.
                    items:
                      description: PublicPort is a port on which a load balancer listens.
                      properties:
                        appProtocol:
                          description: AppProtocol is passed on to the Service.
                          type: string
                        name:
                          description: Name names the port, on the Service too.
                          type: string
                        nodePort:
                          description: NodePort is the node port to ask for on a NodePort
                            or LoadBalancer Service.
                          format: int32
                          maximum: 65535
                          minimum: 0
                          type: integer
                        port:
                          description: Port is the number of the port.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        protocol:
                          default: TCP
                          description: Protocol is TCP or UDP, in either case.
                          type: string
                        targetPort:
                          anyOf:
                          - type: integer
                          - type: string
                          description: |-
                            TargetPort is the name or number of the port of each upstream Service.
                            When it is absent or 0, that is the port with the same number, or else
                            the Service's only port of this protocol.
                          x-kubernetes-int-or-string: true
                          x-kubernetes-validations:
                          - message: must be a name or a port number
                            rule: type(self) in [string] || (self >= 0 && self <=
                              65535)
                      required:
                      - port
                      type: object
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  revision:
                    description: Revision names the ControllerRevision that holds
                      the template, or is built-in.
                    type: string
                  upstream-clusters:
                    description: |-
                      UpstreamClusters name the sets of RemoteEndpoints that are backends.
                      More than one needs can-be-shared on the group.
                    items:
                      minLength: 1
                      type: string
                    maxItems: 100
                    type: array
                    x-kubernetes-list-type: atomic
                  upstream-services:
                    description: |-
                      UpstreamServices name Services in this namespace whose ready endpoints
                      are backends. Each public port goes to the Service port that its
                      targetPort names.
                    items:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: set
                required:
                - revision
                type: object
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
              endpoints:
                description: Endpoints are the member's DNS records.
                items:
                  description: DNSEndpoint is a DNS record, in the shape that external-dns
                    reads.
                  properties:
                    dnsName:
                      description: DNSName is the record's name.
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are stored with the record.
                      type: object
                    providerSpecific:
                      description: ProviderSpecific are settings of the DNS provider.
                      items:
                        description: ProviderSetting is a setting of a DNS provider.
                        properties:
                          name:
                            description: Name is the setting's name.
                            type: string
                          value:
                            description: Value is the setting's value.
                            type: string
                        type: object
                      type: array
                    recordTTL:
                      description: RecordTTL is the record's time to live, in seconds.
                      format: int64
                      type: integer
                    recordType:
                      description: RecordType is the record's type, such as A or AAAA.
                      type: string
                    setIdentifier:
                      description: SetIdentifier tells apart records of one name and
                        type.
                      type: string
                    targets:
                      description: Targets are the record's values.
                      items:
                        type: string
                      type: array
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              lastGood:
                description: LastGood is the configuration that is served when the
                  spec's cannot be.
                properties:
                  can-be-shared:
                    description: CanBeShared says that a GWProxy admitted routes of
                      any client cluster.
                    type: boolean
                  display-name:
                    description: DisplayName is the name that users know, .PureLBServiceName
                      in templates.
                    type: string
                  ipv6:
                    description: IPv6 says that the listeners accepted IPv6 connections.
                    type: boolean
                  listeners:
                    description: Listeners are those of a GWProxy.
                    items:
                      description: Listener is a port and a host name to which routes
                        attach.
                      properties:
                        allowedRoutes:
                          description: AllowedRoutes is for the client cluster to
                            enforce.
                          properties:
                            kinds:
                              description: Kinds are what they may be.
                              items:
                                description: RouteKind is a kind of route.
                                properties:
                                  group:
                                    description: Group is its API group.
                                    type: string
                                  kind:
                                    description: Kind is its name.
                                    type: string
                                required:
                                - kind
                                type: object
                              maxItems: 8
                              type: array
                            namespaces:
                              description: Namespaces are where they may come from.
                              properties:
                                from:
                                  description: From says how they are selected.
                                  enum:
                                  - All
                                  - Selector
                                  - Same
                                  type: string
                                selector:
                                  description: Selector matches their labels.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                              type: object
                          type: object
                        hostname:
                          description: Hostname confines HTTP routes to one name,
                            or to those under a wildcard.
                          maxLength: 253
                          type: string
                        name:
                          description: Name is the sectionName by which routes select
                            the listener.
                          maxLength: 253
                          minLength: 1
                          type: string
                        port:
                          description: Port is the number of the port.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        protocol:
                          description: Protocol is HTTP, HTTPS, TLS, TCP or UDP.
                          maxLength: 255
                          type: string
                        tls:
                          description: TLS has the certificate of an HTTPS listener.
                            A template gives its own.
                          properties:
                            certificateRefs:
                              description: CertificateRefs name Secrets in the proxy's
                                namespace.
                              items:
                                description: ObjectRef names an object.
                                properties:
                                  group:
                                    description: Group is the object's API group.
                                    type: string
                                  kind:
                                    description: Kind is the object's kind.
                                    type: string
                                  name:
                                    description: Name is the object's name.
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                  namespace:
                                    description: Namespace is the object's namespace.
                                    type: string
                                required:
                                - name
                                type: object
                              maxItems: 64
                              type: array
                            mode:
                              default: Terminate
                              description: Mode says whether Envoy decrypts.
                              enum:
                              - Terminate
                              - Passthrough
                              type: string
                            options:
                              additionalProperties:
                                type: string
                              description: Options are settings of other implementations.
                              type: object
                          type: object
                      required:
                      - name
                      - port
                      - protocol
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  proxyProtocol:
                    description: ProxyProtocol is the PROXY protocol setting that
                      was in force.
                    properties:
                      fromClients:
                        description: |-
                          FromClients requires a PROXY header, of either version, on every
                          connection. Set it only behind a balancer that sends one: whoever
                          connects can claim any address.
                        type: boolean
                      toBackends:
                        description: |-
                          ToBackends is the version of the PROXY header that backends are sent.
                          The default is None.
                        enum:
                        - None
                        - V1
                        - V2
                        type: string
                    type: object
                  public-ports:
                    description: PublicPorts are the ports on which the load balancer
                      listens.
                    items:
                      description: PublicPort is a port on which a load balancer listens.
                      properties:
                        appProtocol:
                          description: AppProtocol is passed on to the Service.
                          type: string
                        name:
                          description: Name names the port, on the Service too.
                          type: string
                        nodePort:
                          description: NodePort is the node port to ask for on a NodePort
                            or LoadBalancer Service.
                          format: int32
                          maximum: 65535
                          minimum: 0
                          type: integer
                        port:
                          description: Port is the number of the port.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        protocol:
                          default: TCP
                          description: Protocol is TCP or UDP, in either case.
                          type: string
                        targetPort:
                          anyOf:
                          - type: integer
                          - type: string
                          description: |-
                            TargetPort is the name or number of the port of each upstream Service.
                            When it is absent or 0, that is the port with the same number, or else
                            the Service's only port of this protocol.
                          x-kubernetes-int-or-string: true
                          x-kubernetes-validations:
                          - message: must be a name or a port number
                            rule: type(self) in [string] || (self >= 0 && self <=
                              65535)
                      required:
                      - port
                      type: object
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  revision:
                    description: Revision names the ControllerRevision that holds
                      the template, or is built-in.
                    type: string
                  upstream-clusters:
                    description: |-
                      UpstreamClusters name the sets of RemoteEndpoints that are backends.
                      More than one needs can-be-shared on the group.
                    items:
                      minLength: 1
                      type: string
                    maxItems: 100
                    type: array
                    x-kubernetes-list-type: atomic
                  upstream-services:
                    description: |-
                      UpstreamServices name Services in this namespace whose ready endpoints
                      are backends. Each public port goes to the Service port that its
                      targetPort names.
                    items:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: set
                required:
                - revision
                type: object
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              observedGroupGeneration:
                description: ObservedGroupGeneration is the group's generation that
                  this status describes.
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
              public-address:
                description: PublicAddress is the address that the member holds, given
                  or allocated.
                type: string
              revisionHistory:
                description: Revisions name the ControllerRevisions of the last 10,
                  oldest first.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              serviceName:
                description: ServiceName is the name of the fleet's Service and Deployment.
                type: string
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
        x-kubernetes-validations:
        - message: metadata.name has at most 63 characters
          rule: self.metadata.name.size() <= 63
    served: true
    storage: true
    subresources:
      status: {}
