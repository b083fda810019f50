#!/usr/bin/env bash
# Runs each fuzz target of some packages for FUZZTIME. An input that fails is
# written to the package's testdata/fuzz, where go test then finds it as a seed.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
module=$(go list -m)
corpus=$(go env GOCACHE)/fuzz
status=0

while read -r package dir; do
  targets=$(grep -hoE '^func Fuzz[A-Za-z0-9_]*' "$dir"/*.go | cut -c6-) || continue
  # go test -fuzz would compile every dependency again, with counters. Only this module's code gets them here.
  go test -c -vet off -gcflags "$module/...=-d=libfuzzer" -o "$work/fuzz.test" "$package"
  for target in $targets; do
    echo "== $target in $package"
    # shellcheck disable=SC2086 # FUZZFLAGS is a list of words
    (cd "$dir" && "$work/fuzz.test" -test.run '^$' -test.fuzz "^$target\$" -test.fuzztime "${FUZZTIME:-30s}" \
      -test.fuzzminimizetime 100x -test.fuzzcachedir "$corpus/$package" ${FUZZFLAGS:-} </dev/null) || status=1
  done
done < <(go list -f '{{.ImportPath}} {{.Dir}}' "${@:-./...}")
exit "$status"
