---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    pennant.dev/own-crd: "true"
  name: clusters.clusterregistry.k8s.cisco.com
spec:
  group: clusterregistry.k8s.cisco.com
  names:
    kind: Cluster
    listKind: ClusterList
    plural: clusters
    singular: cluster
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.state
      name: Status
      type: string
    - jsonPath: .status.type
      name: Type
      type: string
    - jsonPath: .status.conditions[?(@.type=="ClustersSynced")].status
      name: Synced
      type: string
    - jsonPath: .spec.clusterID
      name: ID
      priority: 1
      type: string
    - jsonPath: .status.version
      name: Version
      priority: 1
      type: string
    - jsonPath: .status.provider
      name: Provider
      priority: 1
      type: string
    - jsonPath: .status.distribution
      name: Distribution
      priority: 1
      type: string
    - jsonPath: .status.locality.region
      name: Region
      priority: 1
      type: string
    - jsonPath: .status.message
      name: Status Message
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="ClustersSynced")].message
      name: Sync Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Cluster is this Kubernetes cluster, or a peer whose endpoints
          its proxies fail over to.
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
            description: Spec says which cluster it is, and how its API server is
              reached.
            properties:
              authInfo:
                description: AuthInfo has its kubeconfig.
                properties:
                  secretRef:
                    description: |-
                      SecretRef names a Secret of type k8s.cisco.com/cluster-registry-secret. For the local cluster,
                      Pennant writes it.
                    properties:
                      name:
                        description: Name is its name.
                        type: string
                      namespace:
                        description: Namespace is its namespace.
                        type: string
                    type: object
                type: object
              clusterID:
                description: ClusterID is the UID of its namespace kube-system.
                type: string
              kubernetesApiEndpoints:
                description: KubernetesAPIEndpoints are other ways to reach its API
                  server than the kubeconfig's.
                items:
                  description: KubernetesAPIEndpoint is an address of an API server.
                  properties:
                    caBundle:
                      description: CABundle replaces the kubeconfig's authorities.
                      format: byte
                      type: string
                    clientNetwork:
                      description: ClientNetwork is the network whose clusters use
                        it. Without one it is for all others.
                      type: string
                    serverAddress:
                      description: ServerAddress is a host or an IP address, with
                        or without a port and https://.
                      type: string
                  type: object
                type: array
            required:
            - clusterID
            type: object
          status:
            description: Status is what has been seen of it.
            properties:
              conditions:
                description: Conditions say more.
                items:
                  description: ClusterCondition is one aspect of a cluster's state.
                  properties:
                    lastHeartbeatTime:
                      description: LastHeartbeatTime is when anything of it last changed.
                      format: date-time
                      type: string
                    lastTransitionTime:
                      description: LastTransitionTime is when its status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Message says more.
                      type: string
                    observedGeneration:
                      description: ObservedGeneration is the generation that it describes.
                      format: int64
                      type: integer
                    reason:
                      description: Reason is its cause, in one word.
                      type: string
                    status:
                      description: Status is True, False or Unknown.
                      type: string
                    type:
                      description: Type names it.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              distribution:
                description: Distribution is EKS, PKE, GKE, AKS, KIND, IKS, OPENSHIFT,
                  RKE or K3S, if it is known.
                type: string
              kubeProxyVersions:
                description: KubeProxyVersions are those that the Nodes report.
                items:
                  type: string
                type: array
              kubeletVersions:
                description: KubeletVersions are those that the Nodes report.
                items:
                  type: string
                type: array
              leader:
                description: Leader is never set.
                type: boolean
              locality:
                description: Locality is where the Nodes are.
                properties:
                  region:
                    description: Region is regions on one line.
                    type: string
                  regions:
                    description: Regions are the values of topology.kubernetes.io/region.
                    items:
                      type: string
                    type: array
                  zones:
                    description: Zones are the values of topology.kubernetes.io/zone.
                    items:
                      type: string
                    type: array
                type: object
              message:
                description: Message says why it is not Ready.
                type: string
              provider:
                description: Provider is amazon, azure, google, kind, vsphere or cisco,
                  if it is known.
                type: string
              state:
                description: State is Ready, Failed, Disabled, MissingAuthInfo or
                  InvalidAuthInfo.
                type: string
              type:
                description: Type is Local or Peer.
                type: string
              version:
                description: Version is the API server's.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
