# Development tools are pinned in a module each under tools/, and built into bin/tools when first needed.
TOOLS := bin/tools
REGO := policy lib bundles

export REGAL_DISABLE_VERSION_CHECK := 1

.PHONY: build test lint oracle scenes fields bench generate wellknown bundles dist clean

build:
	go build -o bin/runner ./runner

test: build $(TOOLS)/conftest $(TOOLS)/gator
	bin/runner verify $(REGO)
	go test -timeout 30m -vet=off ./runner/internal/... ./tools/...
	@# Go's cache of results cannot know of the programs that these tests run.
	go test -count=1 -timeout 30m -vet=off ./runner/e2e
	go test -vet=off -race -short ./runner/internal/engine ./runner/internal/plan

lint: build $(TOOLS)/regal $(TOOLS)/golangci-lint
	bin/runner verify --strict --compile-only $(REGO)
	$(TOOLS)/regal lint $(REGO)
	go vet ./...
	$(TOOLS)/golangci-lint run

# Needs etcd on PATH. For example: make oracle ORACLE_FLAGS='-server k8s-1.31/bin/kube-apiserver -count 2000'
oracle: build
	go run ./tools/oracle $(ORACLE_FLAGS)

# Needs etcd on PATH. For example: make scenes SCENES_FLAGS='-server k8s-1.34/bin/kube-apiserver mine.jsonl'
scenes: build
	go run ./tools/oracle/scenes $(SCENES_FLAGS)

# Needs etcd on PATH, and in SERVERS a kube-apiserver of each minor version from 1.29, the oldest first.
fields:
	go run ./tools/oracle/fields $(SERVERS)

# For example: make bench SCHEMAS=../flux-schema/catalog/latest BENCH_FLAGS='-flux-schema ../flux-schema/bin/flux-schema -only ports'
bench: build $(TOOLS)/kube-linter $(TOOLS)/kubeconform
	go run ./tools/bench -schemas "$(SCHEMAS)" $(BENCH_FLAGS)

# Run this after any change to policy/, lib/ or kube/history.
generate:
	go run ./runner/internal/generate/versions
	go run ./runner/internal/generate

# Run this after changing the versions in tools/wellknown/go.mod.
wellknown:
	go run -C tools/wellknown . >runner/internal/kube/wellknown/shapes.tsv

bundles: build
	for host in conftest gatekeeper bundle; do bin/runner export $$host --output build/$$host || exit; done

VERSION ?= $(shell git describe --tags --always --dirty)

# For example: make dist PLATFORMS=linux/amd64
dist:
	go run ./tools/dist $(VERSION) $(PLATFORMS)

clean:
	rm -rf bin build dist

$(TOOLS)/%: tools/%/go.mod tools/%/go.sum
	go build -C tools/$* -o $(CURDIR)/$@ tool
	@touch $@
