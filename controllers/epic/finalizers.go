package epic

import (
	"regexp"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/source"
)

// upstreamFinalizer matches those of EPIC's controller, of its endpoint server
// in each namespace, and of its agents on each node.
var upstreamFinalizer = regexp.MustCompile(`^(epic\.acnodal\.io/controller` +
	`|[^/]+\.(lb|rep|proxy|rt|slice)\.eds\.epic\.acnodal\.io` +
	`|[^/]+\.gwp\.node-agent\.epic\.acnodal\.io` +
	`|[^/]+\.lb\.controller-manager\.acnodal\.io/finalizer)$`)

// dropUpstreamFinalizers lets objects that were exported from EPIC be deleted.
func dropUpstreamFinalizers(b *frontend.Builder) {
	dropFinalizersOf(b, &epicv1.Account{})
	dropFinalizersOf(b, &epicv1.EPIC{})
	dropFinalizersOf(b, &epicv1.GWEndpointSlice{})
	dropFinalizersOf(b, &epicv1.GWProxy{})
	dropFinalizersOf(b, &epicv1.GWRoute{})
	dropFinalizersOf(b, &epicv1.LBServiceGroup{})
	dropFinalizersOf(b, &epicv1.LoadBalancer{})
	dropFinalizersOf(b, &epicv1.RemoteEndpoint{})
	dropFinalizersOf(b, &epicv1.ServicePrefix{})
}

func dropFinalizersOf[T source.Object](b *frontend.Builder, example T) {
	frontend.DropFinalizers(b, frontend.Watch(b, example), upstreamFinalizer.MatchString)
}
