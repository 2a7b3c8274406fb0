version: "2"
run:
  build-tags: [apiserver, helm, nodesdk, pulumi, runtimes]
linters:
  enable: [depguard, errorlint, misspell, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    # Imports point down the table in docs/architecture.md. Each layer lists all that it may import of the project.
    depguard:
      rules:
        index:
          list-mode: lax
          files: ["**/index/*.go", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/internal/lazy, pulumi-k8s-ls/internal/spelling]
        sources:
          list-mode: lax
          files: ["**/internal/source/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/index, pulumi-k8s-ls/internal/source, pulumi-k8s-ls/internal/text, pulumi-k8s-ls/internal/atomicfile, pulumi-k8s-ls/internal/walk]
        syntax:
          list-mode: lax
          files: ["**/internal/syntax/**", "**/internal/edit/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/internal/syntax, pulumi-k8s-ls/internal/spelling, pulumi-k8s-ls/internal/text, pulumi-k8s-ls/internal/parallel]
        lang:
          list-mode: lax
          files: ["**/internal/lang/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/internal/lang, pulumi-k8s-ls/internal/source/pulumifile, pulumi-k8s-ls/internal/edit, pulumi-k8s-ls/internal/syntax, pulumi-k8s-ls/internal/text, pulumi-k8s-ls/internal/walk]
        eval:
          list-mode: lax
          files: ["**/internal/eval/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/internal/lang$, pulumi-k8s-ls/internal/syntax$]
        resource:
          list-mode: lax
          files: ["**/internal/resource/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/internal/lazy, pulumi-k8s-ls/index, pulumi-k8s-ls/internal/source/chart, pulumi-k8s-ls/internal/source/document, pulumi-k8s-ls/internal/source/kustomization, pulumi-k8s-ls/internal/source/pulumifile, pulumi-k8s-ls/internal/eval, pulumi-k8s-ls/internal/lang$, pulumi-k8s-ls/internal/lang/yaml, pulumi-k8s-ls/internal/edit, pulumi-k8s-ls/internal/syntax, pulumi-k8s-ls/internal/spelling, pulumi-k8s-ls/internal/text, pulumi-k8s-ls/internal/walk]
        judges:
          list-mode: lax
          files: ["**/internal/rules/**", "**/internal/assist/**", "**/internal/migrate/**", "**/internal/stack/**", "**/internal/naming/**", "**/internal/validation/**", "**/internal/access/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/internal/lazy, pulumi-k8s-ls/index, pulumi-k8s-ls/internal/rules, pulumi-k8s-ls/internal/migrate, pulumi-k8s-ls/internal/stack, pulumi-k8s-ls/internal/naming, pulumi-k8s-ls/internal/validation, pulumi-k8s-ls/internal/access, pulumi-k8s-ls/internal/resource, pulumi-k8s-ls/internal/eval, pulumi-k8s-ls/internal/lang$, pulumi-k8s-ls/internal/lang/languages, pulumi-k8s-ls/internal/lang/yaml, pulumi-k8s-ls/internal/edit, pulumi-k8s-ls/internal/syntax$, pulumi-k8s-ls/internal/source/apidocs, pulumi-k8s-ls/internal/source/chart, pulumi-k8s-ls/internal/spelling, pulumi-k8s-ls/internal/text]
        workspace:
          list-mode: lax
          files: ["**/internal/workspace/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/internal/resource, pulumi-k8s-ls/internal/eval, pulumi-k8s-ls/internal/lang$, pulumi-k8s-ls/internal/lang/languages, pulumi-k8s-ls/internal/syntax$, pulumi-k8s-ls/internal/parallel, pulumi-k8s-ls/internal/source/pulumifile, pulumi-k8s-ls/internal/walk]
        operators:
          list-mode: lax
          files: ["**/internal/operators/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}]
          allow: [pulumi-k8s-ls/index, pulumi-k8s-ls/internal/project, pulumi-k8s-ls/internal/workspace, pulumi-k8s-ls/internal/resource, pulumi-k8s-ls/internal/source/pulumifile, pulumi-k8s-ls/internal/syntax$]
        remote:
          list-mode: lax
          files: ["**/internal/remote/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/, desc: it is not below this layer}, {pkg: net/http, desc: only pull downloads}]
          allow: [pulumi-k8s-ls/index, pulumi-k8s-ls/internal/walk]
        offline:
          files: ["**/internal/**", "**/server/**", "**/handlers/**", "!$test"]
          deny: [{pkg: pulumi-k8s-ls/internal/pull, desc: only its command uses the network}]
        batch:
          files: ["**/internal/**", "!$test", "!**/internal/lspclient/**"]
          deny:
            - {pkg: pulumi-k8s-ls/server, desc: it is above this layer}
            - {pkg: pulumi-k8s-ls/handlers, desc: it is above this layer}
            - {pkg: go.lsp.dev, desc: only the server speaks LSP}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
