import * as vscode from "vscode";
import { displayName, id } from "./names";
import type { Server } from "./server";

/** Has the server make every safe fix as one edit. It says what is left. */
export async function fixProject(server: Server): Promise<void> {
  if (server.client === undefined) {
    await server.restart();
  }
  try {
    await server.client?.sendRequest("workspace/executeCommand", { command: `${id}.applySafeFixes` });
  } catch (error) {
    void vscode.window.showErrorMessage(`${displayName}: Nothing was fixed: ${(error as Error).message}`);
  }
}
