# Copy this file to .github/workflows/ in the repository of your Pulumi program.
# Set the repository variable PULUMI_K8S_LS_REPOSITORY to the OWNER/NAME of your copy of pulumi-k8s-ls.
name: Kubernetes APIs

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.PULUMI_K8S_LS_REPOSITORY }}
          path: checker
      - uses: actions/setup-go@v6
        with:
          go-version-file: checker/go.mod
          cache-dependency-path: checker/go.sum
      - run: go install -C checker ./cmd/pulumi-k8s-ls
      - uses: actions/checkout@v5
        with:
          path: program
      # Annotations name files from the working directory, which must be the repository's root.
      - run: pulumi-k8s-ls check --format github
        working-directory: program
