import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "typescript.disableAutomaticTypeAcquisition": true,
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** A code-server on the loopback address, with all its state in one folder. */
export class CodeServer {
  private readonly home: string;
  private process: ChildProcess | undefined;

  constructor(home: string) {
    this.home = home;
    mkdirSync(home);
    writeFileSync(join(home, "config.yaml"), "auth: none\nbind-addr: 127.0.0.1:0\n");
  }

  private get args(): string[] {
    return [
      `--config=${join(this.home, "config.yaml")}`,
      `--user-data-dir=${join(this.home, "data")}`,
      `--extensions-dir=${join(this.home, "extensions")}`,
    ];
  }

  private get env(): NodeJS.ProcessEnv {
    return { PATH: process.env.PATH, HOME: this.home, EXTENSIONS_GALLERY: "{}" };
  }

  install(vsix: string): void {
    execFileSync("code-server", [...this.args, "--install-extension", vsix], { env: this.env });
  }

  setUserSettings(settings: object): void {
    // The window is a remote one, which takes settings about the machine from the second folder only.
    for (const scope of ["User", "Machine"]) {
      const folder = join(this.home, "data", scope);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "settings.json"), JSON.stringify({ ...quietSettings, ...settings }));
    }
  }

  /** Returns the address that it listens on. */
  start(trusted: boolean): Promise<string> {
    const flags = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const child = spawn("code-server", [...this.args, ...flags, ...(trusted ? ["--disable-workspace-trust"] : [])], {
      env: this.env,
      detached: true,
    });
    this.process = child;
    return new Promise((resolve, reject) => {
      let output = "";
      const read = (chunk: Buffer): void => {
        output += chunk.toString();
        const address = /HTTP server listening on (http:\S+)\s/.exec(output)?.[1];
        if (address !== undefined) {
          resolve(address);
        }
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", reject);
      child.on("exit", () => {
        reject(new Error(`code-server ended early:\n${output}`));
      });
    });
  }

  /** The language servers that this code-server has started. */
  languageServers(): { pid: number; command: string }[] {
    const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,pgid=,args="], { encoding: "utf8" });
    return [...table.matchAll(/^ *(\d+) +(\d+) +(.*) serve --stdio$/gm)]
      .filter(([, , group]) => Number(group) === this.process?.pid)
      .map(([, pid, , command = ""]) => ({ pid: Number(pid), command }));
  }

  /** What the extension and its servers have logged. */
  extensionLog(): string {
    const logs = globSync("data/logs/*/exthost*/pulumi-k8s-ls.*/*.log", { cwd: this.home });
    return logs.map((path) => readFileSync(join(this.home, path), "utf8")).join("");
  }

  async stop(): Promise<void> {
    if (this.process?.pid !== undefined && this.process.exitCode === null) {
      const exited = once(this.process, "exit");
      process.kill(-this.process.pid, "SIGKILL");
      await exited;
    }
  }
}
