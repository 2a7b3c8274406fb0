- id: pulumi-k8s-ls
  name: pulumi-k8s-ls
  description: Check Pulumi Kubernetes programs. Builds the checker, with Go and a C compiler.
  language: golang
  entry: pulumi-k8s-ls check --force-exclude
  types_or: [python, pyi, ts, tsx, javascript, jsx, yaml, json]
  require_serial: true

- id: pulumi-k8s-ls-system
  name: pulumi-k8s-ls
  description: Check Pulumi Kubernetes programs, with the pulumi-k8s-ls on PATH.
  language: system
  entry: pulumi-k8s-ls check --force-exclude
  types_or: [python, pyi, ts, tsx, javascript, jsx, yaml, json]
  require_serial: true
