---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: extensionservices.projectcontour.io
spec:
  group: projectcontour.io
  names:
    kind: ExtensionService
    listKind: ExtensionServiceList
    plural: extensionservices
    shortNames:
    - extensionservice
    - extensionservices
    singular: extensionservice
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: ExtensionService is a server that the proxies ask for authorization
          or for rate limits.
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
            description: Spec says where the server is, and how it is reached.
            properties:
              circuitBreakerPolicy:
                description: CircuitBreakerPolicy bounds what each proxy asks of the
                  server.
                properties:
                  maxConnections:
                    description: MaxConnections is 1,024 by default.
                    format: int64
                    maximum: 4294967295
                    minimum: 0
                    type: integer
                  maxPendingRequests:
                    description: MaxPendingRequests is 1,024 by default.
                    format: int64
                    maximum: 4294967295
                    minimum: 0
                    type: integer
                  maxRequests:
                    description: MaxRequests is 1,024 by default.
                    format: int64
                    maximum: 4294967295
                    minimum: 0
                    type: integer
                  maxRetries:
                    description: MaxRetries is 3 by default.
                    format: int64
                    maximum: 4294967295
                    minimum: 0
                    type: integer
                  perHostMaxConnections:
                    description: PerHostMaxConnections bounds the connections to each
                      endpoint, which by default nothing does.
                    format: int64
                    maximum: 4294967295
                    minimum: 0
                    type: integer
                type: object
              loadBalancerPolicy:
                description: LoadBalancerPolicy chooses among a Service's endpoints.
                  It cannot hash.
                properties:
                  requestHashPolicies:
                    description: RequestHashPolicies say what RequestHash hashes.
                    items:
                      description: RequestHashPolicy names one part of a request.
                      properties:
                        hashSourceIP:
                          description: HashSourceIP hashes the client's address.
                          type: boolean
                        headerHashOptions:
                          description: HeaderHashOptions hashes a header.
                          properties:
                            headerName:
                              description: HeaderName is its name.
                              minLength: 1
                              type: string
                          required:
                          - headerName
                          type: object
                        queryParameterHashOptions:
                          description: QueryParameterHashOptions hashes a query parameter.
                          properties:
                            parameterName:
                              description: ParameterName is its name.
                              minLength: 1
                              type: string
                          required:
                          - parameterName
                          type: object
                        terminal:
                          description: Terminal skips the later policies if the request
                            has this part.
                          type: boolean
                      type: object
                    type: array
                  strategy:
                    description: Strategy is RoundRobin, the default, WeightedLeastRequest,
                      Random, Cookie or RequestHash.
                    type: string
                type: object
              protocol:
                description: Protocol is h2, the default, which has TLS, or h2c or
                  http/1.1, which have none.
                enum:
                - h2
                - h2c
                - http/1.1
                type: string
              protocolVersion:
                description: ProtocolVersion is that of Envoy's API.
                enum:
                - v3
                type: string
              services:
                description: Services are in this namespace, and not of type ExternalName.
                items:
                  description: ExtensionServiceTarget is a port of a Service.
                  properties:
                    name:
                      description: Name names the Service.
                      type: string
                    port:
                      description: Port is the number of its port.
                      format: int32
                      maximum: 65535
                      minimum: 1
                      type: integer
                    weight:
                      description: Weight is its share. If all are zero the shares
                        are equal; otherwise a zero gets none.
                      format: int64
                      maximum: 4294967295
                      minimum: 0
                      type: integer
                  required:
                  - name
                  - port
                  type: object
                minItems: 1
                type: array
              timeoutPolicy:
                description: TimeoutPolicy bounds the wait for the server. Its idle
                  has no effect.
                properties:
                  idle:
                    description: Idle bounds a request's silence. The default is the
                      Contour's streamIdleTimeout.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                  idleConnection:
                    description: IdleConnection closes an unused connection to a backend.
                      The default is 1h.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                  response:
                    description: Response bounds the whole response. The default is
                      15s.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                type: object
              validation:
                description: UpstreamValidation verifies the server. It needs the
                  protocol h2.
                properties:
                  caSecret:
                    description: |-
                      CACertificate names a Secret whose ca.crt has the authorities: NAME, or NAMESPACE/NAME if it is
                      delegated.
                    maxLength: 317
                    minLength: 1
                    type: string
                  subjectName:
                    description: SubjectName must be among the certificate's alternative
                      names.
                    maxLength: 250
                    minLength: 1
                    type: string
                  subjectNames:
                    description: SubjectNames are names of which any will do. The
                      first must be subjectName.
                    items:
                      type: string
                    maxItems: 8
                    minItems: 1
                    type: array
                required:
                - caSecret
                - subjectName
                type: object
            required:
            - services
            type: object
          status:
            description: Status says whether it can be used.
            properties:
              conditions:
                description: Conditions has Valid, and those of other controllers.
                items:
                  description: DetailedCondition is a condition with all its causes.
                  properties:
                    errors:
                      description: Errors cost traffic.
                      items:
                        description: SubCondition is one error or warning.
                        properties:
                          message:
                            description: Message names the field, and says what is
                              wrong.
                            maxLength: 32768
                            type: string
                          reason:
                            description: Reason is its cause, in one word.
                            maxLength: 1024
                            minLength: 1
                            type: string
                          status:
                            description: Status is True while it holds.
                            enum:
                            - "True"
                            - "False"
                            - Unknown
                            type: string
                          type:
                            description: Type is the part of the object that it concerns,
                              such as RouteError.
                            type: string
                        required:
                        - message
                        - reason
                        - status
                        - type
                        type: object
                      type: array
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
                    warnings:
                      description: Warnings do not.
                      items:
                        description: SubCondition is one error or warning.
                        properties:
                          message:
                            description: Message names the field, and says what is
                              wrong.
                            maxLength: 32768
                            type: string
                          reason:
                            description: Reason is its cause, in one word.
                            maxLength: 1024
                            minLength: 1
                            type: string
                          status:
                            description: Status is True while it holds.
                            enum:
                            - "True"
                            - "False"
                            - Unknown
                            type: string
                          type:
                            description: Type is the part of the object that it concerns,
                              such as RouteError.
                            type: string
                        required:
                        - message
                        - reason
                        - status
                        - type
                        type: object
                      type: array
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
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
