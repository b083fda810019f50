VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PACKAGES ?= ./...
TESTFLAGS ?=
BENCHFLAGS ?=
REPORTFLAGS ?=

# Keep in step with build-tags in .golangci.yml.
BUILD_TAGS := node
WITH_TOOLS := PATH="$$PWD/.tools/bin:$$PATH"

.PHONY: help dev build test test-node bench lint generate check-generated tools node-tools have-go

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' Makefile

dev: build tools ## Run Pennant and an example on this machine, with no cluster
	@PATH="$$PWD/bin:$$PWD/.tools/bin:$$PATH" exec hack/dev.sh

build: have-go ## Build bin/pennant and bin/pennant-agent
	go build -ldflags '-X github.com/pennant/pennant/internal/version.version=$(VERSION)' -o bin/ ./cmd/pennant ./cmd/pennant-agent

# A package runs its own API server and Envoys, so two at a time fill two cores.
# Go's cache of results cannot see those programs change.
test: tools ## Test against a real API server and Envoy (PACKAGES, TESTFLAGS)
	$(WITH_TOOLS) go test -race -count 1 -p 2 -timeout 15m $(TESTFLAGS) $(PACKAGES)

test-node: node-tools ## Test on a single-node cluster that runs Pods (Linux, as root)
	$(WITH_TOOLS) test/node/run.sh

# The report fails unless the benchmarks passed, so the pipe hides nothing.
bench: tools ## Run the benchmarks and print a table of ratios (BENCHFLAGS, REPORTFLAGS)
	$(WITH_TOOLS) go test -run '^$$' -bench . -timeout 30m $(BENCHFLAGS) ./bench | go run ./bench/report $(REPORTFLAGS)

lint: have-go ## Run golangci-lint and go vet, on tests too (PACKAGES)
	@hack/tools.sh lint
	.tools/bin/golangci-lint run $(PACKAGES)
	go vet -tags '$(BUILD_TAGS)' $(PACKAGES)

generate: have-go ## Regenerate deep copies, CRDs and the rest
	hack/generate.sh

check-generated: have-go ## Regenerate, and fail if that changes or adds a file
	hack/generate.sh --check

tools: have-go ## Fetch etcd, kube-apiserver, kubectl and envoy into .tools/bin
	@hack/tools.sh kubernetes envoy

node-tools: tools ## Also fetch the kubelet and the rest of a node
	@hack/tools.sh node

have-go:
	@command -v go >/dev/null || { echo "Go is not on PATH: install Go 1.26 or later from https://go.dev/dl" >&2; exit 1; }
