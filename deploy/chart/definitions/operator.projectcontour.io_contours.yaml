---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: contours.operator.projectcontour.io
spec:
  group: operator.projectcontour.io
  names:
    kind: Contour
    listKind: ContourList
    plural: contours
    singular: contour
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Available")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Available")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Programmed")].status
      name: Programmed
      type: string
    - jsonPath: .status.address
      name: Address
      type: string
    - jsonPath: .status.portSummary
      name: Ports
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Contour is a fleet of Envoys that serves Ingresses and HTTPProxies. An empty spec is a
          working ingress controller.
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
            description: Spec describes the fleet and what it serves.
            properties:
              accessLog:
                description: AccessLog is what the Envoys write for each request.
                properties:
                  format:
                    description: Format is envoy, the default, which is a line of
                      text, or json.
                    enum:
                    - envoy
                    - json
                    type: string
                  formatString:
                    description: FormatString replaces the line of text. It has Envoy's
                      operators, such as %RESPONSE_CODE%.
                    maxLength: 8192
                    type: string
                  jsonFields:
                    description: JSONFields replaces the fields of json. Each is a
                      known name such as method, or NAME=%OPERATOR%.
                    items:
                      maxLength: 512
                      type: string
                    maxItems: 128
                    type: array
                  level:
                    description: |-
                      Level is info, the default, error for statuses from 300, critical for those from 500, or
                      disabled.
                    enum:
                    - info
                    - error
                    - critical
                    - disabled
                    type: string
                type: object
              enableExternalNameService:
                description: |-
                  EnableExternalNameService admits backends of type ExternalName, with
                  which an Ingress can reach whatever the Envoys can.
                type: boolean
              envoy:
                description: Envoy chooses the kind of the Envoys' workload.
                properties:
                  replicas:
                    description: Replicas is the number of a Deployment's Pods, and
                      of each Gateway's. The default is 2.
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                    type: integer
                  workloadType:
                    description: WorkloadType is DaemonSet, the default, or Deployment.
                    enum:
                    - DaemonSet
                    - Deployment
                    type: string
                type: object
                x-kubernetes-validations:
                - message: 'replicas needs workloadType: Deployment'
                  rule: '!has(self.replicas) || has(self.workloadType) && self.workloadType
                    == ''Deployment'''
              fallbackCertificate:
                description: |-
                  FallbackCertificate names the Secret that is shown to clients that send no server
                  name, for the HTTPProxies that enable it. It must be delegated to their namespaces.
                properties:
                  name:
                    description: Name is its name.
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    description: Namespace is its namespace.
                    maxLength: 63
                    minLength: 1
                    type: string
                required:
                - name
                - namespace
                type: object
              gatewayClassRef:
                description: GatewayClassRef has no effect.
                maxLength: 253
                minLength: 1
                type: string
              gatewayControllerName:
                description: GatewayControllerName is the controllerName of the GatewayClasses
                  to serve.
                maxLength: 253
                minLength: 1
                type: string
              hostOwnership:
                description: |-
                  HostOwnership is Shared, the default, where any namespace may add paths
                  to any host, or FirstNamespace, where a host belongs to the namespace of
                  the oldest object that names it.
                enum:
                - Shared
                - FirstNamespace
                type: string
              ingressClassName:
                description: |-
                  IngressClassName is the class that is served, or several with commas
                  between them. Without it, Ingresses of no class and of the class
                  "contour" are served.
                maxLength: 253
                minLength: 1
                type: string
              ingressStatusAddresses:
                description: |-
                  IngressStatusAddresses are the IP addresses and host names that
                  Ingresses show in place of those of the Envoys' Service.
                items:
                  maxLength: 253
                  type: string
                maxItems: 16
                type: array
                x-kubernetes-list-type: set
              namespace:
                default: {}
                description: Namespace is where the Envoys and the relays run.
                properties:
                  name:
                    default: projectcontour
                    description: Name names it. It is created if it does not exist.
                    maxLength: 253
                    minLength: 1
                    type: string
                  removeOnDeletion:
                    default: false
                    description: |-
                      RemoveOnDeletion deletes it, and all that it holds, with the Contour,
                      provided that it was created for this Contour.
                    type: boolean
                type: object
              networkPublishing:
                default: {}
                description: NetworkPublishing says how clients reach the Envoys.
                properties:
                  envoy:
                    default: {}
                    description: Envoy describes the Envoys' ports and Service.
                    properties:
                      containerPorts:
                        default:
                        - name: http
                          portNumber: 8080
                        - name: https
                          portNumber: 8443
                        description: ContainerPorts are the ports on which Envoy listens,
                          named http and https.
                        items:
                          description: ContainerPort is a port on which Envoy listens.
                          properties:
                            name:
                              description: Name is http or https.
                              maxLength: 253
                              minLength: 1
                              type: string
                            portNumber:
                              description: PortNumber is the port.
                              format: int32
                              maximum: 65535
                              minimum: 1
                              type: integer
                          required:
                          - name
                          - portNumber
                          type: object
                        maxItems: 2
                        minItems: 2
                        type: array
                      loadBalancer:
                        default: {}
                        description: LoadBalancer describes the balancer of a LoadBalancerService.
                        properties:
                          providerParameters:
                            default: {}
                            description: ProviderParameters are those of the cloud
                              that runs the balancer.
                            properties:
                              aws:
                                description: AWS describes a balancer of AWS.
                                properties:
                                  allocationIds:
                                    description: AllocationIDs are the Elastic IPs
                                      of an external NLB.
                                    items:
                                      type: string
                                    type: array
                                  type:
                                    default: Classic
                                    description: Type is Classic or NLB.
                                    enum:
                                    - Classic
                                    - NLB
                                    type: string
                                type: object
                              azure:
                                description: Azure describes a balancer of Azure.
                                properties:
                                  address:
                                    description: Address is the IP address to ask
                                      for.
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                  resourceGroup:
                                    description: ResourceGroup holds the address of
                                      an external balancer.
                                    maxLength: 90
                                    minLength: 1
                                    type: string
                                  subnet:
                                    description: Subnet holds the address of an internal
                                      balancer.
                                    maxLength: 80
                                    minLength: 1
                                    type: string
                                type: object
                              gcp:
                                description: GCP describes a balancer of Google Cloud.
                                properties:
                                  address:
                                    description: Address is the IP address to ask
                                      for.
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                  subnet:
                                    description: Subnet holds the address of an internal
                                      balancer.
                                    maxLength: 63
                                    minLength: 1
                                    type: string
                                type: object
                              type:
                                default: AWS
                                description: Type is the cloud. The default also works
                                  on any other.
                                enum:
                                - AWS
                                - Azure
                                - GCP
                                type: string
                            type: object
                          scope:
                            default: External
                            description: Scope is External, for the internet, or Internal,
                              for the cluster's network.
                            enum:
                            - External
                            - Internal
                            type: string
                        type: object
                      nodePorts:
                        description: NodePorts pin the ports of a NodePortService,
                          named http and https.
                        items:
                          description: NodePort is a port of every node that leads
                            to the Envoys.
                          properties:
                            name:
                              description: Name is http or https.
                              maxLength: 253
                              minLength: 1
                              type: string
                            portNumber:
                              description: PortNumber is the port. Without it, Kubernetes
                                chooses one.
                              format: int32
                              maximum: 65535
                              minimum: 1
                              type: integer
                          required:
                          - name
                          type: object
                        maxItems: 2
                        minItems: 2
                        type: array
                      type:
                        default: LoadBalancerService
                        description: Type is the type of the Service.
                        enum:
                        - LoadBalancerService
                        - NodePortService
                        - ClusterIPService
                        type: string
                    type: object
                type: object
              nodePlacement:
                description: NodePlacement chooses the nodes of the Envoys and of
                  the relays.
                properties:
                  contour:
                    description: Contour places the relays.
                    properties:
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: NodeSelector restricts the Pods to nodes that
                          have these labels.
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
                    type: object
                  envoy:
                    description: Envoy places the Envoys.
                    properties:
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: NodeSelector restricts the Pods to nodes that
                          have these labels.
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
                    type: object
                type: object
              numTrustedHops:
                description: NumTrustedHops is the number of proxies before the Envoys
                  whose X-Forwarded-For is believed.
                format: int32
                minimum: 0
                maximum: 2147483647
                type: integer
              onDemandCertificates:
                description: |-
                  OnDemandCertificates has a Gateway's Envoys fetch the certificate of a host
                  when a client first asks for it. New hosts are then served at once, however
                  many there are, but one not yet fetched cannot be while Pennant is away.
                type: boolean
              proxies:
                description: Proxies describes the Envoy Pods and their Service further.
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
              rateLimitService:
                description: RateLimitService counts the global rate limits of HTTPProxies.
                properties:
                  defaultGlobalRateLimitPolicy:
                    description: DefaultGlobalRateLimitPolicy holds for each root
                      that has no global policy of its own.
                    properties:
                      descriptors:
                        description: Descriptors are each sent, where all their entries
                          apply.
                        items:
                          description: RateLimitDescriptor is a list of keys and values.
                          properties:
                            entries:
                              description: Entries each give one key and value.
                              items:
                                description: RateLimitDescriptorEntry has exactly
                                  one of its fields.
                                properties:
                                  genericKey:
                                    description: GenericKey is a fixed key and value.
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
                                    description: RequestHeader takes its value from
                                      a header.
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
                                    description: RequestHeaderValueMatch has the key
                                      header_match, and applies to some requests.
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
                                          description: HeaderMatchCondition has a
                                            name and one test.
                                          properties:
                                            contains:
                                              description: Contains is part of the
                                                value.
                                              type: string
                                            exact:
                                              description: Exact is the value.
                                              type: string
                                            ignoreCase:
                                              description: IgnoreCase applies to each
                                                test but regex.
                                              type: boolean
                                            name:
                                              description: Name names the header,
                                                in any case.
                                              type: string
                                            notcontains:
                                              description: NotContains is not part
                                                of the value.
                                              type: string
                                            notexact:
                                              description: NotExact is not the value.
                                              type: string
                                            notpresent:
                                              description: NotPresent holds if there
                                                is none.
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
                                              description: TreatMissingAsEmpty lets
                                                notcontains and notexact hold where
                                                there is no such header.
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
                        description: Disabled asks nothing, despite the host's policy
                          or the Contour's default.
                        type: boolean
                    type: object
                  domain:
                    description: Domain is sent with each question. The default is
                      contour.
                    maxLength: 253
                    type: string
                  enableResourceExhaustedCode:
                    description: EnableResourceExhaustedCode refuses gRPC calls with
                      RESOURCE_EXHAUSTED, and not UNAVAILABLE.
                    type: boolean
                  enableXRateLimitHeaders:
                    description: EnableXRateLimitHeaders tells clients their quota
                      in X-RateLimit headers.
                    type: boolean
                  extensionService:
                    description: ExtensionService names the server.
                    properties:
                      name:
                        description: Name is its name.
                        maxLength: 253
                        minLength: 1
                        type: string
                      namespace:
                        description: Namespace is its namespace.
                        maxLength: 63
                        minLength: 1
                        type: string
                    required:
                    - name
                    - namespace
                    type: object
                  failOpen:
                    description: FailOpen lets requests pass when the server fails.
                      Otherwise they are answered 500.
                    type: boolean
                required:
                - extensionService
                type: object
              replicas:
                default: 2
                description: |-
                  Replicas is the number of relays, which stand between the Envoys and
                  Pennant. With 0 the Envoys connect to Pennant itself.
                format: int32
                maximum: 100
                minimum: 0
                type: integer
              rootNamespaces:
                description: RootNamespaces are the only ones whose HTTPProxies may
                  be roots. By default any may.
                items:
                  maxLength: 63
                  type: string
                maxItems: 1024
                type: array
                x-kubernetes-list-type: set
              shadow:
                description: |-
                  Shadow serves the routes but writes no status to Ingresses, HTTPProxies or
                  objects of Gateway API, so that nothing that follows their addresses moves traffic here.
                type: boolean
              timeouts:
                description: Timeouts hold for all the routes.
                properties:
                  connectTimeout:
                    description: ConnectTimeout bounds connecting to a backend. The
                      default is 2s, and it cannot be infinite.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$
                    type: string
                  connectionIdleTimeout:
                    description: ConnectionIdleTimeout closes a client's connection
                      that has no request. The default is 60s.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                  connectionShutdownGracePeriod:
                    description: |-
                      ConnectionShutdownGracePeriod is the time between the two GOAWAY frames of HTTP/2. The default
                      is 5s.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                  delayedCloseTimeout:
                    description: DelayedCloseTimeout is the wait for a client to close
                      first. The default is 1s.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                  maxConnectionDuration:
                    description: MaxConnectionDuration drains a client's connection
                      at this age. By default there is none.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                  requestTimeout:
                    description: RequestTimeout bounds the arrival of a whole request.
                      By default nothing does.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                  streamIdleTimeout:
                    description: StreamIdleTimeout ends a request that is silent.
                      The default is 5m.
                    pattern: ^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$
                    type: string
                type: object
              watchNamespaces:
                description: WatchNamespaces are the only ones whose Ingresses and
                  HTTPProxies are served. By default all are.
                items:
                  maxLength: 63
                  type: string
                type: array
                x-kubernetes-list-type: set
            type: object
          status:
            description: Status is what has become of the fleet.
            properties:
              address:
                description: Address is the IP address or host name at which clients
                  reach the fleet.
                type: string
              availableContours:
                description: AvailableContours is the number of available relays.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              availableEnvoys:
                description: AvailableEnvoys is the number of available Envoy Pods.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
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
              namespace:
                description: |-
                  Namespace is where the Envoys and the relays run. It differs from
                  spec.namespace.name while a change of that cannot be made.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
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
