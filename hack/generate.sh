#!/usr/bin/env bash
# Rewrites the generated files. With --check, it also fails if that changed,
# added or removed one; uncommitted work makes no difference.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

controller_gen() { go tool -modfile=tools/go.mod controller-gen "$@"; }

# rights NAME PACKAGE turns a package's rights.go into a role of the chart.
rights() {
  controller_gen "rbac:roleName=$1,fileName=$1.yaml" "paths=./$2" output:rbac:dir=deploy/chart/rights
}

gateway_api() {
  local module channel
  go mod download sigs.k8s.io/gateway-api
  module=$(go list -m -f '{{.Dir}}' sigs.k8s.io/gateway-api)
  for channel in standard experimental; do
    rm -rf "deploy/crds/gateway-api/$channel"
    mkdir "deploy/crds/gateway-api/$channel"
    # The admission policy beside them is not a CRD, and is for the cluster's owner to choose.
    install -m 644 "$module/config/crd/$channel"/gateway.networking.k8s.io_[!v]*.yaml "deploy/crds/gateway-api/$channel"
  done
}

generate() {
  controller_gen object crd paths=./apis/... output:crd:dir="$scratch/crds"
  # The CRD of a kind that is gone must go too.
  rm -f deploy/chart/{definitions,rights}/*.yaml
  for crd in "$scratch"/crds/*.yaml; do
    # The annotation tells Pennant's CRDs from those of the same names that others install.
    awk -f hack/bound-int32.awk "$crd" | awk -f hack/bound-quantity.awk | awk -f hack/trim-descriptions.awk |
      awk '{ print } /^    controller-gen.kubebuilder.io\/version:/ { print "    pennant.dev/own-crd: \"true\"" }' >"deploy/chart/definitions/${crd##*/}"
  done
  gateway_api
  rights shared internal/controlplane
  for file in controllers/*/rights.go; do
    rights "$(basename "${file%/*}")" "${file%/*}"
  done
  go generate ./...
}

checksums() {
  git ls-files -z --cached --others --exclude-standard | while IFS= read -r -d '' file; do
    if [[ -f $file ]]; then cksum "$file"; fi
  done | sort -k 3
}

if [[ ${1-} != --check ]]; then
  generate
  exit
fi

checksums >"$scratch/before"
generate
checksums >"$scratch/after"
if ! diff "$scratch/before" "$scratch/after" >"$scratch/changes"; then
  echo "These generated files were out of date. They are current now; commit them:" >&2
  sed -n 's/^[<>] [0-9]* [0-9]* /  /p' "$scratch/changes" | sort -u >&2
  exit 1
fi
