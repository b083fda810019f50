# For each front end: the API groups of its CRDs, and the kinds that are safe
# for whoever may edit a namespace. Its own rights are in rights/<name>.yaml.
cluster:
  groups: [clusterregistry.k8s.cisco.com]
  tenantKinds: {}
contour:
  groups: [operator.projectcontour.io, projectcontour.io]
  # A Contour reaches across namespaces, so it is for administrators alone.
  tenantKinds: {}
epic:
  groups: [epic.acnodal.io]
  tenantKinds:
    epic.acnodal.io: [gwendpointslices, gwproxies, gwroutes, lbservicegroups, loadbalancers, remoteendpoints]
maistra:
  groups: [maistra.io]
  # A control plane makes a Mesh and a Contour. A webhook checks the other two kinds.
  tenantKinds:
    maistra.io: [servicemeshmemberrolls, servicemeshmembers]
  readOnlyKinds:
    maistra.io: [servicemeshcontrolplanes]
marin3r:
  groups: [marin3r.3scale.net, operator.marin3r.3scale.net]
  tenantKinds:
    marin3r.3scale.net: [envoyconfigs]
    operator.marin3r.3scale.net: [envoydeployments]
  # Pennant writes these, and tenants may read them.
  readOnlyKinds:
    marin3r.3scale.net: [envoyconfigrevisions]
mesh:
  groups: [mesh.webmesh.io]
  # A Mesh issues identities for every namespace, and a NodeGroup holds its key.
  tenantKinds: {}
