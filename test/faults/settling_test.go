//go:build e2e

package faults_test

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/test/testkit"
)

const (
	// quietTime is many times the pause between two writes of one object.
	quietTime = 3 * time.Second
	// startTime outlasts a new process's wait for proxies, at whose end it judges every fleet again.
	startTime = 38 * time.Second

	// Faults in a map are found in another order each time.
	threeBadKeys = `nodeSelector: {"wrong c": v, "wrong a": v, "wrong b": v}`

	faultyMemberManifest = `
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: faulty}}
spec: {public-ports: [{port: 80}], %s}`

	faultyDeploymentManifest = `
apiVersion: operator.marin3r.3scale.net/v1alpha1
kind: EnvoyDeployment
metadata: {name: faulty}
spec: {envoyConfigRef: faulty-secrets, extraLabels: {"wrong c": v, "wrong a": v, "wrong b": v}}`
)

// faultyManifests have three faults each, all with the word "wrong" in them.
func faultyManifests() []string {
	var listeners, secrets []string
	for i, name := range []string{"wrong-c", "wrong-a", "wrong-b"} {
		listeners = append(listeners, fmt.Sprintf("{name: %[1]s, protocol: HTTPS, port: %[2]d, tls: {certificateRefs: [{name: %[1]s}]}}", name, 443+i))
		secrets = append(secrets, "{type: secret, generateFromTlsSecret: "+name+"}")
	}
	return []string{
		fmt.Sprintf(faultyMemberManifest, "faulty-services", "upstream-services: [wrong-c, wrong-a, wrong-b]"),
		fmt.Sprintf(faultyMemberManifest, "faulty-pods", "proxies: {"+threeBadKeys+"}"),
		fmt.Sprintf(proxyManifest, "faulty-secrets", "faulty", strings.Join(listeners, ", "), ""),
		fmt.Sprintf(proxyManifest, "faulty-placement", "faulty", httpListener, "proxies: {"+threeBadKeys+"}"),
		fmt.Sprintf(contourManifest, "faulty", "nodePlacement: {envoy: {"+threeBadKeys+"}}"),
		fmt.Sprintf(bareConfigManifest, "faulty-secrets", strings.Join(secrets, ", ")),
		fmt.Sprintf(bareConfigManifest, "faulty-fields", "{type: cluster, value: {name: app, wrong_c: 1, wrong_a: 1, wrong_b: 1}}"),
		faultyDeploymentManifest,
		fmt.Sprintf(routeManifest, "faulty", "{name: wrong-c}, {name: wrong-a}, {name: wrong-b}"),
	}
}

// statusWrites counts the calls that write a faulty object's status, also those that change nothing.
type statusWrites struct {
	mu     sync.Mutex
	byPath map[string]int
	last   time.Time
}

func (s *statusWrites) count(w http.ResponseWriter, r *http.Request, api http.Handler) {
	if r.Method != http.MethodGet && strings.Contains(r.URL.Path, "/faulty") && strings.HasSuffix(r.URL.Path, "/status") {
		s.mu.Lock()
		s.byPath[r.URL.Path]++
		s.last = time.Now()
		s.mu.Unlock()
	}
	api.ServeHTTP(w, r)
}

func (s *statusWrites) read() (byPath map[string]int, last time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.byPath), s.last
}

func TestTheStatusOfAnObjectWithThreeFaultsSettles(t *testing.T) {
	t.Parallel()
	w, writes := newWorld(t), &statusWrites{byPath: map[string]int{}}
	for _, l := range w.links {
		l.meddle(writes.count)
	}
	must(t, w.apply(plainGroupManifest, "faulty"))
	manifests := faultyManifests()
	for _, manifest := range manifests {
		must(t, w.apply("%s", manifest))
	}
	var settled map[string]int
	testkit.Eventually(t, func() error {
		var last time.Time
		if settled, last = writes.read(); time.Since(last) < quietTime || len(settled) <= len(manifests) {
			return fmt.Errorf("the group and its %d objects have not all been written and left alone: %v", len(manifests), settled)
		}
		return w.checkBlamed(manifests)
	})

	stir := func(when string, until time.Time) {
		w.edit(w.edition + 1)
		w.converge()
		w.touchUntil(manifests, until)
		if now, _ := writes.read(); !maps.Equal(now, settled) {
			t.Fatalf("%s, the writes of status went from\n%v to\n%v", when, settled, now)
		}
	}
	w.underLoad(func() {
		first, second := w.replicas[0], w.replicas[1]
		stir("under one leader", time.Now().Add(quietTime))
		first.Kill()
		w.awaitLeader(second)
		first.Start()
		started := time.Now()
		stir("after the leader was killed", time.Now().Add(quietTime))
		second.Stop(time.Minute)
		w.awaitLeader(first)
		stir("under a leader that started afresh", started.Add(startTime))
	})
	must(t, w.checkBlamed(manifests))
}

// touchUntil has each object translated again and again.
func (w *world) touchUntil(manifests []string, end time.Time) {
	pace := time.NewTicker(quietTime / 2)
	defer pace.Stop()
	for touched := false; !touched || time.Now().Before(end); <-pace.C {
		touched = true
		patch := fmt.Appendf(nil, `{"metadata":{"annotations":{"touched":"%d"}}}`, time.Now().UnixNano())
		for _, manifest := range manifests {
			object := &metav1.PartialObjectMetadata{}
			must(w.t, yaml.Unmarshal([]byte(manifest), object))
			object.Namespace = namespace
			must(w.t, w.Client.Patch(w.t.Context(), object, client.RawPatch(types.MergePatchType, patch)))
		}
	}
}

// checkBlamed says which objects are not refused for one of their faults.
func (w *world) checkBlamed(manifests []string) (err error) {
	var list struct {
		Items []struct {
			metav1.PartialObjectMetadata `json:",inline"`
			Status                       struct{ Conditions []metav1.Condition }
		}
	}
	must(w.t, yaml.Unmarshal([]byte(w.Kubectl(w.t, strings.Join(manifests, "\n---"), "get", "-f", "-", "-o", "json")), &list))
	if len(list.Items) != len(manifests) {
		return fmt.Errorf("there are %d of the %d objects", len(list.Items), len(manifests))
	}
	for _, object := range list.Items {
		if c := meta.FindStatusCondition(object.Status.Conditions, "Accepted"); c == nil || c.Status != metav1.ConditionFalse || !strings.Contains(c.Message, "wrong") {
			err = errors.Join(err, fmt.Errorf("%s %s has %+v", object.Kind, object.Name, c))
		}
	}
	return err
}
