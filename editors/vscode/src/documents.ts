import { dirname } from "node:path";
import * as vscode from "vscode";

const languages = ["python", "typescript", "typescriptreact", "javascript", "javascriptreact"];

/** The documents that the server reads. Other schemes, such as a diff's old side, would repeat every finding. */
export const selector = languages.flatMap((language) => [
  { language, scheme: "file" },
  { language, scheme: "untitled" },
]);

export function isProgram(document: vscode.TextDocument): boolean {
  return vscode.languages.match(selector, document) > 0;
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
