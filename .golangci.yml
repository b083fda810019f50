version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    # depguard sees direct imports only, so the rules also name those of our own
    # packages that would bring the same in.
    depguard:
      rules:
        library:
          files: ["${config-path}/snapshot/**", "${config-path}/xds/**", "!$test"]
          deny:
            - {pkg: k8s.io, desc: &library snapshot and xds know nothing of Kubernetes}
            - {pkg: sigs.k8s.io, desc: *library}
            - {pkg: github.com/pennant/pennant/apis, desc: *library}
            - {pkg: github.com/pennant/pennant/controllers, desc: *library}
            - {pkg: github.com/pennant/pennant/internal, desc: *library}
        races:
          files: ["${config-path}/snapshot/**", "${config-path}/xds/**", "${config-path}/internal/graph/**", "${config-path}/test/testkit/**"]
          deny:
            - {pkg: k8s.io, desc: &races make test-races would compile Kubernetes again}
            - {pkg: github.com/pennant/pennant/test/testenv, desc: *races}
        model:
          files: ["${config-path}/internal/model/**"]
          deny:
            - {pkg: github.com/envoyproxy, desc: &model the model knows nothing of Envoy}
            - {pkg: github.com/cncf/xds, desc: *model}
            - {pkg: github.com/pennant/pennant/internal/envoy, desc: *model}
            - {pkg: github.com/pennant/pennant/snapshot, desc: *model}
            - {pkg: github.com/pennant/pennant/xds, desc: *model}
        translation:
          files:
            - "${config-path}/controllers/**"
            - "${config-path}/internal/endpoints/**"
            - "${config-path}/internal/envoy/**"
            - "${config-path}/internal/graph/**"
            - "${config-path}/internal/rawconfig/**"
            - "${config-path}/internal/routing/**"
            - "${config-path}/internal/template/**"
            - "!$test"
          deny:
            - {pkg: k8s.io/client-go, desc: &pure translation is a pure function and holds no client}
            - {pkg: sigs.k8s.io/controller-runtime, desc: *pure}
            - {pkg: github.com/pennant/pennant/internal/controlplane, desc: *pure}
            - {pkg: github.com/pennant/pennant/internal/peer, desc: *pure}
            - {pkg: github.com/pennant/pennant/internal/replica, desc: *pure}
            - {pkg: github.com/pennant/pennant/xds, desc: *pure}
        lowering:
          files:
            - "${config-path}/controllers/**"
            - "${config-path}/internal/routing/**"
            # Templates are Envoy's configuration already.
            - "!${config-path}/controllers/epic/templated.go"
            - "!${config-path}/controllers/epic/internal/lbtemplate/**"
            - "!$test"
          deny:
            - {pkg: github.com/envoyproxy, desc: only package envoy turns the model into protobufs}
        shared:
          files: ["${config-path}/internal/**", "!${config-path}/internal/cli/**", "!$test"]
          deny:
            - {pkg: github.com/pennant/pennant/controllers, desc: &shared the shared parts know no front end}
            - {pkg: github.com/pennant/pennant/apis/contouroperator, desc: *shared}
            - {pkg: github.com/pennant/pennant/apis/epic, desc: *shared}
            - {pkg: github.com/pennant/pennant/apis/projectcontour, desc: *shared}
        real-api-server:
          files: [$all]
          deny:
            - {pkg: sigs.k8s.io/controller-runtime/pkg/client/fake, desc: &real test against the API server of test/testenv}
            - {pkg: k8s.io/client-go/kubernetes/fake, desc: *real}
            - {pkg: k8s.io/client-go/dynamic/fake, desc: *real}
            - {pkg: k8s.io/client-go/metadata/fake, desc: *real}
            - {pkg: k8s.io/client-go/discovery/fake, desc: *real}
            - {pkg: k8s.io/client-go/rest/fake, desc: *real}
            - {pkg: k8s.io/client-go/testing, desc: *real}
            - {pkg: k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/fake, desc: *real}
            - {pkg: sigs.k8s.io/gateway-api/pkg/client/clientset/versioned/fake, desc: *real}
  exclusions:
    rules:
      # A test's helper reads better with its subject named, and a table of constructors needs one signature.
      - {path: _test\.go, linters: [unparam], text: always receives|is always nil}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/pennant/pennant]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
