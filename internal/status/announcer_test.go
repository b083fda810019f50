package status_test

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/test/testenv"
)

func TestAFaultIsAnnouncedOnceAndThenBeforeItsEventExpires(t *testing.T) {
	c := testenv.Shared(t).Client
	synctest.Test(t, func(t *testing.T) {
		var announcer status.Announcer
		events := make(chan string, 100)
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		defer running.Wait()
		defer stop()
		running.Go(func() {
			announcer.Write(ctx, replica.Term{Client: c, Log: slog.New(slog.DiscardHandler), Warn: func(object *corev1.ObjectReference, _, message string) {
				events <- fmt.Sprint(object.Kind, " ", object.UID, " ", message)
			}})
		})
		notice := func(uid types.UID, messages ...string) {
			n := status.Notice{Object: &networkingv1.Ingress{ObjectMeta: metav1.ObjectMeta{Name: "web", UID: uid}}}
			for _, message := range messages {
				n.Faults = append(n.Faults, status.Fault{Reason: "Broken", Message: message})
			}
			announcer.Update(types.NamespacedName{Name: "web"}, n, true)
		}
		expect := func(after time.Duration, want ...string) {
			t.Helper()
			time.Sleep(after) // on the bubble's clock
			synctest.Wait()
			var got []string
			for len(events) > 0 {
				got = append(got, <-events)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("(-want +got)\n%s", diff)
			}
		}

		notice("one", "a")
		expect(0, "Ingress one a")
		notice("one", "a", "b")
		expect(30*time.Minute, "Ingress one b")
		expect(29*time.Minute, "Ingress one a", "Ingress one b")
		notice("two", "a")
		expect(0, "Ingress two a")
		notice("two")
		expect(2 * time.Hour)

		notice("two", "1", "2", "3", "4", "5", "6", "7", "8", "9")
		expect(0, "Ingress two 1", "Ingress two 2", "Ingress two 3", "Ingress two 4", "Ingress two 5", "Ingress two 6", "Ingress two 7", "Ingress two 8")
	})
}
