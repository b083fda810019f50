# Sourced by the scripts that run a suite on a node of their own, which is removed when they end.
# The node has no way out, so they compile all that they need before start_node.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

work=$(mktemp -d /tmp/pennant-node.XXXXXX) # $TMPDIR may be too long for a socket
export NODE=$work/node CGO_ENABLED=0
trap './node.sh down && rm -rf --one-file-system "$work"' EXIT
trap 'exit 130' INT TERM
./node.sh check
mkdir "$work/bin"
pennant=$work/build/out/pennant

# start_node loads the images localhost/app:test, localhost/envoy:test and localhost/pennant:test.
start_node() {
  local envoy library
  mkdir -p "$work"/{app,envoy/root,build/out,build/etc/ssl/certs}
  go build -ldflags '-s -w' -o "$work/build/out" ../../cmd/pennant ../../cmd/pennant-agent
  go build -ldflags '-s -w' -o "$work/app" ../e2e/app
  cp ../e2e/app/Dockerfile "$work/app"

  # Like the stock image, this one has envoy on its PATH and no shell.
  envoy=$(command -v envoy)
  install -D "$envoy" "$work/envoy/root/usr/local/bin/envoy"
  ldd "$envoy" | grep -o '/[^ ]*' | while read -r library; do install -D "$library" "$work/envoy/root$library"; done
  printf 'FROM scratch\nCOPY root /\nENV PATH=/usr/local/bin\n' >"$work/envoy/Dockerfile"

  # The last stage of Pennant's own Dockerfile, with a folder in place of the
  # first, whose base image cannot be pulled.
  cp ../../LICENSE "$work/build"
  touch "$work/build/etc/ssl/certs/ca-certificates.crt"
  sed -n '/^FROM scratch/,$ { s/ --from=build//; p }' ../../Dockerfile >"$work/build/Dockerfile"

  ./node.sh up "$work/app"
  ./node.sh image localhost/app:test "$work/app"
  ./node.sh image localhost/envoy:test "$work/envoy"
  ./node.sh image localhost/pennant:test "$work/build"
}

tag_image() { ./node.sh exec ctr -n k8s.io images tag "$@" >/dev/null; }
