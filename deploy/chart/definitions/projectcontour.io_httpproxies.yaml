---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: httpproxies.projectcontour.io
spec:
  group: projectcontour.io
  names:
    kind: HTTPProxy
    listKind: HTTPProxyList
    plural: httpproxies
    shortNames:
    - proxy
    - proxies
    singular: httpproxy
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.virtualhost.fqdn
      name: FQDN
      type: string
    - jsonPath: .spec.virtualhost.tls.secretName
      name: TLS Secret
      type: string
    - jsonPath: .status.currentStatus
      name: Status
      type: string
    - jsonPath: .status.description
      name: Status Description
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          HTTPProxy routes the requests for a host. One with a virtualhost is a root;
          any other counts only where a root includes it.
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
            description: Spec is the host and its routes.
            properties:
              includes:
                description: Includes add the routes of other objects.
                items:
                  description: Include adds the routes of an HTTPProxy that is not
                    a root.
                  properties:
                    conditions:
                      description: Conditions are added to those of each of its routes.
                        A path can only be a prefix.
                      items:
                        description: |-
                          MatchCondition selects requests. A list has at most one prefix, exact or regex, which starts
                          with a slash.
                        properties:
                          exact:
                            description: Exact is the whole path.
                            type: string
                          header:
                            description: Header tests a header.
                            properties:
                              contains:
                                description: Contains is part of the value.
                                type: string
                              exact:
                                description: Exact is the value.
                                type: string
                              ignoreCase:
                                description: IgnoreCase applies to each test but regex.
                                type: boolean
                              name:
                                description: Name names the header, in any case.
                                type: string
                              notcontains:
                                description: NotContains is not part of the value.
                                type: string
                              notexact:
                                description: NotExact is not the value.
                                type: string
                              notpresent:
                                description: NotPresent holds if there is none.
                                type: boolean
                              present:
                                description: Present holds if there is such a header.
                                type: boolean
                              regex:
                                description: Regex is an RE2 expression over the whole
                                  value.
                                type: string
                              treatMissingAsEmpty:
                                description: TreatMissingAsEmpty lets notcontains
                                  and notexact hold where there is no such header.
                                type: boolean
                            required:
                            - name
                            type: object
                          prefix:
                            description: 'Prefix starts the path: /a takes /ab too.'
                            type: string
                          queryParameter:
                            description: QueryParameter tests a query parameter.
                            properties:
                              contains:
                                description: Contains is part of the value.
                                type: string
                              exact:
                                description: Exact is the value.
                                type: string
                              ignoreCase:
                                description: IgnoreCase applies to each test but regex.
                                type: boolean
                              name:
                                description: Name names the parameter.
                                type: string
                              prefix:
                                description: Prefix starts the value.
                                type: string
                              present:
                                description: Present holds if there is such a parameter.
                                type: boolean
                              regex:
                                description: Regex is an RE2 expression over the whole
                                  value.
                                type: string
                              suffix:
                                description: Suffix ends the value.
                                type: string
                            required:
                            - name
                            type: object
                          regex:
                            description: Regex is an RE2 expression over the whole
                              path.
                            type: string
                        type: object
                      type: array
                    name:
                      description: Name names that object.
                      type: string
                    namespace:
                      description: Namespace is this object's by default.
                      type: string
                  required:
                  - name
                  type: object
                type: array
              ingressClassName:
                description: |-
                  IngressClassName chooses the Contours that serve this object. The annotations
                  projectcontour.io/ingress.class and kubernetes.io/ingress.class come before it.
                type: string
              routes:
                description: Routes say what is done with requests. Their order does
                  not count.
                items:
                  description: |-
                    Route says what is done with some requests. It has exactly one of services,
                    requestRedirectPolicy and directResponsePolicy.
                  properties:
                    authPolicy:
                      description: AuthPolicy overrides the host's.
                      properties:
                        context:
                          additionalProperties:
                            type: string
                          description: Context is sent to a gRPC server. A route's
                            keys replace the host's.
                          type: object
                        disabled:
                          description: Disabled lets requests pass unasked.
                          type: boolean
                      type: object
                    conditions:
                      description: Conditions must all hold. With none, every request
                        is taken.
                      items:
                        description: |-
                          MatchCondition selects requests. A list has at most one prefix, exact or regex, which starts
                          with a slash.
                        properties:
                          exact:
                            description: Exact is the whole path.
                            type: string
                          header:
                            description: Header tests a header.
                            properties:
                              contains:
                                description: Contains is part of the value.
                                type: string
                              exact:
                                description: Exact is the value.
                                type: string
                              ignoreCase:
                                description: IgnoreCase applies to each test but regex.
                                type: boolean
                              name:
                                description: Name names the header, in any case.
                                type: string
                              notcontains:
                                description: NotContains is not part of the value.
                                type: string
                              notexact:
                                description: NotExact is not the value.
                                type: string
                              notpresent:
                                description: NotPresent holds if there is none.
                                type: boolean
                              present:
                                description: Present holds if there is such a header.
                                type: boolean
                              regex:
                                description: Regex is an RE2 expression over the whole
                                  value.
                                type: string
                              treatMissingAsEmpty:
                                description: TreatMissingAsEmpty lets notcontains
                                  and notexact hold where there is no such header.
                                type: boolean
                            required:
                            - name
                            type: object
                          prefix:
                            description: 'Prefix starts the path: /a takes /ab too.'
                            type: string
                          queryParameter:
                            description: QueryParameter tests a query parameter.
                            properties:
                              contains:
                                description: Contains is part of the value.
                                type: string
                              exact:
                                description: Exact is the value.
                                type: string
                              ignoreCase:
                                description: IgnoreCase applies to each test but regex.
                                type: boolean
                              name:
                                description: Name names the parameter.
                                type: string
                              prefix:
                                description: Prefix starts the value.
                                type: string
                              present:
                                description: Present holds if there is such a parameter.
                                type: boolean
                              regex:
                                description: Regex is an RE2 expression over the whole
                                  value.
                                type: string
                              suffix:
                                description: Suffix ends the value.
                                type: string
                            required:
                            - name
                            type: object
                          regex:
                            description: Regex is an RE2 expression over the whole
                              path.
                            type: string
                        type: object
                      type: array
                    cookieRewritePolicies:
                      description: CookieRewritePolicies edit Set-Cookie headers.
                      items:
                        description: CookieRewritePolicy edits the attributes of one
                          cookie.
                        properties:
                          domainRewrite:
                            description: DomainRewrite sets Domain.
                            properties:
                              value:
                                description: Value is the domain.
                                maxLength: 4096
                                minLength: 1
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                            required:
                            - value
                            type: object
                          name:
                            description: Name names the cookie.
                            maxLength: 4096
                            minLength: 1
                            pattern: ^[^()<>@,;:\\"\/[\]?={} \t\x7f\x00-\x1f]+$
                            type: string
                          pathRewrite:
                            description: PathRewrite sets Path.
                            properties:
                              value:
                                description: Value is the path.
                                maxLength: 4096
                                minLength: 1
                                pattern: ^[^;\x7f\x00-\x1f]+$
                                type: string
                            required:
                            - value
                            type: object
                          sameSite:
                            description: SameSite sets SameSite.
                            enum:
                            - Strict
                            - Lax
                            - None
                            type: string
                          secure:
                            description: Secure sets or clears Secure.
                            type: boolean
                        required:
                        - name
                        type: object
                      type: array
                    directResponsePolicy:
                      description: DirectResponsePolicy answers without a backend.
                      properties:
                        body:
                          description: Body has at most 4,096 bytes.
                          type: string
                        statusCode:
                          description: StatusCode is its status.
                          format: int32
                          maximum: 599
                          minimum: 200
                          type: integer
                      required:
                      - statusCode
                      type: object
                    enableWebsockets:
                      description: EnableWebsockets lets requests upgrade to WebSocket.
                      type: boolean
                    healthCheckPolicy:
                      description: HealthCheckPolicy leaves out the endpoints that
                        fail a check.
                      properties:
                        expectedStatuses:
                          description: ExpectedStatuses are healthy. The default is
                            200 alone.
                          items:
                            description: HTTPStatusRange is some statuses.
                            properties:
                              end:
                                description: End is the one after the last.
                                format: int64
                                maximum: 600
                                minimum: 101
                                type: integer
                              start:
                                description: Start is the first.
                                format: int64
                                maximum: 599
                                minimum: 100
                                type: integer
                            required:
                            - end
                            - start
                            type: object
                          type: array
                        healthyThresholdCount:
                          description: HealthyThresholdCount is the successes in a
                            row that bring it back. The default is 2.
                          format: int64
                          minimum: 0
                          type: integer
                        host:
                          description: Host is contour-envoy-healthcheck by default.
                          type: string
                        intervalSeconds:
                          description: IntervalSeconds is the time between checks.
                            The default is 10.
                          format: int64
                          type: integer
                        path:
                          description: Path is what is requested.
                          type: string
                        timeoutSeconds:
                          description: TimeoutSeconds bounds one. The default is 2,
                            and the most 10.
                          format: int64
                          type: integer
                        unhealthyThresholdCount:
                          description: UnhealthyThresholdCount is the failures in
                            a row that take an endpoint out. The default is 3.
                          format: int64
                          minimum: 0
                          type: integer
                      required:
                      - path
                      type: object
                    internalRedirectPolicy:
                      description: InternalRedirectPolicy has the proxy follow a backend's
                        redirects.
                      properties:
                        allowCrossSchemeRedirect:
                          default: Never
                          description: |-
                            AllowCrossSchemeRedirect is Never, Always or SafeOnly, which forbids only going from HTTP to
                            HTTPS.
                          enum:
                          - Always
                          - Never
                          - SafeOnly
                          type: string
                        denyRepeatedRouteRedirect:
                          description: DenyRepeatedRouteRedirect follows none to a
                            route that the request has been sent to before.
                          type: boolean
                        maxInternalRedirects:
                          description: MaxInternalRedirects is the most for one request.
                            The default is 1.
                          format: int64
                          maximum: 4294967295
                          minimum: 0
                          type: integer
                        redirectResponseCodes:
                          description: RedirectResponseCodes are followed. The default
                            is 302 alone.
                          items:
                            description: RedirectResponseCode is the status of a redirect.
                            enum:
                            - 301
                            - 302
                            - 303
                            - 307
                            - 308
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                          type: array
                      type: object
                    ipAllowPolicy:
                      description: IPAllowFilterPolicy answers 403 to all but these
                        addresses, in place of the host's filter.
                      items:
                        description: IPFilterPolicy is a range of clients' addresses.
                        properties:
                          cidr:
                            description: CIDR is a range, or one address.
                            type: string
                          source:
                            description: |-
                              Source is Peer, the connection's address, or Remote, the one that a PROXY header or a trusted
                              X-Forwarded-For gives.
                            enum:
                            - Peer
                            - Remote
                            type: string
                        required:
                        - cidr
                        - source
                        type: object
                      type: array
                    ipDenyPolicy:
                      description: IPDenyFilterPolicy answers 403 to these addresses,
                        in place of the host's filter.
                      items:
                        description: IPFilterPolicy is a range of clients' addresses.
                        properties:
                          cidr:
                            description: CIDR is a range, or one address.
                            type: string
                          source:
                            description: |-
                              Source is Peer, the connection's address, or Remote, the one that a PROXY header or a trusted
                              X-Forwarded-For gives.
                            enum:
                            - Peer
                            - Remote
                            type: string
                        required:
                        - cidr
                        - source
                        type: object
                      type: array
                    jwtVerificationPolicy:
                      description: JWTVerificationPolicy overrides the host's default
                        provider.
                      properties:
                        disabled:
                          description: Disabled needs none, despite a default provider.
                          type: boolean
                        require:
                          description: Require names the provider whose token is needed.
                          type: string
                      type: object
                    loadBalancerPolicy:
                      description: LoadBalancerPolicy chooses among a Service's endpoints.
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
                                description: QueryParameterHashOptions hashes a query
                                  parameter.
                                properties:
                                  parameterName:
                                    description: ParameterName is its name.
                                    minLength: 1
                                    type: string
                                required:
                                - parameterName
                                type: object
                              terminal:
                                description: Terminal skips the later policies if
                                  the request has this part.
                                type: boolean
                            type: object
                          type: array
                        strategy:
                          description: Strategy is RoundRobin, the default, WeightedLeastRequest,
                            Random, Cookie or RequestHash.
                          type: string
                      type: object
                    pathRewritePolicy:
                      description: PathRewritePolicy changes the path that backends
                        see.
                      properties:
                        replacePrefix:
                          description: |-
                            ReplacePrefix has the entry for the route's whole prefix applied, or else the one that has no
                            prefix.
                          items:
                            description: ReplacePrefix replaces the prefix that a
                              route matched.
                            properties:
                              prefix:
                                description: Prefix is the route's prefix with those
                                  of the includes that lead to it.
                                minLength: 1
                                type: string
                              replacement:
                                description: Replacement takes its place.
                                minLength: 1
                                type: string
                            required:
                            - replacement
                            type: object
                          type: array
                      type: object
                    permitInsecure:
                      description: |-
                        PermitInsecure serves the route over plain HTTP despite tls, unless it needs authorization or a
                        token.
                      type: boolean
                    rateLimitPolicy:
                      description: RateLimitPolicy overrides the host's.
                      properties:
                        global:
                          description: Global is counted by the Contour's rateLimitService.
                          properties:
                            descriptors:
                              description: Descriptors are each sent, where all their
                                entries apply.
                              items:
                                description: RateLimitDescriptor is a list of keys
                                  and values.
                                properties:
                                  entries:
                                    description: Entries each give one key and value.
                                    items:
                                      description: RateLimitDescriptorEntry has exactly
                                        one of its fields.
                                      properties:
                                        genericKey:
                                          description: GenericKey is a fixed key and
                                            value.
                                          properties:
                                            key:
                                              description: Key is generic_key by default.
                                              type: string
                                            value:
                                              description: Value is its value.
                                              minLength: 1
                                              type: string
                                          required:
                                          - value
                                          type: object
                                        remoteAddress:
                                          description: RemoteAddress has the key remote_address,
                                            and the client's address.
                                          type: object
                                        requestHeader:
                                          description: RequestHeader takes its value
                                            from a header.
                                          properties:
                                            descriptorKey:
                                              description: DescriptorKey is the entry's
                                                key.
                                              minLength: 1
                                              type: string
                                            headerName:
                                              description: HeaderName names the header.
                                              minLength: 1
                                              type: string
                                          required:
                                          - descriptorKey
                                          - headerName
                                          type: object
                                        requestHeaderValueMatch:
                                          description: RequestHeaderValueMatch has
                                            the key header_match, and applies to some
                                            requests.
                                          properties:
                                            expectMatch:
                                              default: true
                                              description: ExpectMatch is true by
                                                default. If false, the entry applies
                                                to the other requests.
                                              type: boolean
                                            headers:
                                              description: Headers are the tests.
                                              items:
                                                description: HeaderMatchCondition
                                                  has a name and one test.
                                                properties:
                                                  contains:
                                                    description: Contains is part
                                                      of the value.
                                                    type: string
                                                  exact:
                                                    description: Exact is the value.
                                                    type: string
                                                  ignoreCase:
                                                    description: IgnoreCase applies
                                                      to each test but regex.
                                                    type: boolean
                                                  name:
                                                    description: Name names the header,
                                                      in any case.
                                                    type: string
                                                  notcontains:
                                                    description: NotContains is not
                                                      part of the value.
                                                    type: string
                                                  notexact:
                                                    description: NotExact is not the
                                                      value.
                                                    type: string
                                                  notpresent:
                                                    description: NotPresent holds
                                                      if there is none.
                                                    type: boolean
                                                  present:
                                                    description: Present holds if
                                                      there is such a header.
                                                    type: boolean
                                                  regex:
                                                    description: Regex is an RE2 expression
                                                      over the whole value.
                                                    type: string
                                                  treatMissingAsEmpty:
                                                    description: TreatMissingAsEmpty
                                                      lets notcontains and notexact
                                                      hold where there is no such
                                                      header.
                                                    type: boolean
                                                required:
                                                - name
                                                type: object
                                              minItems: 1
                                              type: array
                                            value:
                                              description: Value is the entry's value.
                                              minLength: 1
                                              type: string
                                          required:
                                          - value
                                          type: object
                                      type: object
                                    minItems: 1
                                    type: array
                                type: object
                              minItems: 1
                              type: array
                            disabled:
                              description: Disabled asks nothing, despite the host's
                                policy or the Contour's default.
                              type: boolean
                          type: object
                        local:
                          description: Local is counted by each proxy on its own.
                          properties:
                            burst:
                              description: Burst is how many more the bucket holds.
                              format: int64
                              maximum: 4294967295
                              minimum: 0
                              type: integer
                            requests:
                              description: Requests may pass in each unit.
                              format: int64
                              maximum: 4294967295
                              minimum: 1
                              type: integer
                            responseHeadersToAdd:
                              description: ResponseHeadersToAdd are set on that answer.
                              items:
                                description: HeaderValue is a header.
                                properties:
                                  name:
                                    description: Name names it.
                                    minLength: 1
                                    type: string
                                  value:
                                    description: Value is plain text, but for variables
                                      such as %DOWNSTREAM_REMOTE_ADDRESS%.
                                    minLength: 1
                                    type: string
                                required:
                                - name
                                - value
                                type: object
                              type: array
                            responseStatusCode:
                              description: ResponseStatusCode answers the rest. The
                                default is 429.
                              format: int64
                              maximum: 599
                              minimum: 400
                              type: integer
                            unit:
                              description: Unit is second, minute or hour.
                              enum:
                              - second
                              - minute
                              - hour
                              type: string
                          required:
                          - requests
                          - unit
                          type: object
                      type: object
                    requestHeadersPolicy:
                      description: RequestHeadersPolicy edits requests. Setting Host
                        changes the authority.
                      properties:
                        remove:
                          description: Remove takes some away.
                          items:
                            type: string
                          type: array
                        set:
                          description: Set replaces or adds some.
                          items:
                            description: HeaderValue is a header.
                            properties:
                              name:
                                description: Name names it.
                                minLength: 1
                                type: string
                              value:
                                description: Value is plain text, but for variables
                                  such as %DOWNSTREAM_REMOTE_ADDRESS%.
                                minLength: 1
                                type: string
                            required:
                            - name
                            - value
                            type: object
                          type: array
                      type: object
                    requestRedirectPolicy:
                      description: RequestRedirectPolicy answers with a redirect.
                      properties:
                        hostname:
                          description: Hostname is the new host.
                          maxLength: 253
                          minLength: 1
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        path:
                          description: Path replaces the whole path.
                          pattern: ^\/.*$
                          type: string
                        port:
                          description: Port is the new port.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        prefix:
                          description: Prefix replaces the part that the route matched.
                            It cannot stand beside path.
                          pattern: ^\/.*$
                          type: string
                        scheme:
                          description: Scheme is http or https.
                          enum:
                          - http
                          - https
                          type: string
                        statusCode:
                          default: 302
                          description: StatusCode is 302 by default.
                          enum:
                          - 301
                          - 302
                          - 303
                          - 307
                          - 308
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                      type: object
                    responseHeadersPolicy:
                      description: ResponseHeadersPolicy edits responses.
                      properties:
                        remove:
                          description: Remove takes some away.
                          items:
                            type: string
                          type: array
                        set:
                          description: Set replaces or adds some.
                          items:
                            description: HeaderValue is a header.
                            properties:
                              name:
                                description: Name names it.
                                minLength: 1
                                type: string
                              value:
                                description: Value is plain text, but for variables
                                  such as %DOWNSTREAM_REMOTE_ADDRESS%.
                                minLength: 1
                                type: string
                            required:
                            - name
                            - value
                            type: object
                          type: array
                      type: object
                    retryPolicy:
                      description: RetryPolicy tries failed requests again.
                      properties:
                        count:
                          default: 1
                          description: NumRetries is the most retries. 0 means 1,
                            and -1 none.
                          format: int64
                          minimum: -1
                          type: integer
                        perTryTimeout:
                          description: PerTryTimeout bounds each attempt.
                          pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                          type: string
                        retriableStatusCodes:
                          description: RetriableStatusCodes are tried again if retryOn
                            has retriable-status-codes.
                          items:
                            format: int64
                            maximum: 4294967295
                            minimum: 0
                            type: integer
                          type: array
                        retryOn:
                          description: RetryOn is 5xx by default.
                          items:
                            description: RetryOn is Envoy's name for a kind of failure.
                            enum:
                            - 5xx
                            - gateway-error
                            - reset
                            - reset-before-request
                            - connect-failure
                            - envoy-ratelimited
                            - retriable-4xx
                            - refused-stream
                            - retriable-status-codes
                            - retriable-headers
                            - http3-post-connect-failure
                            - cancelled
                            - deadline-exceeded
                            - internal
                            - resource-exhausted
                            - unavailable
                            type: string
                          type: array
                      type: object
                    services:
                      description: Services get the requests.
                      items:
                        description: Service is a port of a Service in the namespace
                          of the object that lists it.
                        properties:
                          cookieRewritePolicies:
                            description: CookieRewritePolicies edit its Set-Cookie
                              headers, after the route's.
                            items:
                              description: CookieRewritePolicy edits the attributes
                                of one cookie.
                              properties:
                                domainRewrite:
                                  description: DomainRewrite sets Domain.
                                  properties:
                                    value:
                                      description: Value is the domain.
                                      maxLength: 4096
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                      type: string
                                  required:
                                  - value
                                  type: object
                                name:
                                  description: Name names the cookie.
                                  maxLength: 4096
                                  minLength: 1
                                  pattern: ^[^()<>@,;:\\"\/[\]?={} \t\x7f\x00-\x1f]+$
                                  type: string
                                pathRewrite:
                                  description: PathRewrite sets Path.
                                  properties:
                                    value:
                                      description: Value is the path.
                                      maxLength: 4096
                                      minLength: 1
                                      pattern: ^[^;\x7f\x00-\x1f]+$
                                      type: string
                                  required:
                                  - value
                                  type: object
                                sameSite:
                                  description: SameSite sets SameSite.
                                  enum:
                                  - Strict
                                  - Lax
                                  - None
                                  type: string
                                secure:
                                  description: Secure sets or clears Secure.
                                  type: boolean
                              required:
                              - name
                              type: object
                            type: array
                          healthPort:
                            description: HealthPort is another of its ports, to which
                              health checks go.
                            format: int32
                            maximum: 65535
                            minimum: 1
                            type: integer
                          mirror:
                            description: |-
                              Mirror sends it copies, whose answers are dropped. The weight is then a percentage, and 0 means
                              100.
                            type: boolean
                          name:
                            description: Name names the Service.
                            type: string
                          port:
                            description: Port is the number of its port.
                            format: int32
                            maximum: 65535
                            minimum: 1
                            type: integer
                          protocol:
                            description: Protocol is h2, h2c or tls, in place of what
                              the Service says.
                            enum:
                            - h2
                            - h2c
                            - tls
                            type: string
                          requestHeadersPolicy:
                            description: RequestHeadersPolicy edits its requests,
                              after the route's.
                            properties:
                              remove:
                                description: Remove takes some away.
                                items:
                                  type: string
                                type: array
                              set:
                                description: Set replaces or adds some.
                                items:
                                  description: HeaderValue is a header.
                                  properties:
                                    name:
                                      description: Name names it.
                                      minLength: 1
                                      type: string
                                    value:
                                      description: Value is plain text, but for variables
                                        such as %DOWNSTREAM_REMOTE_ADDRESS%.
                                      minLength: 1
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                type: array
                            type: object
                          responseHeadersPolicy:
                            description: ResponseHeadersPolicy edits its responses,
                              after the route's.
                            properties:
                              remove:
                                description: Remove takes some away.
                                items:
                                  type: string
                                type: array
                              set:
                                description: Set replaces or adds some.
                                items:
                                  description: HeaderValue is a header.
                                  properties:
                                    name:
                                      description: Name names it.
                                      minLength: 1
                                      type: string
                                    value:
                                      description: Value is plain text, but for variables
                                        such as %DOWNSTREAM_REMOTE_ADDRESS%.
                                      minLength: 1
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                type: array
                            type: object
                          slowStartPolicy:
                            description: SlowStartPolicy eases new endpoints in. It
                              needs RoundRobin or WeightedLeastRequest.
                            properties:
                              aggression:
                                default: "1.0"
                                description: Aggression bends the rise. 1.0 is a straight
                                  line, and more is faster.
                                pattern: ^([0-9]+([.][0-9]+)?|[.][0-9]+)$
                                type: string
                              minWeightPercent:
                                default: 10
                                description: MinimumWeightPercent is the share to
                                  start with.
                                format: int64
                                maximum: 100
                                minimum: 0
                                type: integer
                              window:
                                description: Window is how long that takes.
                                pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$
                                type: string
                            required:
                            - window
                            type: object
                          validation:
                            description: UpstreamValidation verifies the backends.
                              It needs the protocol tls or h2.
                            properties:
                              caSecret:
                                description: |-
                                  CACertificate names a Secret whose ca.crt has the authorities: NAME, or NAMESPACE/NAME if it is
                                  delegated.
                                maxLength: 317
                                minLength: 1
                                type: string
                              subjectName:
                                description: SubjectName must be among the certificate's
                                  alternative names.
                                maxLength: 250
                                minLength: 1
                                type: string
                              subjectNames:
                                description: SubjectNames are names of which any will
                                  do. The first must be subjectName.
                                items:
                                  type: string
                                maxItems: 8
                                minItems: 1
                                type: array
                            required:
                            - caSecret
                            - subjectName
                            type: object
                          weight:
                            description: Weight is its share. If all are zero the
                              shares are equal; otherwise a zero gets none.
                            format: int64
                            minimum: 0
                            type: integer
                        required:
                        - name
                        - port
                        type: object
                      type: array
                    timeoutPolicy:
                      description: TimeoutPolicy bounds the wait for backends.
                      properties:
                        idle:
                          description: Idle bounds a request's silence. The default
                            is the Contour's streamIdleTimeout.
                          pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                          type: string
                        idleConnection:
                          description: IdleConnection closes an unused connection
                            to a backend. The default is 1h.
                          pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                          type: string
                        response:
                          description: Response bounds the whole response. The default
                            is 15s.
                          pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                          type: string
                      type: object
                  type: object
                type: array
              tcpproxy:
                description: TCPProxy forwards the host's TLS connections, whatever
                  they carry.
                properties:
                  healthCheckPolicy:
                    description: HealthCheckPolicy leaves out the endpoints that take
                      no connection.
                    properties:
                      healthyThresholdCount:
                        description: HealthyThresholdCount is the successes in a row
                          that bring it back. The default is 2.
                        format: int64
                        maximum: 4294967295
                        minimum: 0
                        type: integer
                      intervalSeconds:
                        description: IntervalSeconds is the time between checks. The
                          default is 10.
                        format: int64
                        type: integer
                      timeoutSeconds:
                        description: TimeoutSeconds bounds one. The default is 2,
                          and the most 10.
                        format: int64
                        type: integer
                      unhealthyThresholdCount:
                        description: UnhealthyThresholdCount is the failures in a
                          row that take an endpoint out. The default is 3.
                        format: int64
                        maximum: 4294967295
                        minimum: 0
                        type: integer
                    type: object
                  include:
                    description: Include leaves the choice to another object's tcpproxy.
                    properties:
                      name:
                        description: Name names it.
                        type: string
                      namespace:
                        description: Namespace is this object's by default.
                        type: string
                    required:
                    - name
                    type: object
                  includes:
                    description: IncludesDeprecated is the old spelling of include.
                    properties:
                      name:
                        description: Name names it.
                        type: string
                      namespace:
                        description: Namespace is this object's by default.
                        type: string
                    required:
                    - name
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
                              description: QueryParameterHashOptions hashes a query
                                parameter.
                              properties:
                                parameterName:
                                  description: ParameterName is its name.
                                  minLength: 1
                                  type: string
                              required:
                              - parameterName
                              type: object
                            terminal:
                              description: Terminal skips the later policies if the
                                request has this part.
                              type: boolean
                          type: object
                        type: array
                      strategy:
                        description: Strategy is RoundRobin, the default, WeightedLeastRequest,
                          Random, Cookie or RequestHash.
                        type: string
                    type: object
                  services:
                    description: Services get the connections.
                    items:
                      description: Service is a port of a Service in the namespace
                        of the object that lists it.
                      properties:
                        cookieRewritePolicies:
                          description: CookieRewritePolicies edit its Set-Cookie headers,
                            after the route's.
                          items:
                            description: CookieRewritePolicy edits the attributes
                              of one cookie.
                            properties:
                              domainRewrite:
                                description: DomainRewrite sets Domain.
                                properties:
                                  value:
                                    description: Value is the domain.
                                    maxLength: 4096
                                    minLength: 1
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                required:
                                - value
                                type: object
                              name:
                                description: Name names the cookie.
                                maxLength: 4096
                                minLength: 1
                                pattern: ^[^()<>@,;:\\"\/[\]?={} \t\x7f\x00-\x1f]+$
                                type: string
                              pathRewrite:
                                description: PathRewrite sets Path.
                                properties:
                                  value:
                                    description: Value is the path.
                                    maxLength: 4096
                                    minLength: 1
                                    pattern: ^[^;\x7f\x00-\x1f]+$
                                    type: string
                                required:
                                - value
                                type: object
                              sameSite:
                                description: SameSite sets SameSite.
                                enum:
                                - Strict
                                - Lax
                                - None
                                type: string
                              secure:
                                description: Secure sets or clears Secure.
                                type: boolean
                            required:
                            - name
                            type: object
                          type: array
                        healthPort:
                          description: HealthPort is another of its ports, to which
                            health checks go.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        mirror:
                          description: |-
                            Mirror sends it copies, whose answers are dropped. The weight is then a percentage, and 0 means
                            100.
                          type: boolean
                        name:
                          description: Name names the Service.
                          type: string
                        port:
                          description: Port is the number of its port.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        protocol:
                          description: Protocol is h2, h2c or tls, in place of what
                            the Service says.
                          enum:
                          - h2
                          - h2c
                          - tls
                          type: string
                        requestHeadersPolicy:
                          description: RequestHeadersPolicy edits its requests, after
                            the route's.
                          properties:
                            remove:
                              description: Remove takes some away.
                              items:
                                type: string
                              type: array
                            set:
                              description: Set replaces or adds some.
                              items:
                                description: HeaderValue is a header.
                                properties:
                                  name:
                                    description: Name names it.
                                    minLength: 1
                                    type: string
                                  value:
                                    description: Value is plain text, but for variables
                                      such as %DOWNSTREAM_REMOTE_ADDRESS%.
                                    minLength: 1
                                    type: string
                                required:
                                - name
                                - value
                                type: object
                              type: array
                          type: object
                        responseHeadersPolicy:
                          description: ResponseHeadersPolicy edits its responses,
                            after the route's.
                          properties:
                            remove:
                              description: Remove takes some away.
                              items:
                                type: string
                              type: array
                            set:
                              description: Set replaces or adds some.
                              items:
                                description: HeaderValue is a header.
                                properties:
                                  name:
                                    description: Name names it.
                                    minLength: 1
                                    type: string
                                  value:
                                    description: Value is plain text, but for variables
                                      such as %DOWNSTREAM_REMOTE_ADDRESS%.
                                    minLength: 1
                                    type: string
                                required:
                                - name
                                - value
                                type: object
                              type: array
                          type: object
                        slowStartPolicy:
                          description: SlowStartPolicy eases new endpoints in. It
                            needs RoundRobin or WeightedLeastRequest.
                          properties:
                            aggression:
                              default: "1.0"
                              description: Aggression bends the rise. 1.0 is a straight
                                line, and more is faster.
                              pattern: ^([0-9]+([.][0-9]+)?|[.][0-9]+)$
                              type: string
                            minWeightPercent:
                              default: 10
                              description: MinimumWeightPercent is the share to start
                                with.
                              format: int64
                              maximum: 100
                              minimum: 0
                              type: integer
                            window:
                              description: Window is how long that takes.
                              pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$
                              type: string
                          required:
                          - window
                          type: object
                        validation:
                          description: UpstreamValidation verifies the backends. It
                            needs the protocol tls or h2.
                          properties:
                            caSecret:
                              description: |-
                                CACertificate names a Secret whose ca.crt has the authorities: NAME, or NAMESPACE/NAME if it is
                                delegated.
                              maxLength: 317
                              minLength: 1
                              type: string
                            subjectName:
                              description: SubjectName must be among the certificate's
                                alternative names.
                              maxLength: 250
                              minLength: 1
                              type: string
                            subjectNames:
                              description: SubjectNames are names of which any will
                                do. The first must be subjectName.
                              items:
                                type: string
                              maxItems: 8
                              minItems: 1
                              type: array
                          required:
                          - caSecret
                          - subjectName
                          type: object
                        weight:
                          description: Weight is its share. If all are zero the shares
                            are equal; otherwise a zero gets none.
                          format: int64
                          minimum: 0
                          type: integer
                      required:
                      - name
                      - port
                      type: object
                    type: array
                type: object
              virtualhost:
                description: VirtualHost makes this object a root.
                properties:
                  authorization:
                    description: Authorization asks a server about each request. It
                      needs a certificate.
                    properties:
                      authPolicy:
                        description: AuthPolicy holds for the routes that have none
                          of their own.
                        properties:
                          context:
                            additionalProperties:
                              type: string
                            description: Context is sent to a gRPC server. A route's
                              keys replace the host's.
                            type: object
                          disabled:
                            description: Disabled lets requests pass unasked.
                            type: boolean
                        type: object
                      extensionRef:
                        description: ExtensionServiceRef names the server.
                        properties:
                          apiVersion:
                            description: APIVersion can only be projectcontour.io/v1alpha1.
                            minLength: 1
                            type: string
                          name:
                            description: Name names it.
                            minLength: 1
                            type: string
                          namespace:
                            description: Namespace is the referring object's by default.
                            minLength: 1
                            type: string
                        type: object
                      failOpen:
                        description: FailOpen lets requests pass when the server fails.
                          Otherwise they are answered 403.
                        type: boolean
                      httpSettings:
                        description: HTTPServerSettings need the serviceType http.
                        properties:
                          allowedAuthorizationHeaders:
                            description: |-
                              AllowedAuthorizationHeaders go from the client to the server, besides the host, method, path and
                              Authorization.
                            items:
                              description: HTTPAuthorizationServerAllowedHeaders has
                                one test of a header's name.
                              properties:
                                contains:
                                  description: Contains is part of it.
                                  type: string
                                exact:
                                  description: Exact is the name.
                                  type: string
                                ignoreCase:
                                  description: IgnoreCase compares in any case. Names
                                    are seen in lower case.
                                  type: boolean
                                prefix:
                                  description: Prefix starts it.
                                  type: string
                                suffix:
                                  description: Suffix ends it.
                                  type: string
                              type: object
                            type: array
                          allowedUpstreamHeaders:
                            description: AllowedUpstreamHeaders go from the server's
                              answer to the backend.
                            items:
                              description: HTTPAuthorizationServerAllowedHeaders has
                                one test of a header's name.
                              properties:
                                contains:
                                  description: Contains is part of it.
                                  type: string
                                exact:
                                  description: Exact is the name.
                                  type: string
                                ignoreCase:
                                  description: IgnoreCase compares in any case. Names
                                    are seen in lower case.
                                  type: boolean
                                prefix:
                                  description: Prefix starts it.
                                  type: string
                                suffix:
                                  description: Suffix ends it.
                                  type: string
                              type: object
                            type: array
                          pathPrefix:
                            description: PathPrefix is put before the request's path.
                            type: string
                        type: object
                      responseTimeout:
                        description: ResponseTimeout is a duration or "infinity".
                          By default it is the ExtensionService's.
                        pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                        type: string
                      serviceType:
                        default: grpc
                        description: ServiceType is grpc, the default, or http.
                        enum:
                        - http
                        - grpc
                        type: string
                      withRequestBody:
                        description: WithRequestBody sends the server the request's
                          body too.
                        properties:
                          allowPartialMessage:
                            description: AllowPartialMessage sends the start of a
                              longer body instead.
                            type: boolean
                          maxRequestBytes:
                            default: 1024
                            description: MaxRequestBytes is the most. A longer body
                              is answered 413.
                            format: int64
                            maximum: 4294967295
                            minimum: 1
                            type: integer
                          packAsBytes:
                            description: PackAsBytes sends the body as bytes, and
                              not as UTF-8.
                            type: boolean
                        type: object
                    type: object
                  corsPolicy:
                    description: CORSPolicy lets the pages of other origins call this
                      host.
                    properties:
                      allowCredentials:
                        description: AllowCredentials lets requests carry cookies
                          and passwords.
                        type: boolean
                      allowHeaders:
                        description: AllowHeaders are the headers that may be sent.
                        items:
                          description: CORSHeaderValue is the name of a method or
                            a header.
                          pattern: ^[a-zA-Z0-9!#$%&'*+.^_`|~-]+$
                          type: string
                        minItems: 1
                        type: array
                      allowMethods:
                        description: AllowMethods are the methods that may be used.
                        items:
                          description: CORSHeaderValue is the name of a method or
                            a header.
                          pattern: ^[a-zA-Z0-9!#$%&'*+.^_`|~-]+$
                          type: string
                        minItems: 1
                        type: array
                      allowOrigin:
                        description: AllowOrigin has "*", origins such as https://example.com,
                          or RE2 expressions.
                        items:
                          type: string
                        minItems: 1
                        type: array
                      allowPrivateNetwork:
                        description: AllowPrivateNetwork lets public pages call a
                          host on a private network.
                        type: boolean
                      exposeHeaders:
                        description: ExposeHeaders are the headers that may be read.
                        items:
                          description: CORSHeaderValue is the name of a method or
                            a header.
                          pattern: ^[a-zA-Z0-9!#$%&'*+.^_`|~-]+$
                          type: string
                        minItems: 1
                        type: array
                      maxAge:
                        description: MaxAge is how long a preflight's answer may be
                          kept. With 0 it may not.
                        pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|0)$
                        type: string
                    required:
                    - allowMethods
                    - allowOrigin
                    type: object
                  fqdn:
                    description: Fqdn is a DNS name in lower case. It may start with
                      "*.", which stands for one label.
                    pattern: ^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    type: string
                  ipAllowPolicy:
                    description: IPAllowFilterPolicy answers 403 to all but these
                      addresses.
                    items:
                      description: IPFilterPolicy is a range of clients' addresses.
                      properties:
                        cidr:
                          description: CIDR is a range, or one address.
                          type: string
                        source:
                          description: |-
                            Source is Peer, the connection's address, or Remote, the one that a PROXY header or a trusted
                            X-Forwarded-For gives.
                          enum:
                          - Peer
                          - Remote
                          type: string
                      required:
                      - cidr
                      - source
                      type: object
                    type: array
                  ipDenyPolicy:
                    description: IPDenyFilterPolicy answers 403 to these addresses.
                      It cannot stand beside ipAllowPolicy.
                    items:
                      description: IPFilterPolicy is a range of clients' addresses.
                      properties:
                        cidr:
                          description: CIDR is a range, or one address.
                          type: string
                        source:
                          description: |-
                            Source is Peer, the connection's address, or Remote, the one that a PROXY header or a trusted
                            X-Forwarded-For gives.
                          enum:
                          - Peer
                          - Remote
                          type: string
                      required:
                      - cidr
                      - source
                      type: object
                    type: array
                  jwtProviders:
                    description: JWTProviders issue the tokens that routes can require.
                      They need a certificate.
                    items:
                      description: JWTProvider issues tokens. It has either remoteJWKS
                        or localJWKS.
                      properties:
                        audiences:
                          description: Audiences must hold one of the token's, if
                            there are any.
                          items:
                            type: string
                          type: array
                        default:
                          description: Default requires its tokens on each route that
                            does not say otherwise. One provider can have it.
                          type: boolean
                        forwardJWT:
                          description: ForwardJWT passes the token on to the backend.
                          type: boolean
                        issuer:
                          description: Issuer must be the token's, if it is set.
                          type: string
                        localJWKS:
                          description: LocalJWKS takes the keys from a Secret.
                          properties:
                            key:
                              description: Key is the entry that has the set, as JSON.
                              minLength: 1
                              type: string
                            secretName:
                              description: SecretName names the Secret.
                              minLength: 1
                              type: string
                          required:
                          - key
                          - secretName
                          type: object
                        name:
                          description: Name is how routes refer to it.
                          minLength: 1
                          type: string
                        remoteJWKS:
                          description: RemoteJWKS says where the proxies fetch the
                            keys.
                          properties:
                            cacheDuration:
                              description: CacheDuration is how long the keys are
                                kept. The default is 5m.
                              pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$
                              type: string
                            dnsLookupFamily:
                              description: DNSLookupFamily is v4, v6 or auto, the
                                default, which tries IPv6 first.
                              enum:
                              - auto
                              - v4
                              - v6
                              type: string
                            timeout:
                              description: Timeout bounds a fetch. The default is
                                1s.
                              pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$
                              type: string
                            uri:
                              description: URI is an http or https URL.
                              minLength: 1
                              type: string
                            validation:
                              description: UpstreamValidation verifies an https server.
                                Without it, none is verified.
                              properties:
                                caSecret:
                                  description: |-
                                    CACertificate names a Secret whose ca.crt has the authorities: NAME, or NAMESPACE/NAME if it is
                                    delegated.
                                  maxLength: 317
                                  minLength: 1
                                  type: string
                                subjectName:
                                  description: SubjectName must be among the certificate's
                                    alternative names.
                                  maxLength: 250
                                  minLength: 1
                                  type: string
                                subjectNames:
                                  description: SubjectNames are names of which any
                                    will do. The first must be subjectName.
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
                          - uri
                          type: object
                      required:
                      - name
                      type: object
                    type: array
                  rateLimitPolicy:
                    description: RateLimitPolicy holds for the routes that have none
                      of their own.
                    properties:
                      global:
                        description: Global is counted by the Contour's rateLimitService.
                        properties:
                          descriptors:
                            description: Descriptors are each sent, where all their
                              entries apply.
                            items:
                              description: RateLimitDescriptor is a list of keys and
                                values.
                              properties:
                                entries:
                                  description: Entries each give one key and value.
                                  items:
                                    description: RateLimitDescriptorEntry has exactly
                                      one of its fields.
                                    properties:
                                      genericKey:
                                        description: GenericKey is a fixed key and
                                          value.
                                        properties:
                                          key:
                                            description: Key is generic_key by default.
                                            type: string
                                          value:
                                            description: Value is its value.
                                            minLength: 1
                                            type: string
                                        required:
                                        - value
                                        type: object
                                      remoteAddress:
                                        description: RemoteAddress has the key remote_address,
                                          and the client's address.
                                        type: object
                                      requestHeader:
                                        description: RequestHeader takes its value
                                          from a header.
                                        properties:
                                          descriptorKey:
                                            description: DescriptorKey is the entry's
                                              key.
                                            minLength: 1
                                            type: string
                                          headerName:
                                            description: HeaderName names the header.
                                            minLength: 1
                                            type: string
                                        required:
                                        - descriptorKey
                                        - headerName
                                        type: object
                                      requestHeaderValueMatch:
                                        description: RequestHeaderValueMatch has the
                                          key header_match, and applies to some requests.
                                        properties:
                                          expectMatch:
                                            default: true
                                            description: ExpectMatch is true by default.
                                              If false, the entry applies to the other
                                              requests.
                                            type: boolean
                                          headers:
                                            description: Headers are the tests.
                                            items:
                                              description: HeaderMatchCondition has
                                                a name and one test.
                                              properties:
                                                contains:
                                                  description: Contains is part of
                                                    the value.
                                                  type: string
                                                exact:
                                                  description: Exact is the value.
                                                  type: string
                                                ignoreCase:
                                                  description: IgnoreCase applies
                                                    to each test but regex.
                                                  type: boolean
                                                name:
                                                  description: Name names the header,
                                                    in any case.
                                                  type: string
                                                notcontains:
                                                  description: NotContains is not
                                                    part of the value.
                                                  type: string
                                                notexact:
                                                  description: NotExact is not the
                                                    value.
                                                  type: string
                                                notpresent:
                                                  description: NotPresent holds if
                                                    there is none.
                                                  type: boolean
                                                present:
                                                  description: Present holds if there
                                                    is such a header.
                                                  type: boolean
                                                regex:
                                                  description: Regex is an RE2 expression
                                                    over the whole value.
                                                  type: string
                                                treatMissingAsEmpty:
                                                  description: TreatMissingAsEmpty
                                                    lets notcontains and notexact
                                                    hold where there is no such header.
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                            minItems: 1
                                            type: array
                                          value:
                                            description: Value is the entry's value.
                                            minLength: 1
                                            type: string
                                        required:
                                        - value
                                        type: object
                                    type: object
                                  minItems: 1
                                  type: array
                              type: object
                            minItems: 1
                            type: array
                          disabled:
                            description: Disabled asks nothing, despite the host's
                              policy or the Contour's default.
                            type: boolean
                        type: object
                      local:
                        description: Local is counted by each proxy on its own.
                        properties:
                          burst:
                            description: Burst is how many more the bucket holds.
                            format: int64
                            maximum: 4294967295
                            minimum: 0
                            type: integer
                          requests:
                            description: Requests may pass in each unit.
                            format: int64
                            maximum: 4294967295
                            minimum: 1
                            type: integer
                          responseHeadersToAdd:
                            description: ResponseHeadersToAdd are set on that answer.
                            items:
                              description: HeaderValue is a header.
                              properties:
                                name:
                                  description: Name names it.
                                  minLength: 1
                                  type: string
                                value:
                                  description: Value is plain text, but for variables
                                    such as %DOWNSTREAM_REMOTE_ADDRESS%.
                                  minLength: 1
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            type: array
                          responseStatusCode:
                            description: ResponseStatusCode answers the rest. The
                              default is 429.
                            format: int64
                            maximum: 599
                            minimum: 400
                            type: integer
                          unit:
                            description: Unit is second, minute or hour.
                            enum:
                            - second
                            - minute
                            - hour
                            type: string
                        required:
                        - requests
                        - unit
                        type: object
                    type: object
                  tls:
                    description: TLS serves the host over HTTPS, and redirects plain
                      HTTP there.
                    properties:
                      clientValidation:
                        description: ClientValidation asks clients for a certificate.
                        properties:
                          caSecret:
                            description: CACertificate names a Secret whose ca.crt
                              has the authorities.
                            minLength: 1
                            type: string
                          crlOnlyVerifyLeafCert:
                            description: OnlyVerifyLeafCertCrl needs a list only for
                              the client's own certificate.
                            type: boolean
                          crlSecret:
                            description: |-
                              CertificateRevocationList names a Secret whose crl.pem has a revocation list of each authority
                              in a client's chain.
                            minLength: 1
                            type: string
                          forwardClientCertificate:
                            description: ForwardClientCertificate tells backends of
                              the certificate, in x-forwarded-client-cert.
                            properties:
                              cert:
                                description: Cert adds the certificate, as URL-encoded
                                  PEM.
                                type: boolean
                              chain:
                                description: Chain adds the whole chain likewise.
                                type: boolean
                              dns:
                                description: DNS adds the DNS names.
                                type: boolean
                              subject:
                                description: Subject adds the subject.
                                type: boolean
                              uri:
                                description: URI adds the URI.
                                type: boolean
                            type: object
                          optionalClientCertificate:
                            description: OptionalClientCertificate admits clients
                              that show none. One that is shown is verified.
                            type: boolean
                          skipClientCertValidation:
                            description: |-
                              SkipClientCertValidation asks for a certificate without verifying it. With caSecret, a client
                              must still show one.
                            type: boolean
                        type: object
                      enableFallbackCertificate:
                        description: |-
                          EnableFallbackCertificate also serves clients that send no server name, with the Contour's
                          fallbackCertificate.
                        type: boolean
                      maximumProtocolVersion:
                        description: MaximumProtocolVersion is 1.2, or 1.3, the default.
                        type: string
                      minimumProtocolVersion:
                        description: MinimumProtocolVersion is 1.2, the default, or
                          1.3.
                        type: string
                      passthrough:
                        description: Passthrough hands connections to the tcpproxy
                          without decrypting them.
                        type: boolean
                      secretName:
                        description: SecretName names the Secret with the certificate.
                        type: string
                    type: object
                required:
                - fqdn
                type: object
            type: object
          status:
            default:
              currentStatus: NotReconciled
              description: Waiting for controller
            description: Status says whether they are served.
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
              currentStatus:
                description: CurrentStatus is valid, invalid, orphaned or NotReconciled.
                type: string
              description:
                description: Description is the first error, if there is one.
                type: string
              loadBalancer:
                description: LoadBalancer has the addresses of the proxies.
                properties:
                  ingress:
                    description: |-
                      Ingress is a list containing ingress points for the load-balancer.
                      Traffic intended for the service should be sent to these ingress points.
                    items:
                      description: |-
                        LoadBalancerIngress represents the status of a load-balancer ingress point:
                        traffic intended for the service should be sent to an ingress point.
                      properties:
                        hostname:
                          description: |-
                            Hostname is set for load-balancer ingress points that are DNS based
                            (typically AWS load-balancers)
                          type: string
                        ip:
                          description: |-
                            IP is set for load-balancer ingress points that are IP based
                            (typically GCE or OpenStack load-balancers)
                          type: string
                        ipMode:
                          description: |-
                            IPMode specifies how the load-balancer IP behaves, and may only be specified when the ip field is specified.
                            Setting this to "VIP" indicates that traffic is delivered to the node with
                            the destination set to the load-balancer's IP and port.
                            Setting this to "Proxy" indicates that traffic is delivered to the node or pod with
                            the destination set to the node's IP and node port or the pod's IP and port.
                            Service implementations may use this information to adjust traffic routing.
                          type: string
                        ports:
                          description: |-
                            Ports is a list of records of service ports
                            If used, every port defined in the service should have an entry in it
                          items:
                            description: PortStatus represents the error condition
                              of a service port
                            properties:
                              error:
                                description: |-
                                  Error is to record the problem with the service port
                                  The format of the error shall comply with the following rules:
                                  - built-in error values shall be specified in this file and those shall use
                                    CamelCase names
                                  - cloud provider specific error values must have names that comply with the
                                    format foo.example.com/CamelCase.
                                maxLength: 316
                                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                                type: string
                              port:
                                description: Port is the port number of the service
                                  port of which status is recorded here
                                format: int32
                                maximum: 2147483647
                                minimum: -2147483648
                                type: integer
                              protocol:
                                description: |-
                                  Protocol is the protocol of the service port of which status is recorded here
                                  The supported values are: "TCP", "UDP", "SCTP"
                                type: string
                            required:
                            - error
                            - port
                            - protocol
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
