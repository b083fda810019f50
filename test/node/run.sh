#!/usr/bin/env bash
# Runs this folder's Go test on a node of its own, and removes the node afterwards.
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
go build -o "$work/bin" ../../cmd/pennant
go test -c -tags node -o "$work/bin/node.test" .
CGO_ENABLED=0 go build -o "$work/build/out" ../../cmd/pennant-agent
CGO_ENABLED=0 go build -o "$work/app" ./app
printf 'FROM scratch\nCOPY app /\nUSER 65532\nENTRYPOINT ["/app"]\n' >"$work/app/Dockerfile"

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
./node.sh exec "$work/bin/node.test" -test.v -test.timeout=10m -pennant="$work/bin/pennant" "$@"
