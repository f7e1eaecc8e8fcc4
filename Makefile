# Development tools are pinned in a module each under tools/, and built into bin/tools when first needed.
TOOLS := bin/tools
REGO := policy lib bundles

export REGAL_DISABLE_VERSION_CHECK := 1

.PHONY: build test lint oracle docs bundles clean

build:
	go build -o bin/runner ./runner

test: build $(TOOLS)/conftest $(TOOLS)/gator
	$(TOOLS)/conftest verify --strict $(REGO:%=--policy %)
	go test -count=1 -timeout 30m -vet=off ./...

lint: $(TOOLS)/conftest $(TOOLS)/regal $(TOOLS)/golangci-lint
	$(TOOLS)/regal lint $(REGO)
	go vet ./...
	$(TOOLS)/golangci-lint run

# Needs etcd and kube-apiserver on PATH. For example: make oracle ORACLE_FLAGS='-seed 7 -count 2000'
oracle: build
	go run ./tools/oracle $(ORACLE_FLAGS)

clean:
	rm -rf bin build dist

$(TOOLS)/%: tools/%/go.mod tools/%/go.sum
	go build -C tools/$* -o $(CURDIR)/$@ tool
	@touch $@
