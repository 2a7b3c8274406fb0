import * as vscode from "vscode";
import { configuredPath, pathSetting } from "./binary";
import { whenPulumiIsUsed } from "./detect";
import { fixProject } from "./fixProject";
import { commands, displayName } from "./names";
import { selectTarget } from "./selectTarget";
import { Server } from "./server";
import { showStatus } from "./status";
import { suggestInStrings } from "./suggest";

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel(displayName, { log: true });
  const server = new Server(context.extensionPath, log);
  activeServer = server;

  const restartIf = (binaryChanged: boolean): void => {
    if (binaryChanged && server.wanted) {
      void server.restart();
    }
  };
  context.subscriptions.push(
    log,
    showStatus(server),
    suggestInStrings(server),
    whenPulumiIsUsed(() => {
      if (!server.wanted) {
        void server.restart();
      }
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      restartIf(event.affectsConfiguration(pathSetting));
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => {
      restartIf(configuredPath() !== "");
    }),
    vscode.commands.registerCommand(commands.fixProject, () => fixProject(server)),
    vscode.commands.registerCommand(commands.restart, () => server.restart()),
    vscode.commands.registerCommand(commands.selectTarget, () => selectTarget(server)),
    vscode.commands.registerCommand(commands.showLog, () => {
      log.show(true);
    }),
  );
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
