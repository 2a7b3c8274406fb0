import { readFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

const job = 'import pulumi_kubernetes as k8s\nk8s.batch.v1beta1.CronJob("a")\n';

test("an upgrade is found and fixed without leaving the editor", async ({ launch, page, project }) => {
  project.write("Pulumi.yaml", "name: shop\n");
  project.write(".pulumi-k8s-ls.yaml", 'kubeVersion: "1.20"\n');
  project.write("__main__.py", "import pulumi_kubernetes\n");
  project.write("jobs/backup.py", job);
  project.write("jobs/report.py", `${job}k8s.policy.v1beta1.PodSecurityPolicy("b")\n`);
  const code = await launch({ settings: { "files.autoSave": "afterDelay", "files.autoSaveDelay": 200 } });
  await code.open("__main__.py");
  await expect(code.status).toHaveText("Kubernetes 1.20");
  await code.run("Problems: Focus on Problems View");
  const problems = page.locator(".markers-panel .monaco-list-row", { hasText: "was removed" });

  await test.step("a new target shows what breaks, in files that are not open", async () => {
    await code.status.click();
    await code.pick("1.34");
    await expect(problems).toHaveCount(3);
  });

  await test.step("the findings follow a folder that is renamed", async () => {
    await rename(join(project.root, "jobs"), join(project.root, "tasks"));
    await expect(page.locator(".markers-panel")).toContainText("tasks");
    await expect(page.locator(".markers-panel")).not.toContainText("jobs");
    await expect(problems).toHaveCount(3);
  });

  await test.step("one command fixes them, and one undo takes it back", async () => {
    await code.run("Make All Safe Fixes in the Project");
    await expect(
      code.notifications.filter({ hasText: "Made 2 safe fixes in 2 files. 1 finding is left." }),
    ).toBeVisible();
    await expect(problems).toHaveCount(1);
    await expect.poll(() => project.read("tasks/backup.py")).toContain("batch.v1.CronJob");
    await code.photograph("fixed");
    await problems.first().click();
    await code.goTo("CronJob");
    await page.keyboard.press("ControlOrMeta+z");
    await expect(problems).toHaveCount(3);
  });

  await test.step("a finding leads to its rule's page", async () => {
    await problems.first().getByText("removed-api").click();
    await expect(page.locator(".tab.active")).toContainText("removed-api.md");
    await expect(code.text).toContainText("Default: error");
  });
});

test("a folder of CRDs that is moved away and back is noticed", async ({ launch, project, scratch }) => {
  project.write("Pulumi.yaml", "name: shop\n");
  project.write("crds/basket.yaml", readFileSync(join(import.meta.dirname, "../testdata/basket.yaml"), "utf8"));
  project.write("cart.py", 'cart = {"apiVersion": "shop.example.com/v1", "kind": "Baskte"}\n');
  const code = await launch();
  await code.open("cart.py");
  await expect(code.errorSquiggles).toHaveCount(1);
  await rename(join(project.root, "crds"), join(scratch, "crds"));
  await expect(code.errorSquiggles).toHaveCount(0);
  await rename(join(scratch, "crds"), join(project.root, "deploy"));
  await expect(code.errorSquiggles).toHaveCount(1);
});
