vim.api.nvim_create_user_command("PulumiK8sFixProject", function()
  require("pulumi_k8s_ls.fixes").apply()
end, { desc = "Make all safe Kubernetes fixes in the project" })

vim.api.nvim_create_user_command("PulumiK8sUndoFixes", function()
  require("pulumi_k8s_ls.fixes").undo()
end, { desc = "Take back the last :PulumiK8sFixProject, in every buffer" })
