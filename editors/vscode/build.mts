// Bundles the extension into out/, with the licences of the packages that the bundle holds.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

function notice(folder: string): string {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as { name: string; version: string };
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (licence === undefined) {
    throw new Error(`${folder} has no licence file`);
  }
  const text = readFileSync(join(folder, licence), "utf8");
  return `\n======== npm package ${manifest.name} ${manifest.version}: ${licence}\n\n${text}`;
}

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "out",
  bundle: true,
  minify: true,
  keepNames: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

const packages = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
writeFileSync("out/notices.txt", [...new Set(packages)].sort().map(notice).join(""));
