import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { foldersAbove } from "./documents";
import { id, settingsFileName } from "./names";
import type { Target } from "./target";

/** Where a chosen release is kept. */
export interface TargetStore {
  name: string;
  save(releases: string | string[]): PromiseLike<void>;
}

async function withReleases(settings: string, releases: string | string[]): Promise<string> {
  if (settings.includes("\0")) {
    throw new Error("it is not in UTF-8");
  }
  const { isNode, parseDocument } = await import("yaml");
  const document = parseDocument(settings);
  if (document.errors[0] !== undefined) {
    throw document.errors[0];
  }
  // Splicing keeps the user's layout and comments. The parser says whether it worked.
  const written = JSON.stringify(releases).replaceAll(",", ", ");
  const lineBreak = settings.includes("\r\n") ? "\r\n" : "\n";
  const old = document.get("kubeVersion", true);
  let changed = `${settings}${/(^|\n)$/.test(settings) ? "" : lineBreak}kubeVersion: ${written}${lineBreak}`;
  if (isNode(old) && old.range) {
    const before = settings.slice(0, old.range[0]);
    const end = before.length + settings.slice(before.length, old.range[1]).trimEnd().length;
    changed = `${before.replace(/(kubeVersion["']?:)\s*$/, "$1 ")}${written}${settings.slice(end).replace(/^#/, " #")}`;
  }
  if (parseDocument(changed).errors.length === 0) {
    return changed;
  }
  document.set("kubeVersion", releases);
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}

function fileStore(path: string): TargetStore {
  return {
    name: vscode.workspace.asRelativePath(path),
    save: async (releases) => {
      if (vscode.workspace.textDocuments.some(({ isDirty, fileName }) => isDirty && fileName === path)) {
        throw new Error("it has unsaved changes");
      }
      await writeFile(path, await withReleases(existsSync(path) ? await readFile(path, "utf8") : "", releases));
    },
  };
}

function editorStore(uri: vscode.Uri): TargetStore {
  const settings = vscode.workspace.getConfiguration(id, uri);
  const values = settings.inspect("kubeVersion");
  const at = (name: string, level: vscode.ConfigurationTarget): TargetStore => ({
    name,
    save: (releases) => settings.update("kubeVersion", releases, level),
  });
  if (values?.workspaceFolderValue) {
    return at("the folder's settings", vscode.ConfigurationTarget.WorkspaceFolder);
  }
  return vscode.workspace.workspaceFolders === undefined
    ? at("your user settings", vscode.ConfigurationTarget.Global)
    : at("the workspace's settings", vscode.ConfigurationTarget.Workspace);
}

/** Keeps the release where it is set now. A first choice goes in the settings file, which `check` reads too. */
export function storeFor(uri: vscode.Uri, target: Target): TargetStore {
  if (target.origin === "file" && target.file !== undefined) {
    return fileStore(vscode.Uri.file(target.file).fsPath);
  }
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  if (target.origin === "editor" || folder === undefined) {
    return editorStore(uri);
  }
  // Only the nearest settings file applies, so a new one must not hide an old one.
  const nearest = foldersAbove(uri)
    .map((above) => join(above, settingsFileName))
    .find((path) => existsSync(path));
  return fileStore(nearest ?? join(folder.uri.fsPath, settingsFileName));
}
