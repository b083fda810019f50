VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PACKAGES ?= ./...
TESTFLAGS ?=
BENCHFLAGS ?=
REPORTFLAGS ?=
FAULTS ?= .
SOAK ?= 10m
FUZZTIME ?= 30s

CONTAINER_TOOL ?= docker
IMAGE ?= localhost/pennant:dev
# The end-to-end test upgrades to a second tag, and has a backend and client of its own.
UPGRADE_IMAGE ?= localhost/pennant:upgrade
APP_IMAGE ?= localhost/pennant-e2e:dev
ENVOY_IMAGE ?=

PROJECT_URL := https://github.com/pennant/pennant
CONFORMANCE_REPORT := -conformance-profiles=GATEWAY-HTTP,GATEWAY-GRPC,GATEWAY-TLS,GATEWAY-TCP,GATEWAY-UDP -report-output=report.yaml \
	-organization=pennant -project=pennant -url=$(PROJECT_URL) -contact=$(PROJECT_URL)/issues -version=$(VERSION)

# Each set of build flags compiles every dependency anew, which takes minutes.
# So there are two: this one, and that of the race detector.
export CGO_ENABLED := 0
# Tests leave vetting to make lint, since it analyses every dependency as well.
GO_TEST := go test -vet off -count 1
# The checks of unsafe pointers that come with -race would test only the libraries, and take a sixth of the time.
RACE ?= -race -gcflags 'all=-d=checkptr=0 -dwarf=false'
# Trades memory for time in the compiler, the linters and the servers under test.
ROOMY := GOGC=400 GOMEMLIMIT=6GiB
WITH_TOOLS := PATH="$$PWD/.tools/bin:$$PATH"

.PHONY: help dev build compile image test test-races test-faults test-alerts test-limits fuzz test-go-install e2e e2e-images e2e-node e2e-mesh
.PHONY: conformance conformance-core soak bench lint generate check-generated tools helm node-tools have-go

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' Makefile

dev: build tools ## Run Pennant and an example on this machine, with no cluster
	@PATH="$$PWD/bin:$$PWD/.tools/bin:$$PATH" exec hack/dev.sh

build: have-go ## Build bin/pennant, its link bin/kubectl-pennant, and bin/pennant-agent
	go build -ldflags '-X github.com/pennant/pennant/internal/version.version=$(VERSION)' -o bin/ ./cmd/pennant ./cmd/pennant-agent
	ln -sf pennant bin/kubectl-pennant

compile: have-go ## Compile every package, and keep only the build cache
	$(ROOMY) go build -tags e2e ./...

image: ## Build the image (IMAGE, CONTAINER_TOOL)
	$(CONTAINER_TOOL) build --build-arg VERSION=$(VERSION) --tag $(IMAGE) .

# The packages whose goroutines share the most, and which need few libraries.
test-races: ## Test the xDS server and the graph with the race detector
	$(MAKE) test PACKAGES='./xds ./snapshot ./internal/graph'

# A package runs its own API server and Envoys, so two at a time fill two cores.
# Go's cache of results cannot see those programs change.
test: tools helm ## Test against a real API server and Envoy (PACKAGES, TESTFLAGS, RACE)
	$(WITH_TOOLS) $(ROOMY) CGO_ENABLED=$(if $(RACE),1,0) $(GO_TEST) $(RACE) -p 2 -timeout 15m $(TESTFLAGS) $(PACKAGES)

# Each test has an API server of its own, and mostly waits.
test-faults: tools ## Break replicas and the API server under load (FAULTS, TESTFLAGS)
	$(WITH_TOOLS) $(ROOMY) $(GO_TEST) -tags e2e -v -parallel 3 -timeout 30m -run '$(value FAULTS)' $(TESTFLAGS) ./test/faults

test-alerts: have-go ## Test the alert rules and the dashboard's queries (needs promtool on PATH)
	$(GO_TEST) -tags e2e ./test/alerts

test-limits: tools ## Test the limits at their full size, under a memory cap (TESTFLAGS)
	$(WITH_TOOLS) $(GO_TEST) -tags e2e $(TESTFLAGS) ./test/limits

fuzz: have-go ## Run each fuzz target (PACKAGES, FUZZTIME)
	FUZZTIME=$(FUZZTIME) hack/fuzz.sh $(PACKAGES)

test-go-install: have-go ## Test go install of the module, as a proxy would serve it
	$(ROOMY) $(GO_TEST) -tags e2e ./test/module

e2e: helm ## Install on the cluster of KUBECONFIG and send requests (IMAGE, UPGRADE_IMAGE, APP_IMAGE, ENVOY_IMAGE, TESTFLAGS)
	PATH="$$PATH:$$PWD/.tools/bin" $(GO_TEST) -tags e2e -v -timeout 30m ./test/e2e -image '$(IMAGE)' \
		-upgrade-image '$(UPGRADE_IMAGE)' -app-image '$(APP_IMAGE)' -envoy-image '$(ENVOY_IMAGE)' $(TESTFLAGS)

e2e-images: image have-go ## Build the images that make e2e needs
	$(CONTAINER_TOOL) tag $(IMAGE) $(UPGRADE_IMAGE)
	GOOS=linux go build -o bin/e2e/app ./test/e2e/app
	$(CONTAINER_TOOL) build --file test/e2e/app/Dockerfile --tag $(APP_IMAGE) bin/e2e

e2e-node: node-tools helm ## Run the end-to-end test on a sealed node of its own (Linux, as root)
	$(WITH_TOOLS) test/node/e2e.sh $(TESTFLAGS)

e2e-mesh: node-tools helm ## Test sidecars and gRPC clients on such a node (TESTFLAGS)
	$(WITH_TOOLS) test/node/sidecar.sh $(TESTFLAGS)

# The features are those that the GatewayClass claims. A run with TESTFLAGS writes no report.
conformance: node-tools ## Run Gateway API's whole suite on a sealed node, and write its report (TESTFLAGS)
	$(WITH_TOOLS) test/node/conformance.sh experimental $(or $(TESTFLAGS),$(CONFORMANCE_REPORT))

conformance-core: node-tools ## Run its core tests of HTTP, with the standard channel's CRDs
	$(WITH_TOOLS) test/node/conformance.sh standard -conformance-profiles=GATEWAY-HTTP -supported-features=Gateway,HTTPRoute,ReferenceGrant

# Each wait in the test has a limit of its own, whatever SOAK is.
soak: tools ## Churn every front end, and check that heap and goroutines come back (SOAK, TESTFLAGS)
	$(WITH_TOOLS) $(GO_TEST) -tags e2e -v -timeout 0 ./test/soak -soak '$(SOAK)' $(TESTFLAGS)

# The report fails unless the benchmarks passed, so the pipe hides nothing.
bench: tools ## Run the benchmarks and print a table of ratios (BENCHFLAGS, REPORTFLAGS)
	$(WITH_TOOLS) $(GO_TEST) -run '^$$' -bench . -timeout 60m $(BENCHFLAGS) ./bench | go run ./bench/report $(REPORTFLAGS)

# The linter's cache holds absolute paths under keys of content alone. Shared with another
# checkout, it reports findings in files that are not there.
LINT = $(ROOMY) GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache" "$(CURDIR)/.tools/bin/golangci-lint" run
lint: have-go ## Run go vet and golangci-lint, on tests too (PACKAGES)
	$(ROOMY) go vet -tags e2e $(PACKAGES)
	$(ROOMY) go -C test/conformance vet
	@hack/tools.sh lint
	$(LINT) $(PACKAGES)
	cd test/conformance && $(LINT)

generate: have-go ## Regenerate deep copies, CRDs and the rest
	hack/generate.sh

check-generated: have-go ## Regenerate, and fail if that changes or adds a file
	$(ROOMY) hack/generate.sh --check

tools: have-go ## Fetch etcd, kube-apiserver, kubectl and envoy into .tools/bin
	@hack/tools.sh kubernetes envoy

helm: ## Fetch Helm
	@hack/tools.sh helm

node-tools: tools ## Also fetch the kubelet and the rest of a node
	@hack/tools.sh node

have-go:
	@command -v go >/dev/null || { echo "Go is not on PATH: install Go 1.26 or later from https://go.dev/dl" >&2; exit 1; }
