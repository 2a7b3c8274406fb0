--- Decides whether a buffer belongs to a Pulumi project, and to which.
local M = {}

local dependency_files = { "package.json", "pyproject.toml", "requirements.txt", "Pipfile", "setup.py", "setup.cfg" }

---@param lines string[]
---@return boolean
local function names_sdk(lines)
  return vim.iter(lines):any(function(line)
    return line:find("@pulumi/kubernetes", 1, true) or line:find("pulumi[-_]kubernetes")
  end)
end

---@param folder string
---@return string? root the nearest folder that depends on the SDK
local function sdk_root(folder)
  local found = vim.fs.find(dependency_files, { path = folder, upward = true, type = "file", limit = math.huge })
  return vim.fs.dirname(vim.iter(found):find(function(path)
    return vim.fn.filereadable(path) == 1 and names_sdk(vim.fn.readfile(path))
  end))
end

---@param bufnr integer
---@return string? root nil where the server has no work
function M.find(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  -- Without a file of its own, as in a diff's old side, a buffer has no URI that the server can use.
  if name == "" or name:find("^%a[%w+.-]*://") then
    return nil
  end
  for _, marker in ipairs(vim.lsp.config.pulumi_k8s_ls.root_markers or {}) do
    local root = vim.fs.root(name, marker)
    if root then
      return root
    end
  end
  local folder = vim.fs.dirname(name)
  local root = sdk_root(folder)
  local is_data = vim.list_contains({ "yaml", "json" }, vim.bo[bufnr].filetype)
  if not root and not is_data and names_sdk(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false)) then
    return folder
  end
  return root
end

return M
