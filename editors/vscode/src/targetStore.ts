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
  save(release: string): PromiseLike<void>;
}

async function withRelease(settings: string, release: string): Promise<string> {
  const { parseDocument, Scalar } = await import("yaml");
  const document = parseDocument(settings);
  if (document.errors[0] !== undefined) {
    throw document.errors[0];
  }
  const old = document.get("kubeVersion", true);
  if (old instanceof Scalar && old.range && old.source !== "") {
    // Splicing keeps the user's layout and comments.
    return `${settings.slice(0, old.range[0])}"${release}"${settings.slice(old.range[1])}`;
  }
  document.set("kubeVersion", release);
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}

function fileStore(path: string): TargetStore {
  return {
    name: vscode.workspace.asRelativePath(path),
    save: async (release) => {
      if (vscode.workspace.textDocuments.some(({ isDirty, fileName }) => isDirty && fileName === path)) {
        throw new Error("it has unsaved changes");
      }
      await writeFile(path, await withRelease(existsSync(path) ? await readFile(path, "utf8") : "", release));
    },
  };
}

function editorStore(uri: vscode.Uri): TargetStore {
  const settings = vscode.workspace.getConfiguration(id, uri);
  const values = settings.inspect("kubeVersion");
  const at = (name: string, level: vscode.ConfigurationTarget): TargetStore => ({
    name,
    save: (release) => settings.update("kubeVersion", release, level),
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
