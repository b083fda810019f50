//go:build e2e

package faults_test

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/pennant/pennant/test/testkit"
)

func TestStatusWritesHangOrConflict(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.underLoad(func() {
		admin := kubernetes.NewForConfigOrDie(w.Config).RESTClient()
		hung := map[*http.Request][]byte{}
		var mu sync.Mutex
		w.spoilStatusWrites(1, 1, func(_ http.ResponseWriter, call *http.Request, _ http.Handler) {
			body, _ := io.ReadAll(call.Body)
			kept := call.Clone(t.Context())
			kept.Body = io.NopCloser(bytes.NewReader(body))
			mu.Lock()
			hung[kept] = body
			mu.Unlock()
			<-call.Context().Done()
		})

		t.Log("the writes that hung arrive after all")
		mu.Lock()
		for call, body := range hung {
			testkit.Eventually(t, func() error {
				var now metav1.PartialObjectMetadata
				raw, err := admin.Get().AbsPath(call.URL.Path).DoRaw(t.Context())
				if err = cmp.Or(err, json.Unmarshal(raw, &now)); err == nil && bytes.Contains(body, []byte(strconv.Quote(now.ResourceVersion))) {
					return fmt.Errorf("%s has not been written again", call.URL.Path)
				}
				return err
			})
			answer := httptest.NewRecorder()
			if w.links[w.replicas[0]].api.ServeHTTP(answer, call); answer.Code != http.StatusConflict {
				t.Errorf("%s was answered with %d: %s", call.URL.Path, answer.Code, answer.Body)
			}
		}
		mu.Unlock()

		t.Log("writes are stored, and their answers hang")
		w.spoilStatusWrites(0, 1, func(_ http.ResponseWriter, call *http.Request, api http.Handler) {
			api.ServeHTTP(httptest.NewRecorder(), call)
			<-call.Context().Done()
		})

		t.Log("writes meet an object that has just changed")
		w.spoilStatusWrites(2, 5, func(rw http.ResponseWriter, call *http.Request, api http.Handler) {
			touch := fmt.Appendf(nil, `{"metadata": {"annotations": {"touched": %q}}}`, rand.Text())
			object := strings.TrimSuffix(call.URL.Path, "/status")
			if err := admin.Patch(types.MergePatchType).AbsPath(object).Body(touch).Do(context.Background()).Error(); err != nil {
				t.Error(err)
			}
			api.ServeHTTP(rw, call)
		})

		t.Log("a follower's call about the lease hangs, and the leader dies")
		leader := w.leader()
		w.hangOneLeaseCall(w.links[w.other(leader)])
		leader.Kill()
		w.edit(0)
		w.converge()
	})
}

// spoilStatusWrites makes an edit and converges, while the first few writes to each object's status go to spoil.
func (w *world) spoilStatusWrites(edition, times int, spoil meddler) {
	var mu sync.Mutex
	writes := map[string]int{}
	w.eachLink(func(l *link) {
		l.meddle(func(rw http.ResponseWriter, call *http.Request, api http.Handler) {
			mu.Lock()
			writes[call.URL.Path]++
			spoilt := strings.HasSuffix(call.URL.Path, "/status") && writes[call.URL.Path] <= times
			mu.Unlock()
			if spoilt {
				spoil(rw, call, api)
			} else {
				api.ServeHTTP(rw, call)
			}
		})
	})
	w.edit(edition)
	w.converge()
	w.eachLink(func(l *link) { l.meddle(nil) })

	mu.Lock()
	defer mu.Unlock()
	const group = "/apis/epic.acnodal.io/v1/namespaces/default/lbservicegroups/edge/status"
	if writes[group] < times {
		w.t.Errorf("only %d writes to the group were spoilt, want %d", writes[group], times)
	}
}

// hangOneLeaseCall returns once the call hangs.
func (w *world) hangOneLeaseCall(l *link) {
	hanging, done := make(chan struct{}), make(chan struct{})
	defer close(done)
	l.meddle(func(rw http.ResponseWriter, call *http.Request, api http.Handler) {
		if strings.Contains(call.URL.Path, "/leases/") {
			select {
			case hanging <- struct{}{}:
				<-call.Context().Done()
				return
			case <-done:
			}
		}
		api.ServeHTTP(rw, call)
	})
	<-hanging
}
