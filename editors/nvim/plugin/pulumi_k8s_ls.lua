vim.api.nvim_create_user_command("PulumiK8sFixProject", function()
  require("pulumi_k8s_ls.fixes").apply()
end, { desc = "Make all safe Kubernetes fixes in the project" })

vim.api.nvim_create_user_command("PulumiK8sUndoFixes", function()
  require("pulumi_k8s_ls.fixes").undo()
end, { desc = "Take back the last :PulumiK8sFixProject, in every buffer" })

-- Not on_attach, which a user's own would replace.
vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("pulumi_k8s_ls", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "pulumi_k8s_ls" then
      require("pulumi_k8s_ls.root").announce(client, event.buf)
    end
  end,
})
