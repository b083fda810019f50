#!/usr/bin/env bash
# A single-node Kubernetes cluster that runs real Pods, sealed in its own network,
# mount, PID, UTS, IPC and cgroup namespaces. It has no link to the host and can pull
# nothing. This prevents accidents, and is no security boundary. Needs root and cgroup v1.
#
#   node.sh check                  say what this machine lacks
#   node.sh up IMAGE_DIR           start it; IMAGE_DIR builds its sandbox image
#   node.sh image TAG DIR          build DIR/Dockerfile and load it into the node
#   node.sh exec CMD...            run CMD on the node, with KUBECONFIG set
#   node.sh down                   remove it
set -euo pipefail

: "${NODE:?set NODE to a short path for the state of the node, which includes Unix sockets}"
SELF=$(realpath "$0")

# These addresses exist only inside the node's network namespace.
NODE_IP=10.244.0.1 POD_CIDR=10.244.0.0/24 SERVICE_CIDR=10.96.0.0/16 API_SERVICE_IP=10.96.0.1
HIERARCHIES="cpu cpuacct cpuset memory devices freezer blkio pids systemd"

# A clean environment, so that no proxy variable reaches the components.
NODE_ENV=(env -i HOME="$NODE" NODE="$NODE" PATH="$PATH:/usr/sbin" KUBECONFIG="$NODE/kubeconfig"
  CONTAINERD_ADDRESS="$NODE/containerd.sock" CONTAINERS_CONF="$NODE/buildah.conf")

die() { echo "node: $*" >&2; exit 1; }
say() { printf '%3ds %s\n' "$SECONDS" "$*"; }

on_node() {
  local pid; pid=$(cat "$NODE/init.pid" 2>/dev/null) || die "the node is not running"
  [[ $(readlink "/proc/$pid/ns/pid") == "$(cat "$NODE/init.ns")" ]] || die "the node is not running"
  nsenter -t "$pid" -n -m -p -u -i --wdns="$PWD" "${NODE_ENV[@]}" "$@"
}

wait_for() { # DESCRIPTION CMD...
  local what=$1 deadline=$((SECONDS + 90)); shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { tail -n 15 "$NODE"/log/* >&2; die "timed out waiting for $what"; }
    sleep 0.3
  done
  say "$what"
}

write_pki() { # One CA and one cluster-admin certificate that all components share.
  local key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30)
  local leaf=(-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE)
  cd "$NODE/pki"
  openssl req -x509 "${key[@]}" -subj /CN=test-ca -keyout ca.key -out ca.crt
  openssl req -x509 "${key[@]}" "${leaf[@]}" -subj /O=system:masters/CN=admin -keyout admin.key -out admin.crt
  openssl req -x509 "${key[@]}" "${leaf[@]}" -subj /CN=node -keyout server.key -out server.crt -addext \
    "subjectAltName=IP:$NODE_IP,IP:$API_SERVICE_IP,DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.cluster.local"
  openssl ecparam -name prime256v1 -genkey -noout -out sa.key
}

write_config() {
  cat >"$NODE/kubeconfig" <<END
apiVersion: v1
kind: Config
clusters: [{name: test, cluster: {server: "https://$NODE_IP:6443", certificate-authority: $NODE/pki/ca.crt}}]
users: [{name: admin, user: {client-certificate: $NODE/pki/admin.crt, client-key: $NODE/pki/admin.key}}]
contexts: [{name: test, context: {cluster: test, user: admin}}]
current-context: test
END
  cat >"$NODE/containerd.toml" <<END
version = 2
root = "$NODE/containerd/root"
state = "$NODE/containerd/state"
disabled_plugins = ["io.containerd.internal.v1.opt", "io.containerd.snapshotter.v1.aufs"]
grpc.address = "$NODE/containerd.sock"
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "localhost/pause:dev"
  restrict_oom_score_adj = true # a negative score needs CAP_SYS_RESOURCE
  disable_apparmor = true
  cni.bin_dir = "/usr/lib/cni"
  cni.conf_dir = "$NODE/cni"
END
  cat >"$NODE/cni/10-bridge.conflist" <<END
{"cniVersion": "1.0.0", "name": "pods", "plugins": [
  {"type": "bridge", "bridge": "cni0", "isGateway": true, "hairpinMode": true,
   "ipam": {"type": "host-local", "subnet": "$POD_CIDR", "routes": [{"dst": "0.0.0.0/0"}]}},
  {"type": "portmap", "capabilities": {"portMappings": true}}]}
END
  cat >"$NODE/kubelet.yaml" <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix://$NODE/containerd.sock
authentication: {x509: {clientCAFile: $NODE/pki/ca.crt}}
tlsCertFile: $NODE/pki/server.crt
tlsPrivateKeyFile: $NODE/pki/server.key
clusterDNS: [$NODE_IP]
clusterDomain: cluster.local
resolvConf: ""
volumePluginDir: $NODE/kubelet/volume-plugins
protectKernelDefaults: true # fail instead of writing a sysctl
oomScoreAdj: 0
maxOpenFiles: $(ulimit -Hn)
failSwapOn: false
cgroupDriver: cgroupfs
failCgroupV1: false
enforceNodeAllocatable: []
evictionHard: {memory.available: "0%", nodefs.available: "0%", nodefs.inodesFree: "0%", imagefs.available: "0%"}
imageGCHighThresholdPercent: 100 # a collected image could never be pulled again
END
  cat >"$NODE/kube-proxy.yaml" <<END
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: $NODE/kubeconfig}
mode: iptables
clusterCIDR: $POD_CIDR
oomScoreAdj: 0
conntrack: {maxPerCore: 0} # nf_conntrack_max and hashsize are machine-wide
END
  cat >"$NODE/buildah.conf" <<END
[network]
network_config_dir = "$NODE/buildah-net" # else buildah leaves a lock file in /etc/cni
END
  cat >"$NODE/Corefile" <<END
cluster.local {
  bind $NODE_IP
  errors
  kubernetes cluster.local {
    kubeconfig $NODE/kubeconfig test
    pods insecure
  }
}
END
}

load_image() { # TAG DIR
  local buildah=(buildah --root "$NODE/buildah" --runroot /run/buildah --storage-driver vfs)
  local archive; archive=$(mktemp -u "$NODE/image-XXXXXX.tar")
  on_node "${buildah[@]}" bud -q --pull-never --isolation chroot -t "$1" "$(realpath "$2")" >/dev/null
  on_node "${buildah[@]}" push -q "$1" "docker-archive:$archive:$1"
  on_node ctr -n k8s.io images import "$archive" >/dev/null
  rm "$archive"
}

# Moves this process into a child of each cgroup it is in, so outer limits still apply.
join_cgroups() {
  local h parent dir
  for h in $HIERARCHIES; do
    parent=/sys/fs/cgroup/$h$(awk -F: -v h="$h" '$2 == h || $2 == "name=" h {print $3}' /proc/self/cgroup)
    dir=$parent/testnode-$$
    mkdir "$dir"; echo "$dir" >>"$NODE/cgroups"
    if [[ $h == cpuset ]]; then
      cat "$parent/cpuset.cpus" >"$dir/cpuset.cpus"; cat "$parent/cpuset.mems" >"$dir/cpuset.mems"
    fi
    echo 0 >"$dir/cgroup.procs"
  done
}

seal_mounts() {
  local h dir setting
  # The components have fixed paths under these three.
  for dir in run var/lib var/log; do mkdir -p "$NODE/fs/$dir"; mount -n --bind "$NODE/fs/$dir" "/$dir"; done

  # Read-only /sys. The cgroup namespace makes the node's own cgroups appear as the roots.
  mount -t sysfs -o ro sysfs /sys
  mount -t tmpfs tmpfs /sys/fs/cgroup
  for h in $HIERARCHIES; do
    mkdir "/sys/fs/cgroup/$h"
    mount -t cgroup -o "${h/systemd/none,name=systemd}" cgroup "/sys/fs/cgroup/$h"
  done

  # Read-only /proc/sys, except net/, which belongs to the network namespace.
  mount --bind /proc/sys /proc/sys
  mount --bind /proc/sys/net /proc/sys/net
  mount -o remount,bind,ro /proc/sys
  [[ ! -e /proc/sysrq-trigger ]] || mount --bind /dev/null /proc/sysrq-trigger
  # The kubelet insists on these values: show it plain files that hold them.
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    local name=${setting%=*}
    echo "${setting#*=}" >"/run/sysctl-${name##*/}"
    mount --bind -o ro "/run/sysctl-${name##*/}" "/proc/sys/$name"
  done

  mount --make-rshared / # new peer groups: unshare has already cut the ties to the host
}

make_network() {
  hostname node
  ip link set lo up
  ip link add cni0 address 02:00:00:00:00:01 type bridge # else the MAC changes as Pods come and go
  ip addr add "$NODE_IP/${POD_CIDR#*/}" dev cni0
  ip link set cni0 up
  ip route add "$SERVICE_CIDR" dev cni0 # the node needs a route before DNAT can apply
  sysctl -qw net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1
}

start() { "$@" >"$NODE/log/$(basename "$1").log" 2>&1 & }

node_init() { # PID 1 of the node. When it dies, the kernel ends everything else in it.
  [[ $$ == 1 ]] || die "init runs only in the node's own namespaces"
  local pki=$NODE/pki
  seal_mounts
  make_network
  touch "$NODE/sealed"
  start containerd --config "$NODE/containerd.toml"
  start etcd --data-dir "$NODE/etcd" --logger zap --unsafe-no-fsync
  start kube-apiserver --etcd-servers http://127.0.0.1:2379 --advertise-address $NODE_IP \
    --service-cluster-ip-range $SERVICE_CIDR --authorization-mode RBAC --client-ca-file "$pki/ca.crt" \
    --tls-cert-file "$pki/server.crt" --tls-private-key-file "$pki/server.key" \
    --service-account-issuer https://kubernetes.default.svc.cluster.local \
    --service-account-key-file "$pki/sa.key" --service-account-signing-key-file "$pki/sa.key" \
    --kubelet-client-certificate "$pki/admin.crt" --kubelet-client-key "$pki/admin.key" \
    --kubelet-certificate-authority "$pki/ca.crt" --kubelet-preferred-address-types InternalIP
  wait_for "API server" kubectl get --raw /readyz
  start kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 \
    --root-ca-file "$pki/ca.crt" --service-account-private-key-file "$pki/sa.key" \
    --flex-volume-plugin-dir "$NODE/kubelet/volume-plugins"
  start kube-scheduler --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0
  start kubelet --kubeconfig "$KUBECONFIG" --config "$NODE/kubelet.yaml" --root-dir "$NODE/kubelet" --node-ip $NODE_IP
  start kube-proxy --config "$NODE/kube-proxy.yaml"
  start coredns -conf "$NODE/Corefile"
  wait
}

record_init() { # UNSHARE_PID. Records the node's PID 1, as the host numbers it.
  local pid namespace
  pid=$(pgrep -P "$1") && namespace=$(readlink "/proc/$pid/ns/pid") || return
  # Until unshare has forked, a child is some command on the host.
  [[ $namespace != "$(readlink /proc/self/ns/pid)" ]] || return
  echo "$namespace" >"$NODE/init.ns"
  echo "$pid" >"$NODE/init.pid"
}

node_schedulable() { [[ $(on_node kubectl get node node -o 'jsonpath={.status.conditions[?(@.type=="Ready")].status}{.spec.taints}') == True ]]; }

check() {
  local tool
  ((EUID == 0)) || die "a node needs root"
  [[ -d /sys/fs/cgroup/memory ]] || die "this script supports only cgroup v1"
  for tool in etcd kube-{apiserver,controller-manager,scheduler,proxy} kubelet kubectl coredns; do
    command -v "$tool" >/dev/null || die "$tool is not on PATH: \`make e2e-node\` fetches it"
  done
  for tool in containerd ctr runc buildah iptables conntrack ip pgrep nsenter openssl /usr/lib/cni/bridge; do
    PATH=$PATH:/usr/sbin command -v "$tool" >/dev/null || die "$tool is missing. On Debian, install containerd runc" \
      "containernetworking-plugins iptables conntrack buildah iproute2 procps util-linux openssl"
  done
}

up() { # IMAGE_DIR
  check
  [[ ! -e $NODE ]] || die "$NODE exists"
  mkdir -m 700 "$NODE"
  mkdir "$NODE"/{pki,log,cni}
  touch "$NODE/cgroups"
  (write_pki) 2>"$NODE/log/openssl.log"
  write_config
  (
    join_cgroups
    exec setsid unshare --net --mount --pid --uts --ipc --cgroup --fork --kill-child --mount-proc \
      "${NODE_ENV[@]}" "$SELF" init
  ) </dev/null >"$NODE/log/init.log" 2>&1 &
  wait_for "namespaces" record_init $! # first, so that down can end a node that fails to start
  wait_for "mounts and network" test -e "$NODE/sealed"
  wait_for "containerd" on_node ctr version
  load_image localhost/pause:dev "$1"
  wait_for "API server" on_node kubectl get --raw /readyz
  wait_for "default ServiceAccount" on_node kubectl get serviceaccount default
  wait_for "schedulable node" node_schedulable
}

# Killing PID 1 ends all the node's processes. Its mounts, links and firewall rules
# go with its namespaces.
down() {
  local pid dir
  [[ -e $NODE ]] || return 0
  [[ -f $NODE/cgroups ]] || die "$NODE was not made by this script"
  if [[ -s $NODE/init.pid ]]; then
    pid=$(cat "$NODE/init.pid")
    # Comparing the namespace guards against a PID that has been reused.
    if [[ $(readlink "/proc/$pid/ns/pid") == "$(cat "$NODE/init.ns")" ]]; then kill -KILL "$pid"; fi
  fi
  while read -r dir; do
    for _ in {1..100}; do # a cgroup is busy until its last process has gone
      [[ -d $dir ]] || break
      find "$dir" -depth -type d -exec rmdir {} + 2>/dev/null || sleep 0.2
    done
    [[ ! -d $dir ]] || die "$dir is still in use"
  done <"$NODE/cgroups"
  rm -rf --one-file-system "$NODE"
}

case ${1:-} in
  check) check ;;
  up) up "$2" ;;
  image) load_image "${@:2}" ;;
  exec) on_node "${@:2}" ;;
  down) down ;;
  init) node_init ;;
  *) die "usage: $0 check | up IMAGE_DIR | image TAG DIR | exec CMD... | down" ;;
esac
