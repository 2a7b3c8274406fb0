--- A second Neovim, driven by keystrokes as a user would drive it.
---@class Editor
---@field root string
---@field channel integer
local Editor = {}
Editor.__index = Editor

local timeout_ms = 60000
local init_file = vim.fs.joinpath(vim.fs.dirname(debug.getinfo(1, "S").source:sub(2)), "init.lua")

--- Starts in an empty folder, whose name needs escaping in a URI.
---@return Editor
function Editor.start()
  local root = vim.fn.tempname() .. " café"
  vim.fn.mkdir(root, "p")
  root = assert(vim.uv.fs_realpath(root))
  local command = { vim.v.progpath, "--embed", "--headless", "-n", "-i", "NONE", "-u", init_file }
  return setmetatable({ root = root, channel = vim.fn.jobstart(command, { rpc = true, cwd = root }) }, Editor)
end

function Editor:quit()
  self:type("<Esc><Esc>:qall!<CR>")
  vim.fn.jobwait({ self.channel }, 5000)
  vim.fn.jobstop(self.channel)
end

---@param path string
---@param lines string[]
function Editor:write(path, lines)
  path = vim.fs.joinpath(self.root, path)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  vim.fn.writefile(lines, path)
end

function Editor:copy_shop()
  local shop = vim.env.TESTDATA .. "/shop"
  for name in vim.fs.dir(shop) do
    self:write(name, vim.fn.readfile(vim.fs.joinpath(shop, name)))
  end
end

--- Runs a function in the editor. It cannot see the caller's variables.
---@param action function
---@return any
function Editor:call(action, ...)
  return vim.rpcrequest(self.channel, "nvim_exec_lua", "return loadstring(...)(select(2, ...))", {
    string.dump(action),
    ...,
  })
end

---@param command string
function Editor:command(command)
  vim.rpcrequest(self.channel, "nvim_command", command)
end

---@param keys string
function Editor:type(keys)
  vim.rpcrequest(self.channel, "nvim_input", keys)
end

--- Puts the cursor on the first character of the text.
---@param text string
function Editor:go_to(text)
  local line = vim.rpcrequest(self.channel, "nvim_call_function", "search", { "\\V" .. text, "cw" })
  assert(line > 0, "the buffer lacks " .. text)
end

--- What a user can look at, as text.
---@type table<string, fun(): string>
local views = {
  buffer = function()
    return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
  end,
  diagnostics = function()
    return vim.iter(vim.diagnostic.get(0)):fold("", function(text, found)
      -- While keys are typed, a diagnostic may be of an earlier text, and lie outside this one.
      local last_column = found.end_lnum == found.lnum and found.end_col or -1
      local marked = vim.fn.getline(found.lnum + 1):sub(found.col + 1, last_column)
      return ("%s%s %s on %s: %s\n"):format(text, found.source, found.code, marked, found.message)
    end)
  end,
  float = function()
    local window = vim.b.lsp_floating_preview
    if not (window and vim.api.nvim_win_is_valid(window)) then
      return ""
    end
    return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), "\n")
  end,
  -- Each entry follows the name of the server that offered it.
  menu = function()
    return vim.iter(vim.fn.complete_info({ "items" }).items):fold("", function(text, item)
      return ("%s%s:%s\n"):format(text, vim.lsp.get_client_by_id(item.user_data.nvim.lsp.client_id).name, item.abbr)
    end)
  end,
  -- Those of every file, open or not.
  project = function()
    return vim.iter(vim.diagnostic.get()):fold("", function(text, found)
      local file = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(found.bufnr), ":.")
      return found.source == "pulumi-k8s-ls" and ("%s%s %s\n"):format(text, file, found.code) or text
    end)
  end,
  messages = function()
    return vim.fn.execute("messages")
  end,
  prompt = function()
    return vim.fn.getcmdprompt()
  end,
  servers = function()
    return vim.iter(vim.lsp.get_clients({ bufnr = 0 })):fold("", function(text, client)
      return ("%s%s in %s\n"):format(text, client.name, client.root_dir)
    end)
  end,
}

---@param view string
---@param wish string
---@param is_met fun(shown: string): boolean
---@return string shown
function Editor:await(view, wish, is_met)
  local shown
  local deadline = vim.uv.hrtime() + timeout_ms * 1e6
  repeat
    shown = self:call(views[view])
    if is_met(shown) then
      return shown
    end
    vim.wait(50)
  until vim.uv.hrtime() > deadline
  error(("%s should %s, but is:\n%s"):format(view, wish, shown), 0)
end

--- Waits until a view has the text, and returns the whole view.
---@param view string
---@param text string
---@return string
function Editor:sees(view, text)
  return self:await(view, ("have %q"):format(text), function(shown)
    return shown:find(text, 1, true) ~= nil
  end)
end

--- Waits until a view lacks the text.
---@param view string
---@param text string
function Editor:sees_no(view, text)
  self:await(view, ("lack %q"):format(text), function(shown)
    return shown:find(text, 1, true) == nil
  end)
end

--- Waits until a view is the text and nothing else.
---@param view string
---@param text string
function Editor:sees_only(view, text)
  self:await(view, ("be %q"):format(text), function(shown)
    return shown == text
  end)
end

--- Types in Insert mode. <<LABEL>> asks for completion, which must offer that first, and accepts it.
---@param script string
function Editor:play(script)
  for keys, label in (script .. "<<>>"):gmatch("(.-)<<(.-)>>") do
    self:type(keys)
    if label ~= "" then
      self:type("<C-x><C-o>")
      local menu = self:sees("menu", "pulumi_k8s_ls:" .. label .. "\n")
      assert(menu:match("pulumi_k8s_ls:(.-)\n") == label, label .. " is not first in:\n" .. menu)
      local _, above = menu:sub(1, menu:find("pulumi_k8s_ls:", 1, true)):gsub("\n", "")
      self:type(("<C-n>"):rep(above + 1) .. "<C-y>")
      self:sees_no("menu", "pulumi_k8s_ls:")
    end
  end
end

return Editor
