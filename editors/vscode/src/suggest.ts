import * as vscode from "vscode";
import type { CompletionItem, CompletionList } from "vscode-languageclient";
import type { Client } from "./client";
import { isProgram } from "./documents";
import { id } from "./names";
import type { Server } from "./server";

const typingPauseMs = 30;

/**
 * A name that follows a quote, a key or a value of embedded YAML, or a key in what a snippet has just written,
 * where VS Code opens no list by itself. It only saves requests: the server decides.
 */
const startedName = /(["'`]|[{,] *|^[\s-]*([\w./-]+: +)?)[\w./:-]+$/;

function isTypedLetter({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): boolean {
  return reason === undefined && /^\w$/.test(contentChanges[0]?.text ?? "") && isProgram(document);
}

async function suggestAtCursor(client: Client, editor: vscode.TextEditor): Promise<void> {
  const { document } = editor;
  const cursor = editor.selection.active;
  if (
    !vscode.workspace.getConfiguration(id, document).get("suggestInStrings") ||
    !startedName.test(document.lineAt(cursor).text.slice(0, cursor.character))
  ) {
    return;
  }
  const answer = await client.sendRequest<CompletionItem[] | CompletionList | null>(
    "textDocument/completion",
    client.code2ProtocolConverter.asTextDocumentPositionParams(document, cursor),
  );
  const items = Array.isArray(answer) ? answer : (answer?.items ?? []);
  if (items.length > 0 && editor === vscode.window.activeTextEditor && editor.selection.active.isEqual(cursor)) {
    // Does nothing while the list is open, and "auto" keeps "No suggestions" from showing.
    await vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  }
}

/**
 * Opens the suggestion list in strings for which the server has something.
 * VS Code's own switch, editor.quickSuggestions.strings, would open it in every string.
 */
export function suggestInStrings(server: Server): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  return vscode.workspace.onDidChangeTextDocument((event) => {
    const { client } = server;
    const editor = vscode.window.activeTextEditor;
    // VS Code also reports a document's becoming dirty, as a change of nothing.
    if (client === undefined || editor?.document !== event.document || event.contentChanges.length === 0) {
      return;
    }
    clearTimeout(timer);
    if (isTypedLetter(event)) {
      timer = setTimeout(() => {
        suggestAtCursor(client, editor).catch((error: unknown) => {
          client.error("Asking for suggestions failed.", error);
        });
      }, typingPauseMs);
    }
  });
}
