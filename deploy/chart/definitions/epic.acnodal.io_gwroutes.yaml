---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: gwroutes.epic.acnodal.io
spec:
  group: epic.acnodal.io
  names:
    kind: GWRoute
    listKind: GWRouteList
    plural: gwroutes
    shortNames:
    - gwr
    - gwrs
    singular: gwroute
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.clientRef.clusterID
      name: Client Cluster
      type: string
    - jsonPath: .spec.clientRef.namespace
      name: Client NS
      type: string
    - jsonPath: .spec.clientRef.name
      name: Client Name
      type: string
    - jsonPath: .status.conditions[?(@.type=="Accepted")].status
      name: Accepted
      type: string
    - jsonPath: .status.conditions[?(@.type=="Accepted")].message
      name: Message
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: GWRoute attaches HTTP or TCP rules to GWProxies in its namespace.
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
            description: Spec has the rules.
            properties:
              clientRef:
                description: ClientRef identifies the route that this one stands for.
                properties:
                  clusterID:
                    description: ClusterID names the client cluster.
                    type: string
                  name:
                    description: Name is the object's name there.
                    type: string
                  namespace:
                    description: Namespace is the object's namespace there.
                    type: string
                  uid:
                    description: UID is the object's UID there.
                    type: string
                type: object
              http:
                description: HTTP is the spec of an HTTPRoute.
                properties:
                  hostnames:
                    description: Hostnames are names or wildcards. The default is
                      each listener's.
                    items:
                      maxLength: 253
                      type: string
                    maxItems: 16
                    type: array
                  parentRefs:
                    description: ParentRefs are the proxies that serve the route.
                    items:
                      description: |-
                        ParentRef names a GWProxy in the route's namespace. Its group, kind and
                        namespace are those of the client cluster.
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
                        port:
                          description: Port selects listeners by their port.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        sectionName:
                          description: SectionName selects a listener by its name.
                          maxLength: 253
                          type: string
                      required:
                      - name
                      type: object
                    maxItems: 32
                    type: array
                  rules:
                    default:
                    - matches:
                      - path:
                          type: PathPrefix
                          value: /
                    description: Rules say what is done with requests.
                    items:
                      description: HTTPRouteRule says what is done with the requests
                        that it matches.
                      properties:
                        backendRefs:
                          description: BackendRefs share the requests.
                          items:
                            description: HTTPBackendRef is a backend of a rule.
                            properties:
                              filters:
                                description: Filters change the requests to this backend.
                                items:
                                  description: HTTPRouteFilter changes requests or
                                    answers them. The field that its type names is
                                    set.
                                  properties:
                                    extensionRef:
                                      description: ExtensionRef names a filter that
                                        only a template can know.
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
                                    requestHeaderModifier:
                                      description: RequestHeaderModifier changes a
                                        request's headers.
                                      properties:
                                        add:
                                          description: Add follow any of the same
                                            names.
                                          items:
                                            description: HTTPHeader is a header, as
                                              plain text.
                                            properties:
                                              name:
                                                description: Name is the header's
                                                  name.
                                                maxLength: 256
                                                minLength: 1
                                                type: string
                                              value:
                                                description: Value is the header's
                                                  value.
                                                maxLength: 4096
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          maxItems: 16
                                          type: array
                                        remove:
                                          description: Remove names headers to drop.
                                          items:
                                            type: string
                                          maxItems: 16
                                          type: array
                                        set:
                                          description: Set replace any of the same
                                            names.
                                          items:
                                            description: HTTPHeader is a header, as
                                              plain text.
                                            properties:
                                              name:
                                                description: Name is the header's
                                                  name.
                                                maxLength: 256
                                                minLength: 1
                                                type: string
                                              value:
                                                description: Value is the header's
                                                  value.
                                                maxLength: 4096
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          maxItems: 16
                                          type: array
                                      type: object
                                    requestMirror:
                                      description: RequestMirror copies requests to
                                        another backend.
                                      properties:
                                        backendRef:
                                          description: BackendRef gets the copies.
                                          properties:
                                            group:
                                              description: Group is the object's API
                                                group.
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
                                              description: Namespace is the object's
                                                namespace.
                                              type: string
                                            port:
                                              description: Port is the Service's port
                                                in the client cluster. The slice's
                                                first port is dialled.
                                              format: int32
                                              maximum: 65535
                                              minimum: 1
                                              type: integer
                                            weight:
                                              default: 1
                                              description: Weight is the share of
                                                the rule's traffic.
                                              format: int32
                                              maximum: 1000000
                                              minimum: 0
                                              type: integer
                                          required:
                                          - name
                                          type: object
                                      required:
                                      - backendRef
                                      type: object
                                    requestRedirect:
                                      description: RequestRedirect answers with another
                                        URL.
                                      properties:
                                        hostname:
                                          description: Hostname is the new host.
                                          maxLength: 253
                                          type: string
                                        path:
                                          description: Path gives the new path.
                                          properties:
                                            replaceFullPath:
                                              description: ReplaceFullPath is the
                                                new path.
                                              maxLength: 1024
                                              type: string
                                            replacePrefixMatch:
                                              description: ReplacePrefixMatch is the
                                                new prefix.
                                              maxLength: 1024
                                              type: string
                                            type:
                                              description: Type names the field that
                                                is set.
                                              enum:
                                              - ReplaceFullPath
                                              - ReplacePrefixMatch
                                              type: string
                                          required:
                                          - type
                                          type: object
                                        port:
                                          description: Port is the new port.
                                          format: int32
                                          maximum: 65535
                                          minimum: 1
                                          type: integer
                                        scheme:
                                          description: Scheme is the new scheme.
                                          enum:
                                          - http
                                          - https
                                          type: string
                                        statusCode:
                                          default: 302
                                          description: StatusCode is the response's
                                            status.
                                          enum:
                                          - 301
                                          - 302
                                          type: integer
                                      type: object
                                    responseHeaderModifier:
                                      description: ResponseHeaderModifier changes
                                        a response's headers.
                                      properties:
                                        add:
                                          description: Add follow any of the same
                                            names.
                                          items:
                                            description: HTTPHeader is a header, as
                                              plain text.
                                            properties:
                                              name:
                                                description: Name is the header's
                                                  name.
                                                maxLength: 256
                                                minLength: 1
                                                type: string
                                              value:
                                                description: Value is the header's
                                                  value.
                                                maxLength: 4096
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          maxItems: 16
                                          type: array
                                        remove:
                                          description: Remove names headers to drop.
                                          items:
                                            type: string
                                          maxItems: 16
                                          type: array
                                        set:
                                          description: Set replace any of the same
                                            names.
                                          items:
                                            description: HTTPHeader is a header, as
                                              plain text.
                                            properties:
                                              name:
                                                description: Name is the header's
                                                  name.
                                                maxLength: 256
                                                minLength: 1
                                                type: string
                                              value:
                                                description: Value is the header's
                                                  value.
                                                maxLength: 4096
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          maxItems: 16
                                          type: array
                                      type: object
                                    type:
                                      description: Type is the kind of filter.
                                      enum:
                                      - RequestHeaderModifier
                                      - ResponseHeaderModifier
                                      - RequestMirror
                                      - RequestRedirect
                                      - URLRewrite
                                      - ExtensionRef
                                      type: string
                                    urlRewrite:
                                      description: URLRewrite changes the URL that
                                        the backend sees.
                                      properties:
                                        hostname:
                                          description: Hostname is the new host.
                                          maxLength: 253
                                          type: string
                                        path:
                                          description: Path gives the new path.
                                          properties:
                                            replaceFullPath:
                                              description: ReplaceFullPath is the
                                                new path.
                                              maxLength: 1024
                                              type: string
                                            replacePrefixMatch:
                                              description: ReplacePrefixMatch is the
                                                new prefix.
                                              maxLength: 1024
                                              type: string
                                            type:
                                              description: Type names the field that
                                                is set.
                                              enum:
                                              - ReplaceFullPath
                                              - ReplacePrefixMatch
                                              type: string
                                          required:
                                          - type
                                          type: object
                                      type: object
                                  required:
                                  - type
                                  type: object
                                maxItems: 16
                                type: array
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
                              port:
                                description: Port is the Service's port in the client
                                  cluster. The slice's first port is dialled.
                                format: int32
                                maximum: 65535
                                minimum: 1
                                type: integer
                              weight:
                                default: 1
                                description: Weight is the share of the rule's traffic.
                                format: int32
                                maximum: 1000000
                                minimum: 0
                                type: integer
                            required:
                            - name
                            type: object
                          maxItems: 16
                          type: array
                        filters:
                          description: Filters change the requests, or answer them.
                          items:
                            description: HTTPRouteFilter changes requests or answers
                              them. The field that its type names is set.
                            properties:
                              extensionRef:
                                description: ExtensionRef names a filter that only
                                  a template can know.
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
                              requestHeaderModifier:
                                description: RequestHeaderModifier changes a request's
                                  headers.
                                properties:
                                  add:
                                    description: Add follow any of the same names.
                                    items:
                                      description: HTTPHeader is a header, as plain
                                        text.
                                      properties:
                                        name:
                                          description: Name is the header's name.
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        value:
                                          description: Value is the header's value.
                                          maxLength: 4096
                                          type: string
                                      required:
                                      - name
                                      - value
                                      type: object
                                    maxItems: 16
                                    type: array
                                  remove:
                                    description: Remove names headers to drop.
                                    items:
                                      type: string
                                    maxItems: 16
                                    type: array
                                  set:
                                    description: Set replace any of the same names.
                                    items:
                                      description: HTTPHeader is a header, as plain
                                        text.
                                      properties:
                                        name:
                                          description: Name is the header's name.
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        value:
                                          description: Value is the header's value.
                                          maxLength: 4096
                                          type: string
                                      required:
                                      - name
                                      - value
                                      type: object
                                    maxItems: 16
                                    type: array
                                type: object
                              requestMirror:
                                description: RequestMirror copies requests to another
                                  backend.
                                properties:
                                  backendRef:
                                    description: BackendRef gets the copies.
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
                                      port:
                                        description: Port is the Service's port in
                                          the client cluster. The slice's first port
                                          is dialled.
                                        format: int32
                                        maximum: 65535
                                        minimum: 1
                                        type: integer
                                      weight:
                                        default: 1
                                        description: Weight is the share of the rule's
                                          traffic.
                                        format: int32
                                        maximum: 1000000
                                        minimum: 0
                                        type: integer
                                    required:
                                    - name
                                    type: object
                                required:
                                - backendRef
                                type: object
                              requestRedirect:
                                description: RequestRedirect answers with another
                                  URL.
                                properties:
                                  hostname:
                                    description: Hostname is the new host.
                                    maxLength: 253
                                    type: string
                                  path:
                                    description: Path gives the new path.
                                    properties:
                                      replaceFullPath:
                                        description: ReplaceFullPath is the new path.
                                        maxLength: 1024
                                        type: string
                                      replacePrefixMatch:
                                        description: ReplacePrefixMatch is the new
                                          prefix.
                                        maxLength: 1024
                                        type: string
                                      type:
                                        description: Type names the field that is
                                          set.
                                        enum:
                                        - ReplaceFullPath
                                        - ReplacePrefixMatch
                                        type: string
                                    required:
                                    - type
                                    type: object
                                  port:
                                    description: Port is the new port.
                                    format: int32
                                    maximum: 65535
                                    minimum: 1
                                    type: integer
                                  scheme:
                                    description: Scheme is the new scheme.
                                    enum:
                                    - http
                                    - https
                                    type: string
                                  statusCode:
                                    default: 302
                                    description: StatusCode is the response's status.
                                    enum:
                                    - 301
                                    - 302
                                    type: integer
                                type: object
                              responseHeaderModifier:
                                description: ResponseHeaderModifier changes a response's
                                  headers.
                                properties:
                                  add:
                                    description: Add follow any of the same names.
                                    items:
                                      description: HTTPHeader is a header, as plain
                                        text.
                                      properties:
                                        name:
                                          description: Name is the header's name.
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        value:
                                          description: Value is the header's value.
                                          maxLength: 4096
                                          type: string
                                      required:
                                      - name
                                      - value
                                      type: object
                                    maxItems: 16
                                    type: array
                                  remove:
                                    description: Remove names headers to drop.
                                    items:
                                      type: string
                                    maxItems: 16
                                    type: array
                                  set:
                                    description: Set replace any of the same names.
                                    items:
                                      description: HTTPHeader is a header, as plain
                                        text.
                                      properties:
                                        name:
                                          description: Name is the header's name.
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        value:
                                          description: Value is the header's value.
                                          maxLength: 4096
                                          type: string
                                      required:
                                      - name
                                      - value
                                      type: object
                                    maxItems: 16
                                    type: array
                                type: object
                              type:
                                description: Type is the kind of filter.
                                enum:
                                - RequestHeaderModifier
                                - ResponseHeaderModifier
                                - RequestMirror
                                - RequestRedirect
                                - URLRewrite
                                - ExtensionRef
                                type: string
                              urlRewrite:
                                description: URLRewrite changes the URL that the backend
                                  sees.
                                properties:
                                  hostname:
                                    description: Hostname is the new host.
                                    maxLength: 253
                                    type: string
                                  path:
                                    description: Path gives the new path.
                                    properties:
                                      replaceFullPath:
                                        description: ReplaceFullPath is the new path.
                                        maxLength: 1024
                                        type: string
                                      replacePrefixMatch:
                                        description: ReplacePrefixMatch is the new
                                          prefix.
                                        maxLength: 1024
                                        type: string
                                      type:
                                        description: Type names the field that is
                                          set.
                                        enum:
                                        - ReplaceFullPath
                                        - ReplacePrefixMatch
                                        type: string
                                    required:
                                    - type
                                    type: object
                                type: object
                            required:
                            - type
                            type: object
                          maxItems: 16
                          type: array
                        matches:
                          default:
                          - path:
                              type: PathPrefix
                              value: /
                          description: Matches are alternatives.
                          items:
                            description: HTTPRouteMatch selects requests. All its
                              parts must hold.
                            properties:
                              headers:
                                description: Headers test headers.
                                items:
                                  description: HTTPValueMatch tests a header or a
                                    query parameter.
                                  properties:
                                    name:
                                      description: Name is the name of the header
                                        or parameter.
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    type:
                                      default: Exact
                                      description: Type says how the value is compared.
                                      enum:
                                      - Exact
                                      - RegularExpression
                                      type: string
                                    value:
                                      description: Value is what its value is compared
                                        with.
                                      maxLength: 4096
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                maxItems: 16
                                type: array
                              method:
                                description: Method tests the method.
                                enum:
                                - GET
                                - HEAD
                                - POST
                                - PUT
                                - DELETE
                                - CONNECT
                                - OPTIONS
                                - TRACE
                                - PATCH
                                type: string
                              path:
                                default:
                                  type: PathPrefix
                                  value: /
                                description: Path tests the path.
                                properties:
                                  type:
                                    default: PathPrefix
                                    description: Type says how it is compared.
                                    enum:
                                    - Exact
                                    - PathPrefix
                                    - RegularExpression
                                    type: string
                                  value:
                                    default: /
                                    description: Value is what it is compared with.
                                    maxLength: 1024
                                    type: string
                                type: object
                              queryParams:
                                description: QueryParams test query parameters.
                                items:
                                  description: HTTPValueMatch tests a header or a
                                    query parameter.
                                  properties:
                                    name:
                                      description: Name is the name of the header
                                        or parameter.
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    type:
                                      default: Exact
                                      description: Type says how the value is compared.
                                      enum:
                                      - Exact
                                      - RegularExpression
                                      type: string
                                    value:
                                      description: Value is what its value is compared
                                        with.
                                      maxLength: 4096
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                maxItems: 16
                                type: array
                            type: object
                          maxItems: 64
                          type: array
                      type: object
                    maxItems: 16
                    type: array
                type: object
              tcp:
                description: TCP is the spec of a TCPRoute.
                properties:
                  parentRefs:
                    description: ParentRefs are the proxies that serve the route.
                    items:
                      description: |-
                        ParentRef names a GWProxy in the route's namespace. Its group, kind and
                        namespace are those of the client cluster.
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
                        port:
                          description: Port selects listeners by their port.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        sectionName:
                          description: SectionName selects a listener by its name.
                          maxLength: 253
                          type: string
                      required:
                      - name
                      type: object
                    maxItems: 32
                    type: array
                  rules:
                    description: Rules name the backends.
                    items:
                      description: TCPRouteRule shares connections between backends.
                      properties:
                        backendRefs:
                          description: BackendRefs are the backends.
                          items:
                            description: 'BackendRef names backends: those of the
                              GWEndpointSlices whose parentRef.uid is its name.'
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
                              port:
                                description: Port is the Service's port in the client
                                  cluster. The slice's first port is dialled.
                                format: int32
                                maximum: 65535
                                minimum: 1
                                type: integer
                              weight:
                                default: 1
                                description: Weight is the share of the rule's traffic.
                                format: int32
                                maximum: 1000000
                                minimum: 0
                                type: integer
                            required:
                            - name
                            type: object
                          maxItems: 16
                          type: array
                      type: object
                    maxItems: 16
                    type: array
                type: object
            type: object
          status:
            description: Status says whether they are served.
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
