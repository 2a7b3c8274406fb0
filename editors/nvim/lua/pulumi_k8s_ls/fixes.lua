--- Makes a project's safe fixes, and takes them back. Neovim's own undo knows only one buffer at a time.
local M = {}

--- The buffers that the last run changed, with their places in the undo tree.
---@type table<integer, {before: integer, after: integer}>
local changed = {}

---@param bufnr integer
---@return integer
local function undo_state(bufnr)
  return vim.api.nvim_buf_call(bufnr, vim.fn.changenr)
end

---@param edit lsp.WorkspaceEdit
---@return string[] uris
local function files_of(edit)
  local uris = vim.tbl_keys(edit.changes or {})
  for _, change in ipairs(edit.documentChanges or {}) do
    table.insert(uris, change.textDocument.uri)
  end
  return uris
end

--- With nested projects, a buffer may belong to another client. This one then knows only what is saved.
---@param uri string
---@param client_id integer
---@return boolean
local function has_unseen_changes(uri, client_id)
  local bufnr = vim.uri_to_bufnr(uri)
  return vim.bo[bufnr].modified and not vim.lsp.buf_is_attached(bufnr, client_id)
end

--- Handles workspace/applyEdit.
---@type lsp.Handler
function M.on_edit(err, params, context)
  for _, uri in ipairs(files_of(params.edit)) do
    if has_unseen_changes(uri, context.client_id) then
      return { applied = false, failureReason = "save " .. vim.uri_to_fname(uri) .. " first" }
    end
  end
  changed = {}
  for _, uri in ipairs(files_of(params.edit)) do
    local bufnr = vim.uri_to_bufnr(uri)
    vim.fn.bufload(bufnr)
    -- Setting this option closes the undo block, so that the user's last change stays out of ours.
    vim.bo[bufnr].undolevels = vim.bo[bufnr].undolevels
    changed[bufnr] = { before = undo_state(bufnr), after = 0 }
  end
  local answer = vim.lsp.handlers["workspace/applyEdit"](err, params, context)
  for bufnr, states in pairs(changed) do
    vim.bo[bufnr].undolevels = vim.bo[bufnr].undolevels
    states.after = undo_state(bufnr)
  end
  return answer
end

function M.apply()
  local client = vim.lsp.get_clients({ name = "pulumi_k8s_ls", bufnr = 0 })[1]
  if not client then
    vim.notify("pulumi-k8s-ls: Open a file of a Pulumi project first.", vim.log.levels.WARN)
    return
  end
  client:request("workspace/executeCommand", { command = "pulumi-k8s-ls.applySafeFixes" }, function(err)
    if err then
      vim.notify("pulumi-k8s-ls: Nothing was fixed: " .. err.message, vim.log.levels.ERROR)
    end
  end)
end

function M.undo()
  for bufnr, states in pairs(changed) do
    if not vim.api.nvim_buf_is_loaded(bufnr) or undo_state(bufnr) ~= states.after then
      vim.notify("pulumi-k8s-ls: A buffer has changed since the fixes, so nothing was undone.", vim.log.levels.WARN)
      return
    end
  end
  for bufnr, states in pairs(changed) do
    vim.api.nvim_buf_call(bufnr, function()
      vim.cmd("silent undo " .. states.before)
    end)
  end
  vim.notify(("pulumi-k8s-ls: Undid the fixes in %d buffer(s)."):format(vim.tbl_count(changed)))
  changed = {}
end

return M
