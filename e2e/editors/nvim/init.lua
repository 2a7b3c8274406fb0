-- A user's whole configuration: the plugin, and Python's own server.
vim.opt.runtimepath:append(vim.env.INSTALLED .. "/nvim")
vim.lsp.enable("pulumi_k8s_ls")
vim.lsp.config("pulumi_k8s_ls", {
  on_attach = function(client, bufnr)
    vim.lsp.completion.enable(true, client.id, bufnr)
  end,
})

vim.lsp.config("pyright", {
  cmd = { "pyright-langserver", "--stdio" },
  filetypes = { "python" },
  root_markers = { "Pulumi.yaml" },
  -- When Neovim cancels a pull, pyright can go on reporting that there are no findings.
  init_options = { disablePullDiagnostics = true },
  -- pyright answers nothing until it has been sent settings.
  settings = { python = { analysis = { diagnosticMode = "openFilesOnly" } } },
})
vim.lsp.enable("pyright")

vim.o.completeopt = "menuone,noselect"
vim.g.loaded_python3_provider = 0
