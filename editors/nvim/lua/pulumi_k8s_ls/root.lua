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

--- Nested projects are watched as one.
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

---@param client vim.lsp.Client
---@param path string
---@return boolean
local function is_in_repository_of(client, path)
  local repository = vim.fs.root(path, ".git")
  return repository ~= nil and client.root_dir ~= nil and vim.fs.root(client.root_dir, ".git") == repository
end

--- A program may import or load a file from anywhere in its repository.
---@param name string
---@return string? root that of the server which runs in the same repository
local function running_beside(name)
  local beside = vim.iter(vim.lsp.get_clients({ name = "pulumi_k8s_ls" })):find(function(client)
    return is_in_repository_of(client, name)
  end)
  return beside and beside.root_dir
end

---@param bufnr integer
---@return string? root none where the server has no work
function M.find(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  -- Without a file of its own, as in a diff's old side, a buffer has no URI that the server can use.
  if name == "" or name:find("^%a[%w+.-]*://") then
    return nil
  end
  local markers = vim.lsp.config.pulumi_k8s_ls.root_markers or {}
  for _, marker in ipairs(markers) do
    local root = vim.fs.root(name, marker)
    if root then
      return outermost_in_repository(root, markers)
    end
  end
  local folder = vim.fs.dirname(name)
  local is_data = vim.list_contains({ "yaml", "json" }, vim.bo[bufnr].filetype)
  local imports_sdk = not is_data and names_sdk(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false))
  return sdk_root(folder) or imports_sdk and folder or running_beside(name)
end

--- The projects of one repository share files, so they share a server, which sees the unsaved changes of all.
---@param client vim.lsp.Client
---@param config vim.lsp.ClientConfig
---@return boolean
function M.shares_server(client, config)
  if client.name ~= config.name or client:is_stopped() then
    return false
  end
  return client.root_dir == config.root_dir or config.root_dir ~= nil and is_in_repository_of(client, config.root_dir)
end

--- Tells a shared server of a buffer's project, unless it has that already.
---@param client vim.lsp.Client
---@param bufnr integer
function M.announce(client, bufnr)
  local root, folders = M.find(bufnr), client.workspace_folders or {}
  local function holds_root(folder)
    return vim.fs.relpath(vim.uri_to_fname(folder.uri), root) ~= nil
  end
  if root and not vim.iter(folders):any(holds_root) then
    local added = { uri = vim.uri_from_fname(root), name = root }
    client.workspace_folders = vim.list_extend(folders, { added })
    client:notify("workspace/didChangeWorkspaceFolders", { event = { added = { added }, removed = {} } })
  end
end

return M
