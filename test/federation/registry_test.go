//go:build linux

package federation_test

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/discovery"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	"github.com/pennant/pennant/test/testkit"
)

// addNodes makes east look like EKS, and west like GKE in two regions.
func (w *world) addNodes(c *cluster) {
	const node = `{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {topology.kubernetes.io/region: %s, topology.kubernetes.io/zone: %[2]s-a, %s}},
		spec: {providerID: "%s://%[1]s", podCIDR: %[5]s}, status: {nodeInfo: {kubeletVersion: %s}}}`
	if c == w.east {
		w.apply(c, "", node, "one", "us-east", "", "aws", "10.1.0.0/24", "v1.33.1")
		return
	}
	w.apply(c, "", node, "one", "us-west", "cloud.google.com/gke-nodepool: main", "gce", "10.2.0.0/24", "v1.34.2")
	// Half the range of a Mesh's virtual addresses.
	w.apply(c, "", node, "two", "eu-west", "cloud.google.com/gke-nodepool: main", "gce", "172.16.0.0/13", "v1.34.1")
}

func testDetection(w *world) {
	server, err := discovery.NewDiscoveryClientForConfigOrDie(w.east.API.Config).ServerVersion()
	w.must(err)
	metadata := map[*cluster]clusterv1.ClusterMetadata{
		w.east: {
			Provider: "amazon", Distribution: "EKS", Version: server.GitVersion, KubeletVersions: []string{"v1.33.1"},
			Locality: &clusterv1.Locality{Region: "us-east", Regions: []string{"us-east"}, Zones: []string{"us-east-a"}},
		},
		w.west: {
			Provider: "google", Distribution: "GKE", Version: server.GitVersion, KubeletVersions: []string{"v1.34.1", "v1.34.2"},
			Locality: &clusterv1.Locality{Region: "eu-west, us-west", Regions: []string{"eu-west", "us-west"}, Zones: []string{"eu-west-a", "us-west-a"}},
		},
	}
	common := []string{"Ready=True/ClusterIsReady", "ClusterMetadataSet=True/ClusterMetadataSet", "LocalConflict=False/LocalClusterIsNotConflicting"}
	for here, there := range map[*cluster]*cluster{w.east: w.west, w.west: w.east} {
		local := w.awaitCluster(here, here.name, "Ready", slices.Concat(common, []string{"LocalCluster=True/ClusterIsLocal"})...)
		same(w, "the type of its own", local.Type, "Local")
		same(w, "the conditions of its own", len(local.Conditions), 4)
		same(w, "the metadata of its own", local.ClusterMetadata, metadata[here])
		peer := w.awaitCluster(here, there.name, "Ready", slices.Concat(common, []string{
			"LocalCluster=False/ClusterIsNotLocal", "ClustersSynced=True/ClustersAreSynced", "EndpointsUsable=True/EndpointsUsable",
		})...)
		same(w, "the type of the other", peer.Type, "Peer")
		same(w, "the metadata of the other", peer.ClusterMetadata, metadata[there])
		same(w, "leader", local.Leader || peer.Leader, false)
	}
	same(w, "the wide table", strings.Join(strings.Fields(w.east.API.Kubectl(w, "", "get", "clusters", "-o", "wide")), " "), fmt.Sprintf(
		"NAME STATUS TYPE SYNCED ID VERSION PROVIDER DISTRIBUTION REGION STATUS MESSAGE SYNC MESSAGE "+
			"east Ready Local %s %s amazon EKS us-east west Ready Peer True %s %[2]s google GKE eu-west, us-west", w.east.id, server.GitVersion, w.west.id))
}

// register adds a Cluster to east, until the case ends.
func (w *world) register(name, id, fields string) {
	w.Helper()
	w.apply(w.east, "", "{apiVersion: clusterregistry.k8s.cisco.com/v1alpha1, kind: Cluster, metadata: {name: %s}, spec: {clusterID: %q, %s}}", name, id, fields)
	w.removeLater(clusterNamed(name))
}

// awaitEvent waits for one on a Cluster of east.
func (w *world) awaitEvent(name, eventType, reason string) {
	w.Helper()
	testkit.Eventually(w, func() error {
		var events corev1.EventList
		w.must(w.east.API.Client.List(w.Context(), &events))
		var seen []string
		for _, e := range events.Items {
			if e.InvolvedObject.Kind == "Cluster" && e.InvolvedObject.Name == name {
				seen = append(seen, e.Type+" "+e.Reason)
			}
		}
		if !slices.Contains(seen, eventType+" "+reason) {
			return fmt.Errorf("the Events of Cluster %s are %q, want %s %s", name, seen, eventType, reason)
		}
		return nil
	})
}

func testLocalConflict(w *world) {
	w.register("twin", w.east.id, "")
	for _, name := range []string{"east", "twin"} {
		w.awaitCluster(w.east, name, "Failed", "LocalConflict=True/LocalClusterIsConflicting", "LocalCluster=True/ClusterIsLocal", "Ready=False/ClusterIsNotReady")
		w.awaitEvent(name, "Warning", "LocalClusterIsConflicting")
	}
	w.awaitCluster(w.east, "west", "Ready", "ClustersSynced=False/ClustersAreNotSynced")
	w.awaitEvent("west", "Warning", "ClustersAreNotSynced")

	// With another ID it is a peer, of which nothing is known.
	w.register("twin", "other", "")
	w.awaitCluster(w.east, "east", "Ready", "LocalConflict=False/LocalClusterIsNotConflicting")
	w.awaitEvent("east", "Normal", "LocalClusterIsNotConflicting")
	w.awaitEvent("twin", "Normal", "ClusterIsNotLocal")
}
