# A tag such as v0.1.0 builds every package and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  packages:
    strategy:
      matrix:
        # Linux builds for Linux and Windows. Only a Mac can link for macOS.
        runner: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0 # check-api reads the releases
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make dist VERSION="${GITHUB_REF_NAME#v}"
      - name: Install the runner's own package and check a program
        run: make e2e-install VERSION="${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/
          if-no-files-found: error

  release:
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: built
      - name: Merge the packages and their checksums
        run: |
          mkdir dist
          # Both runners pack the npm package that is for every platform.
          for runner in built/*; do mv "$runner"/pulumi?k8s?ls-* dist; done
          sort -u -k 2 built/*/SHA256SUMS >dist/SHA256SUMS
          cd dist && sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
