version: "2"
run:
  build-tags: [apiserver, nodesdk, pulumi, runtimes]
linters:
  enable: [errorlint, misspell, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
