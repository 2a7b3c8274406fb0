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

--- One server takes nested projects too, whose findings would else be shown twice.
---@param root string
---@param markers string[]
---@return string
local function outermost_in_repository(root, markers)
  local repository = vim.fs.root(root, ".git")
  for folder in vim.fs.parents(root) do
    local is_inside = repository and vim.fs.relpath(repository, folder)
    if is_inside and vim.fs.root(folder, markers) == folder then
      root = folder
    end
  end
  return root
end

--- A program may load a manifest from anywhere in its repository.
---@param name string
---@return string[] roots those of the servers that run in the same repository
local function running_beside(name)
  local repository, roots = vim.fs.root(name, ".git"), {}
  for _, client in ipairs(vim.lsp.get_clients({ name = "pulumi_k8s_ls" })) do
    if repository and client.root_dir and vim.fs.root(client.root_dir, ".git") == repository then
      table.insert(roots, client.root_dir)
    end
  end
  return roots
end

---@param bufnr integer
---@return string[] roots none where the server has no work
function M.find(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  -- Without a file of its own, as in a diff's old side, a buffer has no URI that the server can use.
  if name == "" or name:find("^%a[%w+.-]*://") then
    return {}
  end
  local markers = vim.lsp.config.pulumi_k8s_ls.root_markers or {}
  for _, marker in ipairs(markers) do
    local root = vim.fs.root(name, marker)
    if root then
      return { outermost_in_repository(root, markers) }
    end
  end
  local folder = vim.fs.dirname(name)
  local root = sdk_root(folder)
  if root then
    return { root }
  end
  if vim.list_contains({ "yaml", "json" }, vim.bo[bufnr].filetype) then
    return running_beside(name)
  end
  return names_sdk(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false)) and { folder } or {}
end

return M
