import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

/** In a script, ✓LABEL✓ accepts the first suggestion, which must be that one. ⏎ is Enter, and → steps over what the editor has closed. */
const forms = [
  {
    name: "TypeScript",
    file: "index.ts",
    start:
      'import * as k8s from "@pulumi/kubernetes";\nconst objs = [\n{}, // one\n{}, // two\n];\n' +
      'new k8s.yaml.v2.ConfigGroup("a", { objs });\n',
    places: ["{}, // one", "{}, // two"],
    scripts: [
      '⏎apiVersion: "", kind: "Certif✓Certificate✓→, metad✓metadata✓ na✓name✓tls→,→,⏎spe✓spec✓ secretN✓secretName✓tls→, ' +
        "issuerR✓issuerRef✓ nam✓name✓ca",
      '⏎apiVersion: "", kind: "HTTPRo✓HTTPRoute✓→,⏎spe✓spec✓ rul✓rules✓{ backendR✓backendRefs✓{ nam✓name✓web→, por✓port✓80',
    ],
    written: ['"cert-manager.io/v1"', 'issuerRef: { name: "ca"', '"gateway.networking.k8s.io/v1"', "port: 80"],
  },
  {
    name: "Python",
    file: "__main__.py",
    start: 'import pulumi_kubernetes as k8s\nk8s.yaml.v2.ConfigGroup("a", objs=[])\n',
    places: ["[]"],
    scripts: [
      '{"apiVersion": "", "kind": "Certif✓Certificate✓→, "meta✓metadata✓→: {"na✓name✓→: "tls"}, "spe✓spec✓→: {' +
        '"secretN✓secretName✓→: "tls", "issuerR✓issuerRef✓→: {"nam✓name✓→: "ca"}}},⏎',
      '{"apiVersion": "", "kind": "HTTPRo✓HTTPRoute✓→, "spe✓spec✓→: {"rul✓rules✓→: [{"backendR✓backendRefs✓→: [{' +
        '"nam✓name✓→: "web", "por✓port✓→: 80',
    ],
    written: ['"cert-manager.io/v1"', '"issuerRef": {"name": "ca"', '"gateway.networking.k8s.io/v1"', '"port": 80'],
  },
  {
    name: "a YAML string",
    file: "index.ts",
    start: 'import * as k8s from "@pulumi/kubernetes";\nnew k8s.yaml.v2.ConfigGroup("a", { yaml: `\n#\n` });\n',
    places: ["#"],
    scripts: [
      "⏎apiV✓apiVersion✓cert-manager.io/✓cert-manager.io/v1✓⏎kin✓kind✓Certif✓Certificate✓⏎meta✓metadata✓⏎  na✓name✓tls⏎⇤" +
        "spe✓spec✓⏎  secretN✓secretName✓tls⏎issuerR✓issuerRef✓⏎  nam✓name✓ca⏎⇤",
      "---⏎apiV✓apiVersion✓gateway.networking.k8s.io/✓gateway.networking.k8s.io/v1✓⏎kin✓kind✓HTTPRo✓HTTPRoute✓⏎" +
        "meta✓metadata✓⏎  na✓name✓web⏎⇤spe✓spec✓⏎  rul✓rules✓⏎- backendR✓backendRefs✓⏎  - nam✓name✓web⏎  por✓port✓80",
    ],
    written: ["kind: Certificate", "name: ca", "kind: HTTPRoute", "port: 80"],
  },
];

for (const { name, file, start, places, scripts, written } of forms) {
  test(`a Certificate and an HTTPRoute are written key by key in ${name}`, async ({ launch, project }) => {
    project.copy("../testdata/shop");
    project.write(
      file,
      `${start}${file.endsWith(".py") ? "" : "export const "}ready = {"apiVersion": "v1", "kind": "Pod"}\n`,
    );
    const code = await launch();
    await code.open(file);
    await code.expectHover("Pod", "built in");
    for (const [i, script] of scripts.entries()) {
      const place = places[i];
      if (place !== undefined) {
        await code.goTo(place);
      }
      await code.play(script);
    }
    await code.photograph("written");
    for (const text of written) {
      await expect(code.text).toContainText(text);
    }
    await expect(code.errorSquiggles.or(code.warningSquiggles)).toHaveCount(0);
  });
}
