#!/usr/bin/env bash
# Runs pennant dev with examples/local.yaml and its backends. `make dev` calls
# it with pennant and the tools on PATH.
# Usage: hack/dev.sh [FLAG OF pennant dev]...
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
children=

clean_up() {
  # A second Ctrl-C must not cut this short.
  trap '' INT TERM HUP
  local IFS=' ' # the read that was interrupted has emptied it
  # The signal may have come before the last child was noted.
  for child in $children ${!:-}; do
    kill "$child" 2>/dev/null || true
  done
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 0' INT TERM HUP

# start_backend NAME PORT runs a backend on free ports, and puts those in place
# of PORT in the manifest.
start_backend() {
  local http udp
  mkfifo "$scratch/$1"
  "$scratch/echo" -name "$1" >"$scratch/$1" &
  children+=" $!"
  read -r http udp <"$scratch/$1"
  edits+=(-e "s/port: $2, protocol: TCP/port: $http, protocol: TCP/" -e "s/port: $2, protocol: UDP/port: $udp, protocol: UDP/")
}

# suggest UDP_PORT HTTP_PORT
suggest() {
  cat <<END

Try these in another terminal:
  curl http://127.0.0.1:$2/hello
  echo hello | nc -u -w 1 127.0.0.1 $1
$export_kubeconfig
  export PATH=$(printf %q "$(dirname "$kubectl")"):"\$PATH"
  kubectl get lbservicegroups,loadbalancers,remoteendpoints
  kubectl delete remoteendpoint one-http
  kubectl get lbservicegroup local -o yaml

END
}

kubectl=$(command -v kubectl) || {
  echo "kubectl is not on PATH: run make dev, which fetches it" >&2
  exit 1
}
CGO_ENABLED=0 go build -o "$scratch/echo" ./examples/echo
edits=()
start_backend one 8081
start_backend two 8082
sed "${edits[@]}" examples/local.yaml >"$scratch/local.yaml"

mkfifo "$scratch/output"
pennant dev -f "$scratch/local.yaml" "$@" >"$scratch/output" &
exec 3<"$scratch/output"

ready='^loadbalancer/default/echo is ready: 7/UDP at 127.0.0.1:([0-9]+), 80/TCP at 127.0.0.1:([0-9]+)$'
suggested=false
while IFS= read -r -u 3 line; do
  printf '%s\n' "$line"
  if [[ $line == '  export KUBECONFIG='* ]]; then
    export_kubeconfig=$line
  elif [[ $line =~ $ready ]] && ! $suggested; then
    suggested=true
    suggest "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
  fi
done
wait "$!"
