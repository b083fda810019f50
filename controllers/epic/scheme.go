package epic

import (
	"k8s.io/apimachinery/pkg/runtime"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/dns"
)

// kinds are EPIC's own, and the one that is written for external-dns.
var kinds = runtime.NewSchemeBuilder(epicv1.AddToScheme, dns.AddToScheme)
