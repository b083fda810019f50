#!/usr/bin/env bash
# Runs the test of sidecars on a node of its own. Arguments go to the test binary.
source "$(dirname "$0")/start.sh"

go test -c -vet off -ldflags -w -tags e2e -o "$work/bin/sidecar.test" ../sidecar
mkdir "$work/workload"
go build -ldflags '-s -w' -o "$work/workload" ../sidecar/workload
cp ../sidecar/workload/Dockerfile "$work/workload"
start_node
./node.sh image localhost/workload:test "$work/workload"
./node.sh exec env -C ../sidecar "$work/bin/sidecar.test" -test.v -test.timeout=15m -sealed "$@"
