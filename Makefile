.PHONY: build test race lint generate check-generated check-api fuzz bench e2e e2e-apiserver e2e-edits e2e-evaluator e2e-helm e2e-migrations e2e-pulumi

build:
	go build -o bin/pulumi-k8s-ls ./cmd/pulumi-k8s-ls

test:
	go test ./...

# The packages that run anything concurrently. -short leaves out the long property tests.
race:
	go test -race -short ./server ./cmd/... ./internal/check ./internal/project

lint:
	$(call use,golangci-lint golangci-lint=2.12.2 --no-deps) golangci-lint run

generate:
	go run ./internal/generate/provider
	go run ./internal/generate/fields
	go run ./internal/generate/replacements
	go run ./internal/generate/rulepages
	go mod tidy

GENERATED = index/data/provider.jsonl index/data/fields.tsv internal/stack/replacements.tsv docs/rules.md go.mod go.sum

check-generated:
	@before=$$(cksum $(GENERATED)) && $(MAKE) generate && [ "$$before" = "$$(cksum $(GENERATED))" ] || \
		{ echo "generated files were stale; commit what make generate wrote" >&2; exit 1; }

RELEASES = d513976

check-api:
	@set -e; for release in $(RELEASES); do scripts/check-api $$release index server handlers; done

FUZZ_TIME ?= 2m

# Where goroutines make the coverage vary, the fuzzer would else spend a minute on shrinking each input that seems new.
fuzz:
	@set -e; grep -ro --include='*_test.go' '^func Fuzz\w*' index internal server | while IFS=': ' read -r file _ target; do \
		go test "./$$(dirname "$$file")" -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZ_TIME) -fuzzminimizetime 5x; \
	done

bench: build
	$(USE_NODE) go run ./e2e/bench bin/pulumi-k8s-ls

e2e: e2e-evaluator e2e-migrations e2e-edits e2e-helm e2e-apiserver e2e-editors e2e-install

e2e-evaluator:
	$(USE_NODE) go test -count=1 -v -tags runtimes ./e2e/evaluator

e2e-migrations:
	$(USE_NODE) go test -count=1 -tags nodesdk ./e2e/migrations

e2e-edits:
	$(USE_NODE) go test -count=1 -v -tags runtimes ./server -run TestEveryEdit

e2e-helm:
	scripts/debian-program docker-registry
	go test -count=1 -tags helm ./e2e/helm

e2e-apiserver:
	go test -count=1 -timeout 20m -tags apiserver ./e2e/apiserver

# Not part of e2e, since its first run builds the provider for ten minutes. Run it whenever fixes change.
e2e-pulumi:
	$(USE_NODE) go test -count=1 -timeout 90m -v -tags pulumi ./e2e/pulumi

include packaging.mk
