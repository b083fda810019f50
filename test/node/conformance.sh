#!/usr/bin/env bash
# Runs Gateway API's conformance suite on a node of its own, with the CRDs of one channel.
# Usage: conformance.sh standard|experimental [flags of the suite]
source "$(dirname "$0")/start.sh"
channel=$1
shift

# load_program IMAGE PROGRAM loads an image that runs a static program.
load_program() {
  local dir
  dir=$(mktemp -d "$work/image.XXXXXX")
  cp -L "$2" "$dir/program"
  printf 'FROM scratch\nCOPY program /program\nENTRYPOINT ["/program"]\n' >"$dir/Dockerfile"
  ./node.sh image "$1" "$dir"
}

go -C ../conformance test -c -vet off -ldflags -w -o "$work/bin/conformance.test"
go -C ../conformance build -ldflags '-s -w' -o "$work/bin/echo-basic" sigs.k8s.io/gateway-api/conformance/echo-basic
start_node

# These are the names in the suite's manifests.
echo=registry.k8s.io/gateway-api/echo-basic
load_program $echo:v1.5.1 "$work/bin/echo-basic"
tag_image $echo:v1.5.1 $echo:v1.6.0-dev.2 $echo:v1.6.0-dev.3
load_program registry.k8s.io/coredns/coredns:v1.12.2 "$(command -v coredns)"

kubectl() { ./node.sh exec kubectl "$@"; }
kubectl apply --server-side -f "../../deploy/crds/gateway-api/$channel" >/dev/null
"$pennant" install --image localhost/pennant:test --envoy-image localhost/envoy:test | kubectl apply --server-side -f - >/dev/null
kubectl wait --for condition=Established crd --all >/dev/null
kubectl apply --server-side -f ../conformance/contour.yaml

# Both addresses are for a clusterIP: a free one of the node's range, and one outside it.
./node.sh exec env -C ../conformance "$work/bin/conformance.test" -test.v -test.timeout=40m -gateway-class=pennant \
  -usable-address=10.96.0.200 -unusable-address=192.0.2.1 -cleanup-base-resources=false "$@" || {
  kubectl logs --namespace pennant-system --selector app.kubernetes.io/name=pennant --tail 40
  exit 1
}
