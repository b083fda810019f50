package provision_test

import (
	"bytes"
	"crypto/tls"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/provision"
)

const allKinds = "configmap,deployment,pdb,secret,service"

func TestNoCallWhenNothingChanged(t *testing.T) {
	w := newWorld(t)
	w.want(workload(2))
	w.await("RollingOut", "")
	if calls := w.settle(); !slices.Contains(calls, "PATCH deployments/web-envoy") {
		t.Fatalf("calls are not recorded: %v", calls)
	}

	w.kubectl("annotate", allKinds, "web-envoy", "example.com/note=mine")
	w.kubectl("rollout", "restart", "deployment/web-envoy")
	w.report(available(2))
	w.await("", "")
	w.want(workload(2))
	calls := w.settle()
	w.stop()
	if calls = append(calls, w.settle()...); len(calls) > 0 {
		t.Errorf("called the API server: %v", calls)
	}
}

func TestDriftIsRepairedAndAdditionsAreKept(t *testing.T) {
	w := newWorld(t)
	w.want(workload(2))
	before := w.awaitObjects("web-envoy", everything...)
	w.kubectl("annotate", allKinds, "web-envoy", "example.com/note=mine")
	w.kubectl("label", allKinds, "web-envoy", "team=shop")
	w.kubectl("rollout", "restart", "deployment/web-envoy")
	template := w.deployment().Spec.Template

	edit := func(kind, patch string) {
		w.must(w.cluster.Client.Patch(t.Context(), before[kind].DeepCopyObject().(client.Object), client.RawPatch(types.JSONPatchType, []byte(patch))))
	}
	for _, patch := range []string{
		`[{"op": "replace", "path": "/spec/replicas", "value": 7}]`,
		`[{"op": "replace", "path": "/spec/template/spec/initContainers/0/image", "value": "other"}]`,
		`[{"op": "add", "path": "/spec/template/spec/containers/0/args/-", "value": "--base-id=1"}]`,
		`[{"op": "remove", "path": "/spec/template/spec/containers/0/lifecycle"}]`,
		`[{"op": "remove", "path": "/metadata/ownerReferences"}]`,
	} {
		edit("Deployment", patch)
		awaitObject(w, func(d *appsv1.Deployment) bool {
			return *d.Spec.Replicas == 2 && d.Spec.Template.String() == template.String() && len(d.OwnerReferences) == 1
		})
	}
	for _, patch := range []string{
		`[{"op": "add", "path": "/spec/selector/extra", "value": "x"}]`,
		`[{"op": "replace", "path": "/spec/ports/0/port", "value": 81}]`,
		`[{"op": "add", "path": "/spec/ports/-", "value": {"name": "more", "port": 82}}]`,
	} {
		edit("Service", patch)
		awaitObject(w, func(s *corev1.Service) bool {
			return len(s.Spec.Selector) == 2 && len(s.Spec.Ports) == 1 && s.Spec.Ports[0].Port == 80
		})
	}
	edit("ConfigMap", `[{"op": "replace", "path": "/data/envoy.yaml", "value": "{}"}]`)
	awaitObject(w, func(c *corev1.ConfigMap) bool { return strings.Contains(c.Data["envoy.yaml"], "pennant_xds") })
	edit("Secret", `[{"op": "replace", "path": "/data/tls.key", "value": "AAAA"}]`)
	awaitObject(w, func(s *corev1.Secret) bool { return bytes.Contains(s.Data["tls.key"], []byte("PRIVATE KEY")) })

	moved := workload(3)
	moved.Ports[0].Number = 8080
	w.want(moved)
	awaitObject(w, func(s *corev1.Service) bool { return len(s.Spec.Ports) == 1 && s.Spec.Ports[0].Port == 8080 })
	awaitObject(w, func(d *appsv1.Deployment) bool {
		return *d.Spec.Replicas == 3 && d.Spec.Template.String() == template.String()
	})
	for kind, object := range w.objects("web-envoy") {
		if object.GetAnnotations()["example.com/note"] != "mine" || object.GetLabels()["team"] != "shop" {
			t.Errorf("%s lost the user's metadata", kind)
		}
	}

	w.kubectl("delete", "--wait=false", allKinds, "web-envoy")
	w.awaitObjects("web-envoy", everything...)
}

func TestAnEditThatIsInvalidBesideOursIsUndone(t *testing.T) {
	w := newWorld(t)
	w.want(workload(1))
	w.deployment()
	w.kubectl("rollout", "restart", "deployment/web-envoy")
	template := w.deployment().Spec.Template
	restored := func(d *appsv1.Deployment) bool { return d.Spec.Template.String() == template.String() }

	const envoy = "/spec/template/spec/containers/0"
	replace := func(path, value string) {
		w.kubectl("patch", "deployment", "web-envoy", "--type=json", `--patch=[{"op": "replace", "path": "`+path+`", "value": `+value+`}]`)
	}
	for path, value := range map[string]string{
		envoy + "/readinessProbe":       `{"tcpSocket": {"port": 80}}`,
		envoy + "/lifecycle/preStop":    `{"sleep": {"seconds": 5}}`,
		envoy + "/env/0":                `{"name": "POD_NAME", "value": "x"}`,
		envoy + "/resources":            `{"limits": {"memory": "100Mi"}}`,
		"/spec/template/spec/volumes/1": `{"name": "config", "emptyDir": {}}`,
	} {
		replace(path, value)
		awaitObject(w, restored)
	}

	// A field that arrives with the repair can still be taken back.
	w.stop()
	replace(envoy+"/readinessProbe", `{"tcpSocket": {"port": 80}}`)
	placed := workload(1)
	placed.Proxies.NodeSelector = map[string]string{"pool": "edge"}
	w.want(placed)
	w.await("RollingOut", "")
	if got := w.deployment().Spec.Template.Spec.NodeSelector; got["pool"] != "edge" {
		t.Fatalf("the node selector is %v", got)
	}
	w.want(workload(1))
	awaitObject(w, restored)
}

func TestOthersObjectsAreNeverTouched(t *testing.T) {
	for name, create := range map[string][]string{
		"Secret":              {"create", "secret", "generic", "web-envoy"},
		"ConfigMap":           {"create", "configmap", "web-envoy"},
		"Deployment":          {"create", "deployment", "web-envoy", "--image=theirs"},
		"Service":             {"create", "service", "clusterip", "web-envoy", "--tcp=99"},
		"PodDisruptionBudget": {"create", "pdb", "web-envoy", "--selector=a=b", "--min-available=1"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.kubectl(create...)
			if name == "Deployment" { // is another front end's
				w.kubectl("label", name, "web-envoy", "pennant.dev/owner-kind=gwproxy", "pennant.dev/owner-name=web")
			}
			theirs := w.objects("web-envoy")[name]
			w.want(workload(2))
			w.await("NameConflict", name+" web-envoy exists")
			w.settle()
			if _, made := w.objects("web-envoy")["Deployment"]; made && (name == "Secret" || name == "ConfigMap") {
				t.Errorf("Pods would mount another's %s", name)
			}
			w.kubectl("delete", "loadbalancer", "web")
			clear(w.wishes)
			w.publish()
			if now := w.awaitObjects("web-envoy", name)[name]; now.GetResourceVersion() != theirs.GetResourceVersion() {
				t.Errorf("changed to %v", now)
			}

			w.createOwner()
			w.want(workload(2))
			w.await("NameConflict", name)
			w.must(w.cluster.Client.Delete(t.Context(), theirs))
			w.await("RollingOut", "")
		})
	}
}

func TestUnwantedObjectsGo(t *testing.T) {
	w := newWorld(t)
	w.want(workload(2))
	w.awaitObjects("web-envoy", everything...)
	w.want(&provision.Workload{Replicas: 1})
	w.awaitObjects("web-envoy", "ConfigMap", "Deployment", "Secret")

	w.want(workload(2))
	earlier := w.awaitObjects("web-envoy", everything...)
	w.stop()
	w.kubectl("delete", "loadbalancer", "web")
	w.createOwner()
	w.want(workload(2))
	w.await("RollingOut", "")
	for kind, object := range w.awaitObjects("web-envoy", everything...) {
		if object.GetUID() == earlier[kind].GetUID() || metav1.GetControllerOf(object).UID != w.owner.UID {
			t.Errorf("the earlier owner's %s is still there", kind)
		}
	}

	// A copy keeps the labels and the owner, but is the user's.
	copied := &corev1.ConfigMap{ObjectMeta: w.objects("web-envoy")["ConfigMap"].(*corev1.ConfigMap).ObjectMeta}
	copied.Name, copied.ResourceVersion = "copy", ""
	w.must(w.cluster.Client.Create(t.Context(), copied))
	w.stop()
	w.kubectl("delete", "loadbalancer", "web")
	clear(w.wishes)
	w.settle()
	w.awaitObjects("web-envoy")
	w.awaitObjects("copy", "ConfigMap")
}

func TestOrphansStayUntilANewOwnerAdoptsThem(t *testing.T) {
	w := newWorld(t)
	w.want(workload(2))
	orphans := w.awaitObjects("web-envoy", everything...)
	// The garbage collector's part. The front end has yet to see the deletion.
	w.kubectl("delete", "loadbalancer", "web", "--cascade=orphan", "--wait=false")
	for _, object := range orphans {
		w.must(w.cluster.Client.Patch(t.Context(), object, client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"ownerReferences": null}}`))))
	}
	w.await("Provisioning", "")
	w.settle()
	w.kubectl("patch", "loadbalancer", "web", "--type=merge", `--patch={"metadata": {"finalizers": null}}`)
	clear(w.wishes)
	w.settle()

	w.createOwner()
	w.want(workload(2))
	w.await("RollingOut", "")
	for kind, object := range w.awaitObjects("web-envoy", everything...) {
		if object.GetUID() != orphans[kind].GetUID() || metav1.GetControllerOf(object).UID != w.owner.UID {
			t.Errorf("the %s was not kept and adopted", kind)
		}
	}
}

func TestCredentialsAreRenewedWithoutAWorkload(t *testing.T) {
	w := newWorld(t)
	w.authority.LeafLifetime = 4 * time.Second
	w.want(nil)
	w.await("NoWorkload", "")
	if calls := w.settle(); len(calls) > 0 {
		t.Errorf("with nothing wanted: %v", calls)
	}
	w.want(workload(2))
	w.await("RollingOut", "")
	w.want(nil)
	w.settle()

	before := w.objects("web-envoy")["Secret"].(*corev1.Secret)
	after := awaitObject(w, func(s *corev1.Secret) bool { return !bytes.Equal(s.Data["tls.crt"], before.Data["tls.crt"]) })
	pair, err := tls.X509KeyPair(after.Data["tls.crt"], after.Data["tls.key"])
	w.must(err)
	if identity, _ := pki.Identify(pair.Leaf); identity.UID != string(w.owner.UID) || identity.Fleet != "loadbalancer/"+w.owner.Namespace+"/web" {
		t.Errorf("renewed for %v", identity)
	}
	w.must(w.cluster.Client.Delete(t.Context(), after))
	w.awaitObjects("web-envoy", everything...)
}

func TestCredentialsFollowTheCA(t *testing.T) {
	w := newWorld(t)
	w.authority = pki.NewAuthority("pennant-system", slog.Default())
	w.want(workload(1))
	w.awaitObjects("web-envoy", "ConfigMap", "Service")
	for range 2 {
		ca, err := w.authority.Generate()
		w.must(err)
		w.authority.Observe(ca)
		awaitObject(w, func(s *corev1.Secret) bool {
			return bytes.Equal(s.Data["ca.crt"], ca.Data["tls.crt"]) && s.Labels["pennant.dev/authority"] == "pennant-system"
		})
	}
}
