#!/usr/bin/env bash
# Runs the end-to-end test on a node of its own, and removes the node afterwards.
# Arguments go to the test binary, such as -test.run=NAME.
set -euo pipefail
cd "$(dirname "$0")"

work=$(mktemp -d /tmp/pennant-node.XXXXXX) # $TMPDIR may be too long for a socket
export NODE=$work/node
trap './node.sh down && rm -rf --one-file-system "$work"' EXIT
trap 'exit 130' INT TERM
./node.sh check

# The node has no way out, so everything is compiled first.
mkdir -p "$work"/{bin,app,envoy/root,build/out,build/etc/ssl/certs}
export CGO_ENABLED=0
go test -c -vet off -ldflags -w -tags e2e -o "$work/bin/e2e.test" ../e2e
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
./node.sh exec ctr -n k8s.io images tag localhost/pennant:test localhost/pennant:upgrade >/dev/null
./node.sh exec env -C ../e2e "$work/bin/e2e.test" -test.v -test.timeout=20m -image=localhost/pennant:test -pennant="$work/build/out/pennant" \
  -upgrade-image=localhost/pennant:upgrade -app-image=localhost/app:test -envoy-image=localhost/envoy:test "$@"
