import * as vscode from "vscode";
import { isProgram } from "./documents";
import { commands, displayName, id } from "./names";
import type { Server } from "./server";
import { requestTarget, type Target } from "./target";

type Appearance = Pick<vscode.StatusBarItem, "text" | "tooltip" | "command" | "backgroundColor">;

function describeOrigin({ origin, file = "" }: Target): string {
  switch (origin) {
    case "default":
      return "the newest known, since no release is set";
    case "editor":
      return `set by ${id}.kubeVersion`;
    case "file":
      return `set in ${vscode.workspace.asRelativePath(file)}`;
    case "snapshot":
      return `from the cluster snapshot ${vscode.workspace.asRelativePath(file)}`;
  }
}

async function appearance(server: Server): Promise<Appearance | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  if (document === undefined || !isProgram(document)) {
    return undefined;
  }
  if (server.client !== undefined) {
    const target = await requestTarget(server.client, document);
    const releases = target.kubeVersions?.join(", ") ?? target.kubeVersion;
    return {
      text: `Kubernetes ${releases}${target.origin === "default" ? " (default)" : ""}`,
      tooltip: `This file is checked against Kubernetes ${releases}, ${describeOrigin(target)}. Click to change it.`,
      command: commands.selectTarget,
      backgroundColor: undefined,
    };
  }
  if (server.failure !== undefined) {
    return {
      text: `$(error) ${displayName}`,
      tooltip: `${server.failure} Click to restart the server.`,
      command: commands.restart,
      backgroundColor: new vscode.ThemeColor("statusBarItem.errorBackground"),
    };
  }
  return undefined;
}

/** Keeps the active document's target release, or the server's failure, in the status bar. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("target", vscode.StatusBarAlignment.Right, 100);
  item.name = `${displayName} Target`;

  let latest = 0;
  const refresh = async (): Promise<void> => {
    const turn = ++latest;
    // A request fails when the server dies, which brings another refresh.
    const next = await appearance(server).catch(() => undefined);
    if (turn !== latest) {
      return;
    }
    if (next === undefined) {
      item.hide();
    } else {
      Object.assign(item, next).show();
    }
  };
  return vscode.Disposable.from(
    item,
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    // A change of language reopens the document in the same editor.
    vscode.workspace.onDidOpenTextDocument(refresh),
  );
}
