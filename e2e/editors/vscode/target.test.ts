import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

const cronJob = 'job = {"apiVersion": "batch/v1beta1", "kind": "CronJob"}\n';

test("the status item shows the target and changes it", async ({ launch, project }) => {
  project.write("infra/Pulumi.yaml", "name: shop\n");
  project.write("lib/jobs.py", cronJob);
  const code = await launch();
  await code.open("jobs.py");
  await expect(code.status).toHaveText(/Kubernetes 1\.\d+ \(default\)/);
  await code.expectHover("v1beta1", "removed-api");

  await test.step("a first choice creates the settings file", async () => {
    await code.status.click();
    await expect(code.picker.getByPlaceholder("to be saved in .pulumi-k8s-ls.yaml")).toBeVisible();
    await code.photograph("releases");
    await code.pick("1.22");
    await expect(code.status).toHaveText("Kubernetes 1.22");
    await code.expectHover("v1beta1", "deprecated-api");
    expect(project.read(".pulumi-k8s-ls.yaml")).toBe('kubeVersion: "1.22"\n');
  });

  await test.step("a change on disk is followed", async () => {
    project.write(".pulumi-k8s-ls.yaml", "# Production\nkubeVersion: 1.20   # until May\nexclude: [ old/** ]\n");
    await expect(code.status).toHaveText("Kubernetes 1.20");
  });

  await test.step("a later choice changes only the release", async () => {
    await code.status.click();
    await code.pick("1.30");
    await expect(code.status).toHaveText("Kubernetes 1.30");
    expect(project.read(".pulumi-k8s-ls.yaml")).toBe(
      '# Production\nkubeVersion: "1.30"   # until May\nexclude: [ old/** ]\n',
    );
  });

  await test.step("several targets are chosen together", async () => {
    project.write(".pulumi-k8s-ls.yaml", 'kubeVersion: ["1.28", "1.29"] # both\r\n');
    await expect(code.status).toContainText("1.29");
    await code.status.click();
    await code.pick("1.32");
    await code.picker.getByRole("button", { name: "OK" }).click();
    await expect(code.status).toContainText("1.32");
    expect(project.read(".pulumi-k8s-ls.yaml")).toBe('kubeVersion: ["1.28", "1.29", "1.32"] # both\r\n');
  });
});

test("each folder of a workspace has its own settings", async ({ codeServer, launch, project }) => {
  for (const [folder, kubeVersion] of Object.entries({ old: "1.22", new: "1.31" })) {
    project.write(`${folder}/requirements.txt`, "pulumi-kubernetes>=4\n");
    project.write(`${folder}/${folder}_jobs.py`, cronJob);
    project.write(`${folder}/.vscode/settings.json`, JSON.stringify({ "pulumi-k8s-ls.kubeVersion": kubeVersion }));
  }
  project.write("both.code-workspace", JSON.stringify({ folders: [{ path: "old" }, { path: "new" }] }));
  const code = await launch({ workspace: "both.code-workspace" });

  await code.open("old_jobs.py");
  await expect(code.status).toHaveText("Kubernetes 1.22");
  await code.expectHover("v1beta1", "deprecated-api");
  await code.open("new_jobs.py");
  await expect(code.status).toHaveText("Kubernetes 1.31");
  await code.expectHover("v1beta1", "removed-api");
  expect(codeServer.languageServers()).toHaveLength(1);

  await code.status.click();
  await code.pick("1.33");
  await code.expectHover("v1beta1", "target: 1.33");
  expect(project.read("new/.vscode/settings.json")).toContain("1.33");
  expect(project.read("old/.vscode/settings.json")).toContain("1.22");
});
