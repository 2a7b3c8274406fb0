.PHONY: build test race lint generate bench fuzz e2e e2e-apiserver e2e-migrations

build:
	go build -o bin/pulumi-k8s-ls ./cmd/pulumi-k8s-ls

test:
	go test ./...

include packaging.mk
