# Packages, and the checks of the editor clients. The Makefile includes this file.

VERSION ?= $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' editors/vscode/package.json)
HOST_PLATFORM = $(shell go env GOHOSTOS)-$(shell go env GOHOSTARCH)
ifeq ($(shell uname -s),Darwin)
PLATFORMS ?= darwin-amd64 darwin-arm64
else
PLATFORMS ?= linux-amd64 linux-arm64 windows-amd64 windows-arm64
endif

# $(call use,NAME SPEC...) starts a command line: it installs the packages and puts them on PATH.
use = tools=$$(scripts/tool $(1)) && export PATH="$$tools:$$PATH" &&
USE_NODE = $(call use,node nodejs=22)
# Left to itself, the solver pairs pyright with a Node.js that is too old to run it.
USE_PYRIGHT = $(call use,pyright pyright=1.1.408 nodejs=22)
USE_LINTERS = $(call use,editor-linters actionlint=1.7.12 ruff=0.14 selene=0.29 shellcheck=0.11 stylua=2.5)
NPM_BIN = editors/vscode/node_modules/.bin
EXTENSION_MODULES = editors/vscode/node_modules/.package-lock.json
E2E_MODULES = e2e/editors/node_modules/.package-lock.json
E2E_PACKAGES = $(CURDIR)/bin/packages

.PHONY: dist extension e2e-packages e2e-editors e2e-nvim e2e-vscode e2e-install lint-editors

%/node_modules/.package-lock.json: %/package-lock.json
	$(USE_NODE) cd $* && npm ci --ignore-scripts

extension: $(EXTENSION_MODULES)
	$(USE_NODE) cd editors/vscode && npm run --silent build

dist: extension
	$(if $(filter windows-%,$(PLATFORMS)),scripts/debian-program zip)
	$(USE_NODE) scripts/dist dist $(VERSION) $(PLATFORMS)

# The tests run what a user would install.
e2e-packages: extension
	$(USE_NODE) scripts/dist "$(E2E_PACKAGES)" $(VERSION) $(HOST_PLATFORM)

e2e-editors: e2e-nvim e2e-vscode

e2e-nvim: e2e-packages
	$(USE_PYRIGHT) $(call use,nvim-oldest nvim=0.11.3) e2e/editors/nvim/run "$(E2E_PACKAGES)"/*.tar.gz
	$(USE_PYRIGHT) $(call use,nvim nvim=0.12) e2e/editors/nvim/run "$(E2E_PACKAGES)"/*.tar.gz

# code-server's folder also holds the Node.js that it needs.
e2e-vscode: e2e-packages $(E2E_MODULES)
	scripts/debian-program chromium
	scripts/debian-program unzip
	$(call use,code-server code-server=4.114) VSIX=$$(echo "$(E2E_PACKAGES)"/*.vsix) \
		e2e/editors/node_modules/.bin/playwright test --config e2e/editors/vscode

e2e-install: e2e-packages
	$(USE_NODE) $(call use,pre-commit pre-commit=4) e2e/install/run "$(E2E_PACKAGES)" $(VERSION)

lint-editors: $(EXTENSION_MODULES) $(E2E_MODULES)
	$(USE_NODE) $(NPM_BIN)/tsc --project editors/vscode && $(NPM_BIN)/tsc --project e2e/editors
	$(USE_NODE) $(NPM_BIN)/tsc --noEmit --allowJs --strict --typeRoots editors/vscode/node_modules/@types --types node packages/npm/*.js
	$(USE_NODE) $(NPM_BIN)/eslint --config editors/vscode/eslint.config.mjs --max-warnings 0 editors/vscode e2e/editors e2e/evaluator e2e/pulumi e2e/runtimes packages
	$(USE_NODE) $(NPM_BIN)/prettier --check --print-width 120 "editors/vscode/{*,src/*,schemas/*}.{ts,mts,mjs,json}" "e2e/editors/vscode/*.ts"
	$(USE_LINTERS) cd editors/nvim && selene . ../../e2e/editors/nvim
	$(USE_LINTERS) stylua --check --config-path editors/nvim/stylua.toml editors/nvim e2e/editors/nvim
	$(USE_LINTERS) shellcheck scripts/* packages/*/pack e2e/install/run e2e/editors/nvim/run
	$(USE_LINTERS) ruff check --no-cache e2e/evaluator e2e/pulumi e2e/runtimes
	$(USE_LINTERS) actionlint .github/workflows/*.yml .github/examples/*.yml
