--- The report of `:checkhealth pulumi_k8s_ls`.
local M = {}

local health = vim.health
local timeout_ms = 30000

---@param command string[]
---@return boolean succeeded
---@return string output
local function run(command)
  local started, process = pcall(vim.system, command, { text = true })
  if not started then
    return false, tostring(process)
  end
  local result = process:wait(timeout_ms)
  return result.code == 0, vim.trim(result.code == 0 and result.stdout or result.stderr or "")
end

--- The configured command, which may start with a wrapper such as npx, with other arguments in the place of `serve`.
---@param arguments string[]
---@return string[]
local function command_with(arguments)
  local cmd = vim.lsp.config.pulumi_k8s_ls.cmd
  local command = {}
  for _, word in ipairs(type(cmd) == "table" and cmd or { "pulumi-k8s-ls" }) do
    if word == "serve" then
      break
    end
    table.insert(command, word)
  end
  return vim.list_extend(command, arguments)
end

---@return boolean works
local function check_binary()
  local binary = command_with({})[1]
  local advice = "Put pulumi-k8s-ls on PATH, or set `cmd`: see :help pulumi_k8s_ls-setup"
  if vim.fn.executable(binary) == 0 then
    health.error(binary .. " was not found", advice)
    return false
  end
  local succeeded, output = run(command_with({ "version" }))
  if not (succeeded and vim.startswith(output, "pulumi-k8s-ls ")) then
    health.error(("%s is not a working pulumi-k8s-ls: %s"):format(binary, output), advice)
    return false
  end
  health.ok(("%s at %s"):format(output, vim.fn.exepath(binary)))
  return true
end

local function check_enabled()
  -- Neovim has is_enabled from 0.11.2.
  if not vim.lsp.is_enabled then
    return
  end
  if vim.lsp.is_enabled("pulumi_k8s_ls") then
    health.ok("The configuration is enabled")
  else
    health.warn("The configuration is not enabled", 'Add vim.lsp.enable("pulumi_k8s_ls") to init.lua')
  end
end

local function check_watcher()
  if vim.fn.has("linux") == 1 and vim.fn.executable("inotifywait") == 0 then
    health.info("Without inotifywait, watching a large project is slow to start. It comes with inotify-tools.")
  end
end

---@param root string
local function check_project(root)
  health.start("Project " .. root)
  local succeeded, output = run(command_with({ "info", root }))
  if succeeded then
    health.info(output)
  else
    health.error(output)
  end
end

local function check_projects()
  local clients = vim.lsp.get_clients({ name = "pulumi_k8s_ls" })
  if #clients == 0 then
    health.info("No server is running. One starts for a file of a Pulumi project: see :help pulumi_k8s_ls-root")
  end
  for _, client in ipairs(clients) do
    for _, folder in ipairs(client.workspace_folders or { { uri = vim.uri_from_fname(vim.fn.getcwd()) } }) do
      check_project(vim.uri_to_fname(folder.uri))
    end
    if next(client.settings) then
      health.info("Where the settings file is silent, these apply too: " .. vim.inspect(client.settings))
    end
  end
end

function M.check()
  health.start("pulumi-k8s-ls")
  if vim.fn.has("nvim-0.11") == 0 then
    health.error("Neovim 0.11 or later is needed")
    return
  end
  check_enabled()
  check_watcher()
  if check_binary() then
    check_projects()
  end
end

return M
