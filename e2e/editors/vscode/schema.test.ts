import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

interface Schema {
  properties: { rules: { properties: object } };
}

interface Manifest {
  contributes: {
    yamlValidation: [{ url: string }];
    configuration: { properties: { "pulumi-k8s-ls.rules": { properties: object } } };
  };
}

interface Sarif {
  runs: [{ tool: { driver: { rules: { id: string }[] } } }];
}

test("the settings, in the file and in the editor, name the server's rules", ({ project, unpacked }) => {
  const packaged = (path: string): unknown => JSON.parse(readFileSync(join(unpacked, path), "utf8"));
  const { contributes } = packaged("package.json") as Manifest;
  const schema = packaged(contributes.yamlValidation[0].url) as Schema;

  project.write("empty.py", "");
  const report = execFileSync(join(unpacked, "server", "pulumi-k8s-ls"), ["check", "--format", "sarif", project.root]);
  const { rules } = (JSON.parse(report.toString()) as Sarif).runs[0].tool.driver;

  for (const setting of [schema.properties.rules, contributes.configuration.properties["pulumi-k8s-ls.rules"]]) {
    expect(Object.keys(setting.properties).sort()).toEqual(rules.map(({ id }) => id).sort());
  }
});
