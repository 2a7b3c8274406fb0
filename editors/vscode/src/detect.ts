import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { foldersAbove, isProgram, selector } from "./documents";
import { settingsFileName } from "./names";

const projectFiles = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json", settingsFileName];
const dependencyFile = /^(package\.json|pyproject\.toml|Pipfile|setup\.(py|cfg)|requirements.*\.txt)$/;
const sdkName = /@pulumi\/kubernetes|pulumi[-_]kubernetes/;

async function folderUsesPulumi(folder: string): Promise<boolean> {
  for (const name of await readdir(folder).catch(() => [])) {
    if (projectFiles.includes(name)) {
      return true;
    }
    if (dependencyFile.test(name) && sdkName.test(await readFile(join(folder, name), "utf8").catch(() => ""))) {
      return true;
    }
  }
  return false;
}

async function documentUsesPulumi(document: vscode.TextDocument): Promise<boolean> {
  if (vscode.languages.match(selector, document) === 0) {
    return false;
  }
  if (isProgram(document) && sdkName.test(document.getText())) {
    return true;
  }
  return (await Promise.all(foldersAbove(document.uri).map(folderUsesPulumi))).includes(true);
}

async function workspaceHasProject(): Promise<boolean> {
  const found = await vscode.workspace.findFiles(`**/{${projectFiles.join(",")}}`, "**/node_modules/**", 1);
  return found.length > 0;
}

function editNamesSdk({ document, contentChanges }: vscode.TextDocumentChangeEvent): boolean {
  const editedLine = (range: vscode.Range): string => document.lineAt(document.validatePosition(range.start)).text;
  return (
    isProgram(document) &&
    contentChanges.some(({ range, text }) => sdkName.test(text) || sdkName.test(editedLine(range)))
  );
}

/** Calls back once, at the first sign of a Pulumi project or the SDK, and then stops looking. */
export function whenPulumiIsUsed(callback: () => void): vscode.Disposable {
  let looking = true;
  const stop = (): void => {
    looking = false;
    listeners.dispose();
  };
  const conclude = (used: boolean): void => {
    if (used && looking) {
      stop();
      callback();
    }
  };
  const inspectDocument = (document: vscode.TextDocument): void => void documentUsesPulumi(document).then(conclude);
  const inspectWorkspace = (): void => void workspaceHasProject().then(conclude);

  const listeners = vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(inspectDocument),
    vscode.workspace.onDidChangeWorkspaceFolders(inspectWorkspace),
    vscode.workspace.onDidChangeTextDocument((event) => {
      conclude(editNamesSdk(event));
    }),
  );
  vscode.workspace.textDocuments.forEach(inspectDocument);
  inspectWorkspace();
  return new vscode.Disposable(stop);
}
