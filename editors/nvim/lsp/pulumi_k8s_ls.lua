---@type vim.lsp.Config
return {
  cmd = { "pulumi-k8s-ls", "serve" },
  filetypes = { "python", "typescript", "typescriptreact", "javascript", "javascriptreact", "yaml", "json" },
  -- In order of priority. The settings file is first so that it lies in the folder that is watched.
  root_markers = { ".pulumi-k8s-ls.yaml", "Pulumi.yaml", "Pulumi.yml", "Pulumi.json" },
  root_dir = function(bufnr, on_dir)
    local root = require("pulumi_k8s_ls.root").find(bufnr)
    if root then
      on_dir(root)
    end
  end,
  reuse_client = function(client, config)
    return require("pulumi_k8s_ls.root").shares_server(client, config)
  end,
  settings = { ["pulumi-k8s-ls"] = { diagnosticScope = "workspace" } },
  handlers = {
    ["workspace/applyEdit"] = function(...)
      return require("pulumi_k8s_ls.fixes").on_edit(...)
    end,
  },
  -- Neovim leaves this off on Linux, where changes to settings and CRDs would then go unseen.
  capabilities = { workspace = { didChangeWatchedFiles = { dynamicRegistration = true } } },
}
