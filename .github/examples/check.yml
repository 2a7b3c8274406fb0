# Copy this file to .github/workflows/ in the repository of your Pulumi program.
# It assumes that pulumi-k8s-ls is among the project's npm packages. With pip, install its wheel and leave out npx.
name: Kubernetes resources

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: npm ci
      # Annotations name files from the working directory, which must be the repository's root.
      - run: npx --no pulumi-k8s-ls check --baseline k8s-baseline.json --fail-on-skipped --format github
