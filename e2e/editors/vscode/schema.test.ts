import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

interface Schema {
  properties: { rules: { properties: object } };
}

interface Manifest {
  contributes: { yamlValidation: [{ url: string }] };
}

interface Sarif {
  runs: [{ tool: { driver: { rules: { id: string }[] } } }];
}

test("the settings file's schema names the server's rules", ({ project, unpacked }) => {
  const packaged = (path: string): unknown => JSON.parse(readFileSync(join(unpacked, path), "utf8"));
  const schema = packaged((packaged("package.json") as Manifest).contributes.yamlValidation[0].url) as Schema;

  project.write("empty.py", "");
  const report = execFileSync(join(unpacked, "server", "pulumi-k8s-ls"), ["check", "--format", "sarif", project.root]);
  const { rules } = (JSON.parse(report.toString()) as Sarif).runs[0].tool.driver;

  expect(Object.keys(schema.properties.rules.properties).sort()).toEqual(rules.map(({ id }) => id).sort());
});
