DOCKER ?= docker
GORELEASER ?= go run github.com/goreleaser/goreleaser/v2@v2.17.0

.PHONY: build test e2e e2e-cluster lint api race docs fuzz bench image dist

build:
	CGO_ENABLED=0 go build -trimpath -o bin/score-krm ./fn/score-krm

# -count=1, since the tests read examples and docs through other programs, which Go's cache cannot see.
test:
	go test -count=1 ./...

e2e:
	go test -count=1 -tags e2e -timeout 40m -v -run '$(RUN)' ./pkg/internal/test/e2e

# CONTRIBUTING.md explains CLUSTER_KUBECONFIG, LOAD_IMAGE, IN_CLUSTER and PG_CONFIG. The user's own KUBECONFIG is never read.
PG_CONFIG ?= pg_config
CLUSTER_TEST := .cache/cluster/cluster.test
CNPG := CGO_ENABLED=0 go -C tools/cloudnative-pg
CNPG_RELEASE := {{.Dir}}/releases/cnpg-{{slice .Version 1}}.yaml
e2e-cluster: build
	$(if $(CLUSTER_KUBECONFIG),,$(error set CLUSTER_KUBECONFIG to the kubeconfig of a disposable cluster))
	$(if $(LOAD_IMAGE),,$(error set LOAD_IMAGE to a command that loads an image archive into that cluster))
	go test -c -tags cluster -o $(CLUSTER_TEST) ./pkg/internal/test/cluster
	CGO_ENABLED=0 go build -o .cache/cluster/probed ./pkg/internal/test/cluster/probed
	PATH="$(CURDIR)/.cache/cluster:$$PATH" $(CLUSTER_TEST) -write-image .cache/cluster/image.tar -pg-config '$(PG_CONFIG)' \
		-cnpg-program "$$($(CNPG) tool -n manager)"
	$(LOAD_IMAGE) .cache/cluster/image.tar
	$(IN_CLUSTER) $(CLUSTER_TEST) -test.v -test.run '$(RUN)' -test.parallel 4 -test.timeout 30m \
		-kubeconfig '$(abspath $(CLUSTER_KUBECONFIG))' -score-krm '$(CURDIR)/bin/score-krm' \
		-cnpg-release "$$($(CNPG) list -m -f '$(CNPG_RELEASE)' github.com/cloudnative-pg/cloudnative-pg)"

lint:
	go vet -tags e2e,cluster ./...
	"$$(go -C tools/lint tool -n golangci-lint)" run

# Fails if the public Go packages have lost anything since the release.
api:
	sh tools/api/check.sh

race:
	go test -race -count=1 -run 'Scenarios|Shuffled|ManyWorkloads' ./pkg/render ./pkg/internal/test/bench

# Rewrites docs/reference from the commands, the schemas and the blueprints.
docs:
	go test ./pkg/internal/tool/command -run TestReference -update

FUZZTIME ?= 10m
fuzz:
	for target in render:Score render:Environment render:Blueprint krm:ResourceList internal/spec/score:Placeholders \
		internal/engine/kcl:Program; do \
		go test ./pkg/$${target%:*} -run '^$$' -fuzz Fuzz$${target#*:} -fuzztime $(FUZZTIME) -fuzzminimizetime 1x || exit; \
	done

bench: build
	go run ./pkg/internal/test/bench/compare bin/score-krm

image:
	$(DOCKER) build -t score-krm:dev $(IMAGE_FLAGS) .

dist:
	$(GORELEASER) release --snapshot --clean
