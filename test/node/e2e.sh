#!/usr/bin/env bash
# Runs the end-to-end test on a node of its own. Arguments go to the test binary, such as -test.run=NAME.
source "$(dirname "$0")/start.sh"

go test -c -vet off -ldflags -w -tags e2e -o "$work/bin/e2e.test" ../e2e
start_node
tag_image localhost/pennant:test localhost/pennant:upgrade
./node.sh exec env -C ../e2e "$work/bin/e2e.test" -test.v -test.timeout=20m -image=localhost/pennant:test -pennant="$pennant" \
  -upgrade-image=localhost/pennant:upgrade -app-image=localhost/app:test -envoy-image=localhost/envoy:test "$@"
