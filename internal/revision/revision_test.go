package revision

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Users' clusters hold revisions in this format, so it must stay readable.
func TestDecodeFormatVersion1(t *testing.T) {
	const name = "pennant-epic-44136fa355b3678a1146ad16f7e8649e" // printf '{}' | sha256sum
	for data, sound := range map[string]bool{
		`{"formatVersion":1,"content":"{}"}`:     true,
		`{"content": "{}", "formatVersion": 1}`:  true,
		`{"formatVersion":1,"content":"edited"}`: false,
		`{"formatVersion":2,"content":"{}"}`:     false,
		`[]`:                                     false,
	} {
		object := &appsv1.ControllerRevision{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: runtime.RawExtension{Raw: []byte(data)}}
		if got, ok := decode("epic", object); ok != sound || ok && got != (Revision{name, "{}"}) {
			t.Errorf("%s: got %v, %v", data, got, ok)
		}
	}
}
