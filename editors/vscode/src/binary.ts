import { execFile, type ExecFileException } from "node:child_process";
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { id } from "./names";

export const pathSetting = `${id}.server.path`;

const versionTimeoutMs = 30_000;

/** VS Code itself hides an untrusted workspace's value: see restrictedConfigurations in package.json. */
export function configuredPath(): string {
  return vscode.workspace.getConfiguration().get(pathSetting, "").trim();
}

/** Opens the settings on the tab that has the path: a remote window does not list it under User. */
export function openPathSetting(): Thenable<unknown> {
  const inWorkspace = vscode.workspace.getConfiguration().inspect(pathSetting)?.workspaceValue !== undefined;
  const tab = inWorkspace ? "Workspace" : vscode.env.remoteName === undefined ? "Global" : "Remote";
  return vscode.commands.executeCommand(`workbench.action.open${tab}Settings`, { query: pathSetting });
}

function expand(path: string): string {
  if (/^~[/\\]/.test(path)) {
    return join(homedir(), path.slice(2));
  }
  if (isAbsolute(path) || basename(path) === path) {
    return path;
  }
  // The workspace would supply the binary, even if the setting is the user's own.
  const folder = vscode.workspace.workspaceFolders?.[0];
  if (folder === undefined || !vscode.workspace.isTrusted) {
    throw new Error(`${path} is a relative path, which needs a trusted workspace. Make ${pathSetting} absolute.`);
  }
  return join(folder.uri.fsPath, path);
}

/** Says why a command is not a working server, if it is not. */
async function faultOf(command: string, cwd: string): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(command, ["version"], { cwd, timeout: versionTimeoutMs });
    return stdout.startsWith(`${id} `) ? undefined : `is not ${id}`;
  } catch (error) {
    const { code, message } = error as ExecFileException;
    switch (code) {
      case "ENOENT":
        return "was not found";
      case "EACCES":
        return "is not executable";
      default:
        return `does not run (${message.trim()})`;
    }
  }
}

/** Returns the command that runs the server, or throws an error that tells the user what to do. */
export async function findBinary(extensionPath: string): Promise<string> {
  const configured = configuredPath();
  const bundled = join(extensionPath, "server", process.platform === "win32" ? `${id}.exe` : id);
  const command = configured === "" ? bundled : expand(configured);
  const fault = await faultOf(command, extensionPath);
  if (fault === undefined) {
    return command;
  }
  throw new Error(
    configured === ""
      ? `The bundled server ${fault}. Install the extension's ${process.platform}-${process.arch} package, or set ${pathSetting}.`
      : `${command} ${fault}. Correct ${pathSetting}, or clear it to use the bundled server.`,
  );
}
