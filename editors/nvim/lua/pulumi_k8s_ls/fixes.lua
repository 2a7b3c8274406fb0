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

--- Loads a file, and says why it cannot take the server's edits, if it cannot.
---@param uri string
---@return string? obstacle
local function load_for_edit(uri)
  local bufnr, name = vim.uri_to_bufnr(uri), vim.uri_to_fname(uri)
  if not pcall(vim.fn.bufload, bufnr) then
    return "open " .. name .. " first, which may have a swap file"
  end
  if not vim.bo[bufnr].modifiable then
    return name .. " is not modifiable"
  end
  return nil
end

--- Leaves out the carriage returns, which a buffer keeps where only some lines have one.
---@param lines string[]
---@return string
local function joined(lines)
  return (table.concat(lines, "\n"):gsub("\r", ""))
end

--- Of a buffer that is not attached, the server knows only what is on disk.
---@param uri string
---@param client_id integer
---@return string? obstacle
local function unseen_changes(uri, client_id)
  local bufnr, name = vim.uri_to_bufnr(uri), vim.uri_to_fname(uri)
  if not vim.api.nvim_buf_is_loaded(bufnr) or vim.lsp.buf_is_attached(bufnr, client_id) then
    return nil
  end
  if vim.bo[bufnr].modified then
    return "save " .. name .. " first"
  end
  local is_current = joined(vim.fn.readfile(name)) == joined(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false))
  return not is_current and ("reload " .. name .. " first, which has changed on disk") or nil
end

--- Handles workspace/applyEdit.
---@type lsp.Handler
function M.on_edit(err, params, context)
  for _, uri in ipairs(files_of(params.edit)) do
    local obstacle = unseen_changes(uri, context.client_id) or load_for_edit(uri)
    if obstacle then
      return { applied = false, failureReason = obstacle }
    end
  end
  changed = {}
  for _, uri in ipairs(files_of(params.edit)) do
    local bufnr = vim.uri_to_bufnr(uri)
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
