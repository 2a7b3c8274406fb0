import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test as base } from "@playwright/test";
import { CodeServer } from "./codeServer.ts";
import { Workbench } from "./workbench.ts";

/** A folder of programs. */
class Project {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
    mkdirSync(root);
  }

  /** Copies a program from the repository, and gives it the real SDK. */
  copy(source: string): void {
    cpSync(join(import.meta.dirname, source), this.root, { recursive: true });
    symlinkSync(join(import.meta.dirname, "../node_modules"), join(this.root, "node_modules"));
  }

  write(path: string, content: string): void {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), content);
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), "utf8");
  }
}

interface Launch {
  settings?: object;
  trusted?: boolean;
  /** A .code-workspace file in the project, to open in place of its folder. */
  workspace?: string;
}

interface Fixtures {
  scratch: string;
  vsix: string;
  project: Project;
  codeServer: CodeServer;
  /** Opens the project in a new VS Code that has the packaged extension. */
  launch: (options?: Launch) => Promise<Workbench>;
  /** The package's contents, unpacked where a test can use them. */
  unpacked: string;
}

export const test = base.extend<Fixtures>({
  vsix: process.env.VSIX ?? "VSIX is not set: run make e2e-vscode",

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  scratch: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "vscode-")));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  project: ({ scratch }, use) => use(new Project(join(scratch, "shop"))),

  unpacked: async ({ scratch, vsix }, use) => {
    execFileSync("unzip", ["-q", vsix, "-d", join(scratch, "unpacked")]);
    await use(join(scratch, "unpacked", "extension"));
  },

  codeServer: async ({ scratch, vsix }, use, outcome) => {
    const server = new CodeServer(join(scratch, "home"));
    server.install(vsix);
    await use(server);
    if (outcome.status !== outcome.expectedStatus) {
      console.log(`The extension's log:\n${server.extensionLog()}`);
    }
    await server.stop();
  },

  launch: ({ codeServer, page, project }, use) =>
    use(async ({ settings = {}, trusted = true, workspace } = {}) => {
      codeServer.setUserSettings(settings);
      const address = new URL(await codeServer.start(trusted));
      address.searchParams.set(workspace === undefined ? "folder" : "workspace", join(project.root, workspace ?? ""));
      await page.goto(address.href);
      await page.locator(".explorer-item").first().waitFor();
      return new Workbench(page);
    }),
});
