import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

for (const file of ["index.ts", "__main__.py"]) {
  test(`${file}: squiggle, hover, suggestion and fix`, async ({ launch, page, project }) => {
    project.copy("../testdata/shop");
    const code = await launch();
    await code.open(file);
    // The misspelt kind and the removed API; in TypeScript, the built-in server's type error too.
    const errors = file === "index.ts" ? 3 : 2;

    await test.step("findings are underlined", async () => {
      await code.expectHover("Deploymnet", "unknown-kind");
      await expect(code.errorSquiggles).toHaveCount(errors);
      await code.photograph("finding");
    });

    await test.step("hover describes a kind", async () => {
      await code.expectHover("Lease", "holderIdentity");
      await code.photograph("hover");
    });

    await test.step("letters open the suggestions in an apiVersion", async () => {
      await code.goTo('""');
      await code.type("netw");
      await expect(code.suggestions.first()).toHaveText("networking.k8s.io/v1");
      await code.type("orking.k8s.io/");
      await expect(code.suggestions.first()).toHaveText("networking.k8s.io/v1");
      await code.photograph("suggestions");
      await page.keyboard.press("Enter");
      await expect(code.text).toContainText(': "networking.k8s.io/v1"');
    });

    await test.step("letters open nothing in another string", async () => {
      await code.goTo('"hello');
      // An open list would offer the word "greeting".
      await code.type("gre");
      await page.waitForTimeout(2_000);
      await expect(code.text).toContainText('"grehello"');
      expect(await page.locator(".suggest-widget.visible").count()).toBe(0);
    });

    await test.step("a quick fix corrects the kind", async () => {
      await code.goTo("Deploymnet");
      await code.applyFix(/Deployment/);
      await expect(code.text).toContainText('"Deployment",');
      await expect(code.errorSquiggles).toHaveCount(errors - 1);
    });

    if (file === "index.ts") {
      await test.step("the built-in TypeScript server answers beside ours", async () => {
        await code.expectHover("replicas", "Type 'string' is not assignable to type 'number'");
        await code.expectHover("CustomResource", "constructor CustomResource(name: string");
        await page.keyboard.press("ControlOrMeta+End");
        await code.type("greeting.toUpp");
        await expect(code.suggestions).toHaveText(["toUpperCase", "toLocaleUpperCase"]);
      });
    }
  });
}

test("the example program, for the manual's picture", async ({ launch, page, project }) => {
  project.copy("../../../examples/shop");
  await page.setViewportSize({ width: 1100, height: 760 });
  const code = await launch({
    settings: {
      "breadcrumbs.enabled": false,
      "editor.fontSize": 13,
      "editor.lineHeight": 17,
      "workbench.activityBar.location": "hidden",
    },
  });
  await code.open("index.ts");
  await code.run("View: Toggle Primary Side Bar Visibility");
  await code.expectHover("CustomResource", "constructor CustomResource");
  await code.expectHover("CronJob", "removed in Kubernetes 1.25");
  await code.run("Problems: Focus on Problems View");
  await expect(page.locator(".markers-panel")).toContainText("unknown-field");
  await code.goTo('"Certificate');
  await page.keyboard.press("Control+Space");
  await expect(code.suggestions.filter({ hasText: "ClusterIssuer" })).toBeVisible();
  await code.photograph("vscode");
});

test("an unsaved file is checked, and fixed on request", async ({ launch, page, project }) => {
  project.write("notes.txt", "");
  const code = await launch({ settings: { "files.defaultLanguage": "python" } });
  await code.run("File: New Untitled Text File");
  await code.text.click();
  await code.type("import pulumi_kubernetes");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText('web = {"apiVersion": "apps/v1", "kind": "deployment"}');
  await code.expectHover("deployment", "unknown-kind");
  await code.run("Fix All");
  await expect(code.text).toContainText('"kind": "Deployment"');
});

test("a manifest that a program loads is checked", async ({ launch, project }) => {
  project.write("Pulumi.yaml", "name: shop\n");
  project.write("__main__.py", 'import pulumi_kubernetes as k8s\nk8s.yaml.ConfigFile("a", file="web.yaml")\n');
  project.write("web.yaml", "apiVersion: v1\nkind: Servcie\nmetadata: {name: web}\n");
  const code = await launch();
  await code.open("web.yaml");
  await code.expectHover("Servcie", "unknown-kind");
  await code.goTo("Servcie");
  await code.applyFix(/Service/);
  await expect(code.errorSquiggles).toHaveCount(0);
});
