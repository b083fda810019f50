package testenv

import (
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/test/testkit"
)

// Await returns an object of empty's kind once it exists and passes check.
func Await[T client.Object](t testing.TB, s *APIServer, namespace, name string, empty T, check func(T) error) (object T) {
	t.Helper()
	testkit.Eventually(t, func() error {
		object = empty.DeepCopyObject().(T)
		if err := s.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, object); err != nil {
			return err
		}
		return check(object)
	})
	return object
}

// AwaitEvent returns the message of a warning on an object.
func (s *APIServer) AwaitEvent(t testing.TB, namespace, kind, name, reason string) (message string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		var events corev1.EventList
		if err := s.Client.List(t.Context(), &events, client.InNamespace(namespace)); err != nil {
			return err
		}
		i := slices.IndexFunc(events.Items, func(e corev1.Event) bool {
			return e.InvolvedObject.Kind == kind && e.InvolvedObject.Name == name && e.Reason == reason && e.Type == corev1.EventTypeWarning
		})
		if i < 0 {
			return fmt.Errorf("no %s Event on %s %s among %d", reason, kind, name, len(events.Items))
		}
		message = events.Items[i].Message
		return nil
	})
	return message
}
