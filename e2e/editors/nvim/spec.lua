local Editor = require("editor")

local passed, failed = 0, 0

---@param name string
---@param body fun(editor: Editor)
local function test(name, body)
  local editor = Editor.start()
  local succeeded, fault = pcall(body, editor)
  editor:quit()
  if succeeded then
    passed = passed + 1
    io.write("ok    ", name, "\n")
  else
    failed = failed + 1
    io.write("FAIL  ", name, "\n", tostring(fault), "\n")
  end
end

local misspelt = 'pulumi-k8s-ls unknown-kind on "Deploymnet"'
local manifest = 'job = {"apiVersion": "batch/v1beta1", "kind": "CronJob"}'

---@param editor Editor
---@param file string
local function open_shop(editor, file)
  editor:copy_shop()
  editor:command("edit " .. file)
  editor:sees("diagnostics", "pulumi-k8s-ls unknown-kind")
  if file == "__main__.py" then
    editor:sees("diagnostics", "Pyright reportAssignmentType on greeting")
  end
end

for _, file in ipairs({ "__main__.py", "index.ts" }) do
  test(file .. ": a finding is fixed", function(editor)
    open_shop(editor, file)
    editor:sees("diagnostics", misspelt)
    editor:go_to("Deploymnet")
    editor:type("gra")
    editor:sees("prompt", "Type number")
    editor:type("1<CR>")
    editor:sees("buffer", '"Deployment",')
    editor:sees_no("diagnostics", "unknown-kind")
  end)

  test(file .. ": hover describes a kind", function(editor)
    open_shop(editor, file)
    editor:go_to("Lease")
    editor:type("K")
    editor:sees("float", "holderIdentity")
  end)

  test(file .. ": a suggestion is accepted inside a string", function(editor)
    open_shop(editor, file)
    editor:go_to('""')
    editor:type("anetworking.k<C-x><C-o>")
    editor:sees("menu", "pulumi_k8s_ls:networking.k8s.io/v1\n")
    editor:type("<C-n><C-y><Esc>")
    editor:sees("buffer", ': "networking.k8s.io/v1"')
  end)
end

test("a typed class gets findings, fixes and the names of its volumes", function(editor)
  editor:write("Pulumi.yaml", { "name: a" })
  editor:write("__main__.py", {
    "from pulumi_kubernetes.core import v1 as core",
    'web = core.ContainerArgs(name="web", image="web:1", image_pull_policy="always", volume_mounts=[',
    '    core.VolumeMountArgs(mount_path="/tmp", name=""),',
    "])",
    'core.Pod("web", spec=core.PodSpecArgs(containers=[web], volumes=[core.VolumeArgs(name="scratch")]))',
  })
  editor:command("edit __main__.py")
  editor:sees("diagnostics", 'pulumi-k8s-ls invalid-value on "always"')
  editor:go_to("always")
  editor:type("gra")
  editor:sees("prompt", "Type number")
  editor:type("1<CR>")
  editor:sees("buffer", 'image_pull_policy="Always"')

  editor:go_to('""')
  editor:type("a<C-x><C-o>")
  editor:sees("menu", "pulumi_k8s_ls:scratch")
  editor:type("<C-n><C-y><Esc>")
  editor:sees("buffer", 'mount_path="/tmp", name="scratch"')
  editor:sees_no("diagnostics", "pulumi-k8s-ls")
end)

test("a path leads to its manifest, which gets findings and fixes", function(editor)
  editor:write("Pulumi.yaml", { "name: a" })
  editor:write("__main__.py", { "import pulumi_kubernetes as k8s", 'k8s.yaml.ConfigFile("a", file="k8s/web.yaml")' })
  editor:write("k8s/web.yaml", { "apiVersion: v1", "kind: Servcie # the front", "metadata: {name: web}" })
  editor:command("edit k8s/web.yaml")
  editor:sees("diagnostics", "pulumi-k8s-ls unknown-kind on Servcie")
  editor:go_to("Servcie")
  editor:type("gra")
  editor:sees("prompt", "Type number")
  editor:type("1<CR>:write<CR>")
  editor:sees("buffer", "kind: Service # the front")

  editor:command("edit __main__.py")
  editor:sees("servers", "pulumi_k8s_ls")
  editor:go_to("k8s/web")
  editor:type("<C-]>")
  editor:sees("buffer", "kind: Service # the front")
end)

test("an upgrade is found and fixed without leaving the editor", function(editor)
  local job = { "import pulumi_kubernetes as k8s", 'k8s.batch.v1beta1.CronJob("a")' }
  editor:write(".pulumi-k8s-ls.yaml", { 'kubeVersion: "1.22"' })
  editor:write("jobs/backup.py", job)
  editor:write("jobs/report.py", { job[1], job[2], 'k8s.policy.v1beta1.PodSecurityPolicy("b")' })
  editor:command("edit .pulumi-k8s-ls.yaml")
  editor:sees("project", "jobs/backup.py deprecated-api")
  editor:command("substitute/1.22/1.34/ | write")
  editor:sees("project", "jobs/backup.py removed-api")
  editor:sees_no("project", "deprecated-api")
  assert(vim.uv.fs_rename(editor.root .. "/jobs", editor.root .. "/tasks"))
  editor:sees("project", "tasks/backup.py removed-api")
  editor:sees_no("project", "jobs/")

  editor:command("PulumiK8sFixProject")
  editor:sees("messages", "Made 2 safe fixes in 2 files. 1 finding is left.")
  editor:sees_no("project", "tasks/backup.py")
  editor:command("PulumiK8sUndoFixes")
  editor:sees("project", "tasks/backup.py removed-api")
  editor:command("PulumiK8sFixProject")
  editor:sees_no("project", "tasks/backup.py")
  editor:command("silent wall")
  local saved = vim.fn.readfile(editor.root .. "/tasks/report.py")[2]
  assert(saved == 'k8s.batch.v1.CronJob("a")', saved)
end)

test("a project's fixes spare what is unsaved in a project inside it", function(editor)
  local job = { "import pulumi_kubernetes as k8s", 'k8s.batch.v1beta1.CronJob("a")' }
  editor:write(".pulumi-k8s-ls.yaml", { 'kubeVersion: "1.34"' })
  editor:write("inner/.pulumi-k8s-ls.yaml", { 'kubeVersion: "1.34"' })
  editor:write("inner/job.py", job)
  editor:write("outer.py", job)
  editor:command("edit inner/job.py")
  editor:command("call append(0, 'unsaved = 1')")
  editor:command("edit outer.py")
  editor:sees("project", "outer.py removed-api")
  editor:command("PulumiK8sFixProject")
  editor:sees("messages", "inner/job.py first")
  editor:sees("project", "outer.py removed-api")
end)

test("a project's fixes spare a buffer that is older than its file, or cannot be changed", function(editor)
  local lines = { "apiVersion: v1", "kind: configmap", "metadata: {name: a}" }
  editor:write(".git/HEAD", { "ref: refs/heads/main" })
  editor:write("infra/Pulumi.yaml", { "name: a" })
  editor:write("infra/__main__.py", { "import pulumi_kubernetes as k8s", 'k8s.yaml.ConfigFile("a", file="../a.yaml")' })
  editor:write("a.yaml", lines)
  editor:command("set noautoread | edit a.yaml")
  editor:command("edit infra/__main__.py")
  editor:sees("project", "a.yaml unknown-kind")
  editor:write("a.yaml", vim.list_extend({ "# pulled" }, lines))
  editor:command("PulumiK8sFixProject")
  editor:sees("messages", "a.yaml first, which has changed on disk")

  editor:command("bwipeout a.yaml | edit a.yaml")
  editor:sees("servers", "pulumi_k8s_ls in " .. editor.root .. "/infra")
  editor:command("setlocal nomodifiable | PulumiK8sFixProject")
  editor:sees("messages", "a.yaml is not modifiable")
  editor:command("setlocal modifiable | PulumiK8sFixProject")
  editor:sees("buffer", "# pulled\napiVersion: v1\nkind: ConfigMap\n")
end)

test("nested projects share a server, and a deleted buffer's file keeps its findings", function(editor)
  editor:write(".git/HEAD", { "ref: refs/heads/main" })
  editor:write("Pulumi.yaml", { "name: a" })
  editor:write("inner/.pulumi-k8s-ls.yaml", { 'kubeVersion: "1.22"' })
  editor:write("inner/job.py", { manifest })
  editor:command("edit inner/job.py")
  editor:sees("servers", "pulumi_k8s_ls in " .. editor.root .. "\n")
  editor:sees("diagnostics", "deprecated-api")
  editor:command("edit Pulumi.yaml | bdelete inner/job.py")
  editor:sees_only("project", "inner/job.py deprecated-api\n")
end)

test("sibling projects share a server, which sees what is unsaved in the files between them", function(editor)
  local loading = { "import pulumi_kubernetes as k8s", 'k8s.yaml.ConfigFile("a", file="../a.yaml")' }
  editor:write(".git/HEAD", { "ref: refs/heads/main" })
  editor:write("a.yaml", { "apiVersion: v1", "kind: configmap", "metadata: {name: a}" })
  editor:write("one/Pulumi.yaml", { "name: one" })
  editor:write("one/__main__.py", loading)
  editor:write("other/Pulumi.yaml", { "name: other" })
  editor:write("other/job.py", { manifest })
  editor:command("edit one/__main__.py")
  editor:sees_only("project", "a.yaml unknown-kind\n")
  editor:command("edit other/Pulumi.yaml")
  editor:sees("project", "other/job.py removed-api")
  editor:write("other/job.py", { "" })
  editor:sees_no("project", "other/job.py")
  editor:command("edit a.yaml")
  editor:sees_only("servers", "pulumi_k8s_ls in " .. editor.root .. "/one\n")
  editor:command("2substitute/configmap/ConfigMap/")
  editor:sees_only("project", "")
end)

-- Neovim closes no bracket by itself, so these are written with all of them open.
local quoted = '{"apiVersion": "cert-manager.io/<<cert-manager.io/v1>>, "kind": "Certif<<Certificate>>, '
  .. '"meta<<metadata>>: {"na<<name>>: "tls"}, "spe<<spec>>: {"secretN<<secretName>>: "tls", '
  .. '"issuerR<<issuerRef>>: {"nam<<name>>: "ca"}}},<CR>'
  .. '{"apiVersion": "gateway.networking.k8s.io/<<gateway.networking.k8s.io/v1>>, "kind": "HTTPRo<<HTTPRoute>>, '
  .. '"spe<<spec>>: {"rul<<rules>>: [{"backendR<<backendRefs>>: [{"nam<<name>>: "web", "por<<port>>: 80, "wieght": 1}]}]}}]'
local yaml = "apiV<<apiVersion>>cert-manager.io/<<cert-manager.io/v1>><CR>kin<<kind>>Certif<<Certificate>><CR>"
  .. "meta<<metadata>><CR>  na<<name>>tls<CR>spe<<spec>><CR>  secretN<<secretName>>tls<CR>  issuerR<<issuerRef>><CR>"
  .. "    nam<<name>>ca<CR>---<CR>apiV<<apiVersion>>gateway.networking.k8s.io/<<gateway.networking.k8s.io/v1>><CR>"
  .. "kin<<kind>>HTTPRo<<HTTPRoute>><CR>spe<<spec>><CR>  rul<<rules>><CR>  - backendR<<backendRefs>><CR>"
  .. "    - nam<<name>>web<CR>      por<<port>>80<CR>      wieght: 1"
local typescript = 'import * as k8s from "@pulumi/kubernetes";'
for _, form in ipairs({
  {
    name = "Python",
    file = "a.py",
    lines = { "import pulumi_kubernetes as k8s", 'k8s.yaml.v2.ConfigGroup("a", objs=[' },
    script = quoted .. ")",
  },
  {
    name = "TypeScript",
    file = "a.ts",
    lines = { typescript, 'new k8s.yaml.v2.ConfigGroup("a", { objs: [' },
    script = quoted .. " });",
  },
  {
    name = "a YAML string",
    file = "a.ts",
    lines = { typescript, 'new k8s.yaml.v2.ConfigGroup("a", { yaml: `', "` });" },
    script = yaml,
  },
}) do
  test("a Certificate and an HTTPRoute are written key by key in " .. form.name, function(editor)
    editor:write("Pulumi.yaml", { "name: a" })
    editor:write(form.file, form.lines)
    editor:command("edit " .. form.file)
    editor:command("setlocal indentexpr= noautoindent")
    editor:sees("servers", "pulumi_k8s_ls")
    editor:play("2Go" .. form.script .. "<Esc>")
    -- Only the key that was typed without help is wrong.
    editor:sees("diagnostics", "did you mean weight?")
    editor:sees_only("project", form.file .. " unknown-field\n")
  end)
end

test("pyright's hover and completion are its own", function(editor)
  open_shop(editor, "__main__.py")
  editor:go_to("greeting")
  editor:type("K")
  editor:sees("float", "(variable) greeting")
  -- Neovim heads each part with its server's name when several answer.
  editor:sees_no("float", "# pyright")

  editor:type("Gogreeting.up<C-x><C-o>")
  editor:sees("menu", "pyright:upper")
  editor:sees_no("menu", "pulumi_k8s_ls:")
  editor:type("<C-n><C-y><Esc>")
  editor:sees("buffer", "\ngreeting.upper")
end)

test("the help's recipe applies every safe fix", function(editor)
  open_shop(editor, "index.ts")
  editor:call(function()
    vim.lsp.buf.code_action({ context = { only = { "source.fixAll.pulumi-k8s-ls" } }, apply = true })
  end)
  editor:sees("buffer", '"Deployment",')
end)

test("editor settings apply until a settings file appears", function(editor)
  editor:call(function()
    vim.lsp.config("pulumi_k8s_ls", { settings = { ["pulumi-k8s-ls"] = { kubeVersion = "1.22", rules = {} } } })
  end)
  open_shop(editor, "index.ts")
  editor:sees("diagnostics", "deprecated-api")
  editor:write(".pulumi-k8s-ls.yaml", { 'kubeVersion: "1.30"' })
  editor:sees("diagnostics", "removed in Kubernetes 1.25 (target: 1.30)")
end)

test("a new CRD is noticed, and its kind leads to it", function(editor)
  editor:write("Pulumi.yaml", { "name: shop" })
  editor:write("carts.js", { 'cart = {"apiVersion": "shop.example.com/v1", "kind": "Baskte"}', manifest })
  editor:command("edit carts.js")
  editor:sees("diagnostics", "removed-api")
  editor:sees_no("diagnostics", "unknown-kind")

  editor:write("basket.yaml", vim.fn.readfile(vim.env.TESTDATA .. "/basket.yaml"))
  editor:sees("diagnostics", 'unknown-kind on "Baskte"')
  editor:go_to("Baskte")
  editor:type("cwBasket<Esc>:write<CR><C-]>")
  editor:sees("buffer", "kind: CustomResourceDefinition")
end)

for _, case in ipairs({
  { name = "a Pulumi project", files = { ["infra/Pulumi.yaml"] = "name: a" }, root = "/infra" },
  { name = "a settings file", files = { ["infra/Pulumi.yaml"] = "name: a", [".pulumi-k8s-ls.yaml"] = "" }, root = "" },
  { name = "a dependency", files = { ["infra/requirements.txt"] = "pulumi-kubernetes>=4" }, root = "/infra" },
  { name = "an import", files = {}, import = "import pulumi_kubernetes", root = "/infra/lib" },
}) do
  test("the root is found from " .. case.name, function(editor)
    for path, line in pairs(case.files) do
      editor:write(path, { line })
    end
    editor:write("infra/lib/jobs.py", { case.import or "", manifest })
    editor:command("edit infra/lib/jobs.py")
    editor:sees("servers", ("pulumi_k8s_ls in %s%s\n"):format(editor.root, case.root))
    editor:sees("diagnostics", "removed-api")
  end)
end

test("no server starts outside a Pulumi project", function(editor)
  editor:write("requirements.txt", { "flask" })
  editor:write("app.py", { manifest, "count: int = job" })
  editor:command("edit app.py")
  -- Ours would have started long before pyright has a finding.
  editor:sees("diagnostics", "Pyright")
  editor:sees_no("servers", "pulumi_k8s_ls")
end)

test("checkhealth shows the binary and the project", function(editor)
  editor:write(".pulumi-k8s-ls.yaml", { 'kubeVersion: "1.29"' })
  editor:call(function()
    vim.lsp.config("pulumi_k8s_ls", { cmd = { "env", "LANG=C", "pulumi-k8s-ls", "serve" } })
  end)
  open_shop(editor, "index.ts")
  editor:command("checkhealth pulumi_k8s_ls")
  editor:sees("buffer", "OK pulumi-k8s-ls ")
  editor:sees("buffer", "Project " .. editor.root)
  editor:sees("buffer", "1.29")
  editor:sees_no("buffer", "ERROR")
end)

test("checkhealth says what to do without the binary", function(editor)
  editor:call(function()
    vim.env.PATH = ""
  end)
  editor:command("checkhealth pulumi_k8s_ls")
  editor:sees("buffer", "ERROR pulumi-k8s-ls was not found")
  editor:sees("buffer", "Put pulumi-k8s-ls on PATH")
end)

test("the help opens", function(editor)
  editor:command("helptags $INSTALLED/nvim/doc")
  -- Some builds of Neovim lack the parser that highlights help.
  editor:command("noautocmd help pulumi_k8s_ls-root")
  editor:sees("buffer", 'vim.lsp.enable("pulumi_k8s_ls")')
end)

io.write(("%d passed, %d failed\n"):format(passed, failed))
os.exit(failed == 0 and 0 or 1)
