import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

const misspelt = 'web = {"apiVersion": "apps/v1", "kind": "Deploymnet"}\n';

function crash(servers: { pid: number }[]): void {
  for (const { pid } of servers) {
    process.kill(pid, "SIGKILL");
  }
}

test("no server starts outside a Pulumi project", async ({ codeServer, launch, page, project }) => {
  project.write("requirements.txt", "flask\n");
  project.write("app.py", misspelt);
  const code = await launch();
  await code.open("app.py");

  // The extension is awake once it answers a command, and has then had time to look around.
  await code.run("Pulumi Kubernetes: Select Target Release");
  await expect(code.notifications.filter({ hasText: "file of a Pulumi project first" })).toBeVisible();
  await page.waitForTimeout(5_000);
  expect(codeServer.languageServers()).toEqual([]);
  await expect(code.status).toBeHidden();

  await code.run("Pulumi Kubernetes: Restart Server");
  await code.expectHover("Deploymnet", "unknown-kind");
  expect(codeServer.languageServers()).toHaveLength(1);
});

test.describe("in a Pulumi project", () => {
  test.beforeEach(({ project }) => {
    project.write("Pulumi.yaml", "name: shop\n");
    project.write("app.py", misspelt);
  });

  test("a workspace chooses the binary only once it is trusted", async ({ codeServer, launch, project, unpacked }) => {
    const own = join(project.root, "tools", "pulumi-k8s-ls");
    cpSync(join(unpacked, "server", "pulumi-k8s-ls"), own);
    project.write(".vscode/settings.json", JSON.stringify({ "pulumi-k8s-ls.server.path": own }));
    const running = (): string[] => codeServer.languageServers().map(({ command }) => command);

    const code = await launch({ trusted: false });
    await code.open("app.py");
    await code.expectHover("Deploymnet", "unknown-kind");
    expect(running()).toEqual([expect.stringContaining("/extensions/pulumi-k8s-ls.")]);

    await code.run("Workspaces: Manage Workspace Trust");
    await code.page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await expect.poll(running).toEqual([own]);
  });

  test("a user's relative path is not followed into an untrusted workspace", async ({ launch }) => {
    const code = await launch({ trusted: false, settings: { "pulumi-k8s-ls.server.path": "tools/pulumi-k8s-ls" } });
    await code.open("app.py");
    await code.followAdvice("needs a trusted workspace", "Open Settings");
    await expect(code.settings).toContainText("in place of the bundled one");
  });

  test("a missing server gets advice, which works", async ({ launch, project }) => {
    project.write(".vscode/settings.json", JSON.stringify({ "pulumi-k8s-ls.server.path": "tools/absent" }));
    const code = await launch();
    await code.open("app.py");
    await code.followAdvice("absent was not found. Correct pulumi-k8s-ls.server.path", "Open Settings");
    await expect(code.settings).toContainText("in place of the bundled one");

    project.write(".vscode/settings.json", "{}");
    await expect(code.page.locator('[id="status.problems"] a')).toHaveAttribute("aria-label", /Errors: 1/);
  });

  test("a server whose death shows in a failed write comes back", async ({ codeServer, launch, project, unpacked }) => {
    // The wrapper keeps the output open, so that the broken input is always noticed first.
    const binary = join(unpacked, "server", "pulumi-k8s-ls");
    const wrapper = join(project.root, "wrapper");
    writeFileSync(wrapper, `#!/bin/sh\n"${binary}" "$@" || exec sleep 600 <&-\n`, { mode: 0o755 });
    const code = await launch({ settings: { "pulumi-k8s-ls.server.path": wrapper } });
    await code.open("app.py");
    await code.expectHover("Deploymnet", "unknown-kind");

    const wrapped = codeServer.languageServers().filter(({ command }) => command === binary);
    expect(wrapped).toHaveLength(1);
    crash(wrapped);
    await code.expectHover("apps/v1", "StatefulSet");
  });

  test("a server that cannot come back is reported", async ({ codeServer, launch, project, unpacked }) => {
    const own = join(project.root, "tools", "pulumi-k8s-ls");
    cpSync(join(unpacked, "server", "pulumi-k8s-ls"), own);
    const code = await launch({ settings: { "pulumi-k8s-ls.server.path": own } });
    await code.open("app.py");
    await code.expectHover("Deploymnet", "unknown-kind");

    rmSync(own);
    crash(codeServer.languageServers());
    await code.followAdvice("The server did not start", "Show Log");
    await expect(code.page.locator(".output-view")).toContainText("ENOENT");
  });

  test("a crashed server comes back, until it keeps crashing", async ({ codeServer, launch }) => {
    const code = await launch();
    await code.open("app.py");
    await code.expectHover("Deploymnet", "unknown-kind");
    crash(codeServer.languageServers());
    await code.expectHover("apps/v1", "StatefulSet");

    await expect(async () => {
      crash(codeServer.languageServers());
      await expect(code.status).toHaveText(/Pulumi Kubernetes/, { timeout: 2_000 });
    }).toPass({ timeout: 60_000 });
    await code.followAdvice("The server keeps crashing", "Restart Server");
    await code.expectHover("Deploymnet", "unknown-kind");
    await code.run("Pulumi Kubernetes: Show Log");
    await expect(code.page.locator(".output-view")).toContainText("Starting");
    await code.photograph("log");
  });
});
