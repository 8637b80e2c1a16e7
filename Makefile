# Go is all that "build", "render" and "generate" need. "test" also runs git, bash, patch and jq.

GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
DEADCODE = go run golang.org/x/tools/cmd/deadcode@v0.49.0
# The modules that have code. golden/cluster/flux only pins two programs.
MODULES = $(filter-out %/flux,$(patsubst %/go.mod,%,$(shell find . -name go.mod -not -path '*/.*'))) .tools

.PHONY: build render test golden generate check-generated lint deadcode

build:
	go build -o bin/ ./cmd/...

# Render the quickstart to stdout.
render:
	@go run ./cmd/lvrender render examples/quickstart

test:
	go test ./...

# Rewrite the goldens. Read the diff before you commit it.
golden:
	LVRENDER_UPDATE=1 go test -count=1 ./...

# The CRDs, the JSON Schemas and the page of rules.
generate:
	go generate ./schemas ./cmd/internal/manual

check-generated: generate
	git diff --exit-code -- schemas docs/rules.md
	test -z "$$(git ls-files --others --exclude-standard -- schemas docs/rules.md)"

# Fails on a function that no program reaches. Spared are the library's entry points, and the plugin's API server for tests.
deadcode:
	@found=$$($(DEADCODE) ./cmd/... ./render/... ./functions/... ./schemas/...) || exit 1; \
	! echo "$$found" | grep -vE '^$$|/clustertest/|^render/.* func: (Paths|Objects|Function|YAML|Filter\.Filter)$$'

# golangci-lint's cache holds absolute paths, so checkouts that shared one would get each other's findings.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/.cache/golangci-lint
lint: deadcode
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	for module in $(MODULES); do (cd $$module && go vet -tags node,argo,flux ./... && $(GOLANGCI_LINT) run ./... && go mod tidy -diff) || exit 1; done

.PHONY: test-race

# The packages that work in parallel, under the race detector, which needs a C compiler.
# Without the setting, each of the many programs that the tests start would wait a second at exit.
test-race:
	GORACE=atexit_sleep_ms=0 go test -race -timeout 60m ./schemas/krm ./render/... ./cmd/internal/churn ./cmd/internal/hardware ./cmd/internal/load/... ./cmd/lvrender

.PHONY: bench fuzz

# Prints the table of docs/testing.md, in about five minutes. ROWS is a regular expression that chooses rows by name.
bench:
	go build -o bin/ ./cmd/lvrender sigs.k8s.io/kustomize/kustomize/v5
	go run ./golden/bench -rows '$(ROWS)'

FUZZTIME ?= 10m

fuzz:
	go test ./render -run '^$$' -fuzz FuzzRead -fuzztime $(FUZZTIME) -fuzzminimizetime 10x

# The tests on a real control plane, once per Kubernetes version, or once with
# the programs in LVRENDER_KUBE_BIN. See docs/testing.md.
KUBE_VERSIONS = $(if $(LVRENDER_KUBE_BIN),$(LVRENDER_KUBE_BIN),$(or $(LVRENDER_KUBE_VERSION),1.34.3 1.31.4))

.PHONY: test-cluster
test-cluster:
	cd golden/cluster && for version in $(KUBE_VERSIONS); do \
		echo "Kubernetes $$version"; \
		LVRENDER_KUBE_VERSION=$$version go test -count=1 -p 1 -parallel 4 -timeout 60m ./... || exit 1; \
	done

# The examples on a real Argo CD and a real Flux. Each takes ten minutes of CPU or more to compile, once. See docs/testing.md.
.PHONY: test-argo test-flux
test-argo test-flux:
	cd golden/cluster/delivery && go test -tags $(@:test-%=%) -count=1 -parallel 4 -timeout 60m -v

# The real diskmaker, from the folder LVRENDER_DISKMAKER, on a kubelet in a virtual machine. See docs/testing.md.
NODE_TESTS = .

.PHONY: test-node
test-node:
	cd golden/cluster/node && go test -tags node -count=1 -timeout 4h -v -run '$(NODE_TESTS)'

# Shipping. "make test-release" also needs git.
VERSION = $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS = darwin/amd64 darwin/arm64 linux/amd64 linux/arm64
IMAGE_PLATFORMS = linux/amd64 linux/arm64

.PHONY: install dist image test-release

# A tag's name may hold quotes, so it reaches the shell as a variable.
install dist image: export LVRENDER_VERSION = $(VERSION)

# Both programs, into GOBIN.
install:
	go install -ldflags "-X main.version=$$LVRENDER_VERSION" ./cmd/...

# Reproducible static binaries and their checksums, into dist/.
dist:
	go -C .tools run ./release -version "$$LVRENDER_VERSION" -platforms "$(PLATFORMS)" dist

# OCI archives, into dist/.
image:
	go -C .tools run ./release -version "$$LVRENDER_VERSION" -platforms "$(IMAGE_PLATFORMS)" image

# The three targets above, run in fresh clones, and actionlint. Each platform takes minutes to compile.
test-release:
	LVRENDER_PLATFORMS="$(PLATFORMS)" LVRENDER_IMAGE_PLATFORMS="$(IMAGE_PLATFORMS)" go -C .tools test -count=1 -timeout 90m ./release ./workflow

.PHONY: test-browser

# The page of "lvrender plan --format html", in headless Chromium, which must be on PATH.
test-browser:
	go -C .tools test -count=1 ./browser
