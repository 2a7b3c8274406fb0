import { dirname } from "node:path";
import * as vscode from "vscode";

const languages = ["python", "typescript", "typescriptreact", "javascript", "javascriptreact"];

const programs = languages.flatMap((language) => [
  { language, scheme: "file" },
  { language, scheme: "untitled" },
]);

/** The server is silent on those that no program loads. */
const manifests = ["yaml", "json"].map((language) => ({ language, scheme: "file" }));

/** The documents that the server reads. Other schemes, such as a diff's old side, would repeat every finding. */
export const selector = [...programs, ...manifests];

export function isProgram(document: vscode.TextDocument): boolean {
  return vscode.languages.match(programs, document) > 0;
}

/** The folders that hold a document, nearest first. An unsaved one is in none. */
export function foldersAbove(uri: vscode.Uri): string[] {
  const folders: string[] = [];
  if (uri.scheme === "file") {
    for (let path = uri.fsPath; dirname(path) !== path; path = dirname(path)) {
      folders.push(dirname(path));
    }
  }
  return folders;
}
